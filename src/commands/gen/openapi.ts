import { shortDigest } from "../../base/digest.js";
import { at, Failure } from "../../base/errors.js";
import { parseExactJson } from "../../base/json.js";
import { silentLog } from "../../base/log.js";
import { decodeText } from "../../base/text.js";
import { convertServed, readServedDocument, type ServedDocument } from "../../convert/served/convert.js";
import { factsFor } from "../../facts/index.js";
import { listInputs, shownInputs } from "../../io/inputs.js";
import type { SourceDocument } from "../../model/types.js";
import { checkCollectionName } from "../../site/layout.js";
import type { SiteWriter } from "../../site/writer.js";
import { readDocuments } from "../../yaml/documents.js";
import type { Outcome } from "./collection.js";
import type { InputSettings } from "./crds.js";
import { type NamedCollection, writeCollection } from "./named.js";

export interface OpenApiSettings extends InputSettings {
  /** Leave out the facts. */
  specOnly?: boolean;
}

export async function buildOpenApi(site: SiteWriter, settings: OpenApiSettings): Promise<Outcome[]> {
  return writeCollection(site, await readOpenApiSet(settings));
}

/** Finds the member that makes a file an OpenAPI document, in JSON or YAML. */
const DIALECT = /(?:"|^)(?:openapi|swagger|swaggerVersion)"?\s*:\s*["']?\d/m;

/** Reads and converts saved OpenAPI documents. Facts apply if one of them names its release. */
export async function readOpenApiSet(settings: OpenApiSettings): Promise<NamedCollection> {
  const { name, inputs, specOnly, log = silentLog } = settings;
  checkCollectionName(name);
  const documents: ServedDocument[] = [];
  const digests: string[] = [];
  for (const input of listInputs(inputs)) {
    const source = await input.read();
    // A folder's other files are passed over, but not broken JSON: it may be a document that is cut short.
    const isOther = input.isInFolder && !DIALECT.test(decodeText(source.bytes));
    const values = isOther && !/\.json$/i.test(source.origin) ? [] : valuesOf(source);
    if (isOther) continue;
    for (const value of values) documents.push(readServedDocument(value, source.origin));
    digests.push(shortDigest(source.bytes));
  }
  const origin = shownInputs(inputs);
  if (documents.length === 0) throw new Failure(origin, "has no OpenAPI document");
  const release = specOnly ? undefined : documents.find((document) => document.release)?.release;
  const facts = release ? factsFor(release) : undefined;
  const converted = at(origin, () => convertServed(documents, [], facts, log));
  if (converted.strict.kinds.length === 0) throw new Failure(origin, "describes no Kubernetes kind");
  return { name, type: "openapi", origin, inputDigest: shortDigest(...digests), converted, facts };
}

function valuesOf(source: SourceDocument): unknown[] {
  const isJson = /^\s*\{\s*["}]/.test(decodeText(source.bytes));
  return isJson ? [parseExactJson(source)] : readDocuments(source).map(({ value }) => value);
}
