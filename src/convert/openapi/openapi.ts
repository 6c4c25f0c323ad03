import type { OpenAPIV2, OpenAPIV3 } from "openapi-types";
import { isRecord } from "../../base/json.js";
import { definitionName, readSchema } from "../../schema/read-schema.js";
import type { Schema } from "../../schema/types.js";
import type { Endpoint } from "./kinds.js";
import type { SpecPart } from "./part.js";

const METHODS = ["get", "put", "post"] as const;

export function readOpenApiV2(document: OpenAPIV2.Document): SpecPart {
  const schemaOf = (holder: object | undefined): unknown => (holder && "schema" in holder ? holder.schema : undefined);
  const bodiesOf = (operation: OpenAPIV2.OperationObject | undefined): unknown[] =>
    [...(operation?.parameters ?? []), operation?.responses?.[200]].map(schemaOf);
  return {
    definitions: readDefinitions(document.definitions, ["definitions"]),
    endpoints: Object.entries(document.paths ?? {}).map(([path, item]) =>
      endpoint(
        path,
        METHODS.flatMap((method) => bodiesOf(item?.[method])),
      ),
    ),
  };
}

export function readOpenApiV3(document: OpenAPIV3.Document): SpecPart {
  const bodiesOf = (operation: OpenAPIV3.OperationObject | undefined): unknown[] =>
    [operation?.requestBody, operation?.responses?.[200]].map(
      (body) => body && "content" in body && Object.values(body.content ?? {})[0]?.schema,
    );
  return {
    definitions: readDefinitions(document.components?.schemas, ["components", "schemas"]),
    endpoints: Object.entries(document.paths ?? {}).map(([path, item]) =>
      endpoint(
        path,
        METHODS.flatMap((method) => bodiesOf(item?.[method])),
      ),
    ),
  };
}

function readDefinitions(raw: unknown, where: string[]): Map<string, Schema> {
  if (raw !== undefined && !isRecord(raw)) throw new Error(`${where.join("/")}: must be a map of schemas`);
  return new Map(Object.entries(raw ?? {}).map(([name, schema]) => [name, readSchema(schema, [...where, name])]));
}

function endpoint(path: string, bodies: unknown[]): Endpoint {
  return { path, definitions: bodies.flatMap((body) => (isRecord(body) && definitionName(body.$ref)) || []) };
}
