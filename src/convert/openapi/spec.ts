import type { OpenAPIV2, OpenAPIV3 } from "openapi-types";
import { at, Failure } from "../../base/errors.js";
import { isRecord, parseJson } from "../../base/json.js";
import { compareText } from "../../base/text.js";
import { checkReferences } from "../../schema/references.js";
import type { ApiSurface, Schema, SourceDocument } from "../../schema/types.js";
import { findKinds } from "./kinds.js";
import { readOpenApiV2, readOpenApiV3 } from "./openapi.js";
import type { SpecPart } from "./part.js";
import { readSwagger12 } from "./swagger-1.2.js";

/** Reads JSON documents of Swagger 1.2, OpenAPI v2 or OpenAPI v3 into one model. */
export function readSpec(documents: readonly SourceDocument[]): ApiSurface {
  const surface = joinParts(documents.map(({ bytes, origin }) => readSpecPart(parseJson(bytes, origin), origin)));
  if (surface.kinds.length === 0) throw new Failure(documents[0]?.origin ?? "the spec", "describes no Kubernetes kind");
  return surface;
}

/** Reads one parsed document, whatever its dialect. */
export function readSpecPart(document: unknown, origin: string): SpecPart {
  return at(origin, () => {
    const part = readDialect(document);
    checkReferences(part.definitions);
    return part;
  });
}

// Either dialect may come as bare types, without the member that names it. The readers check what they use.
const isOpenApiV3 = (document: object): document is OpenAPIV3.Document =>
  "openapi" in document || "components" in document;
const isOpenApiV2 = (document: object): document is OpenAPIV2.Document =>
  "swagger" in document || "definitions" in document;

/** As `readSpecPart`, with its references unchecked. */
export function readDialect(value: unknown): SpecPart {
  const document = isRecord(value) ? value : {};
  if ("swaggerVersion" in document) return readSwagger12(document);
  if (isOpenApiV3(document)) return readOpenApiV3(document);
  if (isOpenApiV2(document)) return readOpenApiV2(document);
  throw new Error('is no OpenAPI document: it has no "swagger" or "openapi" member');
}

export function joinParts(parts: readonly SpecPart[]): ApiSurface {
  const joined = new Map<string, Schema>();
  for (const part of parts) {
    for (const [name, schema] of part.definitions) {
      const earlier = joined.get(name);
      joined.set(name, earlier ? lenientUnion(earlier, schema) : schema);
    }
  }
  const definitions = new Map([...joined].sort(([a], [b]) => compareText(a, b)));
  return {
    definitions,
    kinds: findKinds(
      definitions,
      parts.flatMap((part) => part.endpoints),
    ),
  };
}

/** Documents repeat the types that they share, and the copies can differ: take what either allows. */
function lenientUnion(first: Schema, second: Schema): Schema {
  if (!first.properties || !second.properties) return first;
  const union: Schema = { ...first, properties: { ...second.properties, ...first.properties } };
  if (first.required) union.required = first.required.filter((name) => second.required?.includes(name));
  return union;
}
