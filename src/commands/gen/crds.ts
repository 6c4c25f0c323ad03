import { shortDigest } from "../../base/digest.js";
import { Failure } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { type Log, silentLog } from "../../base/log.js";
import { decodeText } from "../../base/text.js";
import { convertCrds, isCrd } from "../../convert/crd/convert.js";
import { listInputs, shownInputs } from "../../io/inputs.js";
import type { SourceDocument } from "../../model/types.js";
import { checkCollectionName } from "../../site/layout.js";
import type { SiteWriter } from "../../site/writer.js";
import { placeOf, readDocuments, type YamlDocument } from "../../yaml/documents.js";
import type { Outcome } from "./collection.js";
import { type NamedCollection, writeCollection } from "./named.js";

export interface InputSettings {
  /** The collection's name. */
  name: string;
  /** Files, folders, URLs, and "-" for standard input. */
  inputs: readonly string[];
  log?: Log;
}

export async function buildCrds(site: SiteWriter, settings: InputSettings): Promise<Outcome[]> {
  return writeCollection(site, await readCrdSet(settings));
}

/** Reads and converts the CRDs among the inputs. */
export async function readCrdSet({ name, inputs, log = silentLog }: InputSettings): Promise<NamedCollection> {
  checkCollectionName(name);
  const documents: YamlDocument[] = [];
  const digests: string[] = [];
  for (const input of listInputs(inputs)) {
    const source = await input.read();
    // A chart's other templates and a repository's other files need not even be YAML.
    if (input.isInFolder && !mentionsCrd(source)) continue;
    for (const document of readDocuments(source)) documents.push(document);
    digests.push(shortDigest(source.bytes));
  }
  const origin = shownInputs(inputs);
  const crds = documents.filter(({ value }) => isCrd(value));
  if (crds.length === 0) throw noCrdAmong(documents, origin);
  for (const crd of crds) warnOfRepeatedKeys(crd, log);
  const converted = convertCrds(crds, log);
  if (converted.strict.kinds.length === 0) throw new Failure(origin, "has no CRD with a served version");
  return { name, type: "crds", origin, inputDigest: shortDigest(...digests), converted };
}

const mentionsCrd = ({ bytes }: SourceDocument): boolean => decodeText(bytes).includes("CustomResourceDefinition");

function noCrdAmong(documents: readonly YamlDocument[], origin: string): Failure {
  const [first] = documents;
  if (!first) return new Failure(origin, "has no CustomResourceDefinition");
  const kinds = new Set(
    documents.map(({ value }) => (isRecord(value) && typeof value.kind === "string" ? value.kind : "")),
  );
  if (kinds.has("CustomResourceDefinition"))
    return new Failure(origin, "has a CustomResourceDefinition, but not with the apiVersion apiextensions.k8s.io/v1");
  const others = [...kinds].filter(Boolean).slice(0, 5).join(", ") || "text that is no Kubernetes object";
  const isOneFile = documents.every((document) => document.origin === origin);
  return new Failure(isOneFile ? placeOf(first) : origin, `has no CustomResourceDefinition, only ${others}`);
}

function warnOfRepeatedKeys({ origin, duplicateKeys }: YamlDocument, log: Log): void {
  for (const { line, path } of duplicateKeys)
    log.warn(`${origin}:${line}: the key ${path.at(-1)} is repeated, and only this value counts`);
}
