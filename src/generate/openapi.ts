import { shortDigest } from "../base/digest.js";
import { at, Failure } from "../base/errors.js";
import { parseExactJson } from "../base/json.js";
import { silentLog } from "../base/log.js";
import { decodeText } from "../base/text.js";
import { isMetaKind } from "../convert/openapi/kinds.js";
import { isKubernetesType } from "../convert/served/aggregated.js";
import { convertServed, readServedDocument, type ServedDocument } from "../convert/served/convert.js";
import { factsFor } from "../facts/index.js";
import { listInputs, shownInputs } from "../io/inputs.js";
import type { SourceDocument } from "../schema/types.js";
import { checkCollectionName } from "../site/layout.js";
import { readDocuments } from "../yaml/documents.js";
import type { InputSettings } from "./crds.js";
import type { NamedCollection } from "./named.js";

export interface OpenApiSettings extends InputSettings {
  /** Leave out the facts. */
  specOnly?: boolean;
}

/** Finds the member that makes a file an OpenAPI document, in JSON or YAML. */
const DIALECT = /(?:"|^)(?:openapi|swagger|swaggerVersion)"?\s*:\s*["']?\d/m;

/** Reads and converts saved OpenAPI documents. Facts apply if one of them names its release. */
export async function readOpenApiSet(settings: OpenApiSettings): Promise<NamedCollection> {
  const { name, inputs, specOnly, log = silentLog } = settings;
  checkCollectionName(name);
  const documents: ServedDocument[] = [];
  const digests: string[] = [];
  for (const location of new Set(inputs)) {
    const found = await readLocation(location);
    // A server may answer 200 with nothing, and the collection would lose that input's kinds.
    if (found.documents.length === 0) throw new Failure(shownInputs([location]), "has no OpenAPI document");
    documents.push(...found.documents);
    digests.push(...found.digests);
  }
  const origin = shownInputs(inputs);
  const release = specOnly ? undefined : documents.find((document) => document.release)?.release;
  const facts = release ? factsFor(release) : undefined;
  const converted = at(origin, () => convertServed(documents, [], facts, log));
  if (converted.strict.kinds.every(isMetaKind)) throw new Failure(origin, whyNoKinds(documents));
  return { name, type: "openapi", origin, inputDigest: shortDigest(...digests), converted, facts };
}

async function readLocation(location: string): Promise<{ documents: ServedDocument[]; digests: string[] }> {
  const documents: ServedDocument[] = [];
  const digests: string[] = [];
  for (const input of listInputs([location])) {
    const source = await input.read();
    // A folder's other files are passed over, but not broken JSON: it may be a document that is cut short.
    const isOther = input.isInFolder && !DIALECT.test(decodeText(source.bytes));
    const values = isOther && !/\.json$/i.test(source.origin) ? [] : valuesOf(source);
    if (isOther) continue;
    for (const value of values) documents.push(readServedDocument(value, source.origin));
    digests.push(shortDigest(source.bytes));
  }
  return { documents, digests };
}

/** A type's name comes from its Go package, which does not tell its API group. */
function whyNoKinds(documents: readonly ServedDocument[]): string {
  const objects = documents
    .flatMap(({ typed }) => [...typed.definitions])
    .filter(([name, { properties }]) => properties?.kind && properties.metadata && !isKubernetesType(name));
  const [first] = objects;
  if (!first) return "describes no Kubernetes kind";
  return `describes no Kubernetes kind: ${first[0]} looks like one, but has neither x-kubernetes-group-version-kind nor a path to tell its API group`;
}

function valuesOf(source: SourceDocument): unknown[] {
  const isJson = /^\s*\{\s*["}]/.test(decodeText(source.bytes));
  return isJson ? [parseExactJson(source)] : readDocuments(source).map(({ value }) => value);
}
