import { convertServed, readServedDocument, type ServedDocument } from "../cluster/convert.js";
import { shortDigest } from "../digest.js";
import { at, Failure } from "../errors.js";
import { decodeText } from "../json.js";
import { silentLog } from "../log.js";
import type { SourceDocument } from "../model/types.js";
import { checkCollectionName } from "../site/layout.js";
import type { SiteWriter } from "../site/writer.js";
import { listInputs, shownInputs } from "../sources/inputs.js";
import { readDocuments } from "../yaml/documents.js";
import { parseExactJson } from "../yaml/exact-json.js";
import type { Outcome } from "./collection.js";
import type { InputSettings } from "./crds.js";
import { type NamedCollection, writeCollection } from "./named.js";

export async function buildOpenApi(site: SiteWriter, settings: InputSettings): Promise<Outcome[]> {
  return writeCollection(site, await readOpenApiSet(settings));
}

/** Finds the member that makes a file an OpenAPI document, in JSON or YAML. */
const DIALECT = /(?:"|^)(?:openapi|swagger|swaggerVersion)"?\s*:\s*["']?\d/m;

/** Reads and converts saved OpenAPI documents. No facts apply, since a document does not name its release. */
export async function readOpenApiSet({ name, inputs, log = silentLog }: InputSettings): Promise<NamedCollection> {
  checkCollectionName(name);
  const documents: ServedDocument[] = [];
  const digests: string[] = [];
  for (const input of listInputs(inputs)) {
    const source = await input.read();
    if (input.isInFolder && !/\.json$/i.test(source.origin) && !DIALECT.test(decodeText(source.bytes))) continue;
    // A JSON file in a folder is always parsed: one that is cut short may have lost that member.
    const values = valuesOf(source);
    if (input.isInFolder && !DIALECT.test(decodeText(source.bytes))) continue;
    for (const value of values) documents.push(readServedDocument(value, source.origin));
    digests.push(shortDigest(source.bytes));
  }
  const origin = shownInputs(inputs);
  if (documents.length === 0) throw new Failure(origin, "has no OpenAPI document");
  const converted = at(origin, () => convertServed(documents, [], undefined, log));
  if (converted.strict.kinds.length === 0) throw new Failure(origin, "describes no Kubernetes kind");
  return { name, type: "openapi", origin, inputDigest: shortDigest(...digests), converted };
}

function valuesOf(source: SourceDocument): unknown[] {
  const isJson = /^\s*\{\s*["}]/.test(decodeText(source.bytes));
  return isJson ? [parseExactJson(source)] : readDocuments(source).map(({ value }) => value);
}
