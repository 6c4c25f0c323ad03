import { shortDigest } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { type Log, silentLog } from "../base/log.js";
import { shareRepeats } from "../base/sharing.js";
import { decodeText } from "../base/text.js";
import { warnOfFaults } from "../check/crd/warnings.js";
import { convertCrds, isCrd } from "../convert/crd/convert.js";
import { definedKind } from "../convert/crd/definers.js";
import { listInputs, shownInputs } from "../io/inputs.js";
import type { Converted, SourceDocument } from "../schema/types.js";
import { checkCollectionName } from "../site/layout.js";
import { isGzip, isOci, mentionsCrd, NoCrds } from "../sources/projects/crd-files.js";
import { placeOf, readDocuments, type YamlDocument, YamlFailure } from "../yaml/documents.js";
import type { NamedCollection } from "./named.js";

export interface InputSettings {
  /** The collection's name. */
  name: string;
  /** Files, folders, URLs, and "-" for standard input. For CRDs also charts: `.tgz` and `oci://`. */
  inputs: readonly string[];
  log?: Log;
}

/** Reads and converts the CRDs among the inputs. */
export async function readCrdSet({ name, inputs, log = silentLog }: InputSettings): Promise<NamedCollection> {
  checkCollectionName(name);
  const crds: YamlDocument[][] = [];
  const digests: string[] = [];
  for (const location of new Set(inputs)) {
    const files = await filesAt(location);
    const documents = files.flatMap((file) => documentsOf(file, log));
    // Each input must have some: a server may answer 200 with a sign-in page, and the set would lose that input's kinds.
    crds.push(crdsAmong(documents, shownInputs([location])));
    digests.push(...files.map(({ bytes }) => shortDigest(bytes)));
  }
  const origin = shownInputs(inputs);
  shareRepeats(crds.flat().map(({ value }) => value));
  const converted = convertServedCrds(crds.flat(), origin, log);
  await warnOfFaults(crds.flat(), log);
  return { name, type: "crds", origin, inputDigest: shortDigest(...digests), converted };
}

export interface CrdFileSettings {
  origin: string;
  /** The only API group to convert. */
  group?: string | undefined;
  log: Log;
}

/** Converts the files of one version of a project. */
export function convertCrdFiles(files: readonly SourceDocument[], { origin, group, log }: CrdFileSettings): Converted {
  const documents: YamlDocument[] = [];
  // Each file's repeats are shared before the next is read, so that a family never stands in memory whole.
  function* readValues(): Generator<unknown> {
    for (const file of files) {
      for (const document of withoutText(file, documentsUnlessTemplate(file, log))) {
        if (group !== undefined && definedKind(document.value)?.group !== group) continue;
        documents.push(document);
        yield document.value;
      }
    }
  }
  shareRepeats(readValues());
  return convertServedCrds(crdsAmong(documents, origin), origin, log);
}

async function filesAt(location: string): Promise<SourceDocument[]> {
  if (isOci(location)) {
    const { pullChart } = await import("../sources/charts/oci.js");
    return unpacked(await pullChart(location));
  }
  const files: SourceDocument[] = [];
  for (const { isInFolder, read } of listInputs([location])) {
    const file = await read();
    if (isGzip(file.bytes)) files.push(...(await unpacked(file)));
    else if (!isInFolder || mentionsCrd(file.bytes)) files.push(file);
  }
  return files;
}

async function unpacked(archive: SourceDocument): Promise<SourceDocument[]> {
  const { crdsOfArchive } = await import("../sources/charts/chart.js");
  return crdsOfArchive(archive);
}

const documentsOf = (file: SourceDocument, log: Log): YamlDocument[] =>
  readDocuments(file, (dropped) => log.warn(dropped.message));

/** A repository may keep templates outside any chart, for a script to fill in. */
function documentsUnlessTemplate(file: SourceDocument, log: Log): YamlDocument[] {
  try {
    return documentsOf(file, log);
  } catch (error) {
    if (!(error instanceof YamlFailure) || !/^\s*\{\{/m.test(decodeText(file.bytes))) throw error;
    log.warn(`${file.origin}: is left out, since it is a template that belongs to no chart`);
    return [];
  }
}

/** A document keeps its file's text to locate a field. These read the file again, since few are ever asked. */
function withoutText(file: SourceDocument, documents: readonly YamlDocument[]): YamlDocument[] {
  let again: YamlDocument[] | undefined;
  return documents.map(({ origin, value, duplicateKeys }, position) => ({
    origin,
    value,
    duplicateKeys,
    locate(path) {
      again ??= readDocuments(file);
      return (again[position] as YamlDocument).locate(path);
    },
  }));
}

function crdsAmong(documents: readonly YamlDocument[], origin: string): YamlDocument[] {
  const crds = documents.filter(({ value }) => isCrd(value));
  if (crds.length === 0) throw noCrdAmong(documents, origin);
  return crds;
}

function convertServedCrds(crds: readonly YamlDocument[], origin: string, log: Log): Converted {
  for (const crd of crds) warnOfRepeatedKeys(crd, log);
  const converted = convertCrds(crds, log);
  if (converted.strict.kinds.length === 0) throw new Failure(origin, "has no CRD with a served version");
  return converted;
}

function noCrdAmong(documents: readonly YamlDocument[], origin: string): Failure {
  const [first] = documents;
  if (!first) return new NoCrds(origin, "has no CustomResourceDefinition");
  const kinds = new Set(
    documents.map(({ value }) => (isRecord(value) && typeof value.kind === "string" ? value.kind : "")),
  );
  if (kinds.has("CustomResourceDefinition"))
    return new Failure(origin, "has a CustomResourceDefinition, but not with the apiVersion apiextensions.k8s.io/v1");
  const others = [...kinds].filter(Boolean).slice(0, 5).join(", ") || "text that is no Kubernetes object";
  const isOneFile = documents.every((document) => document.origin === origin);
  return new NoCrds(isOneFile ? placeOf(first) : origin, `has no CustomResourceDefinition, only ${others}`);
}

function warnOfRepeatedKeys({ origin, duplicateKeys }: YamlDocument, log: Log): void {
  for (const { line, path } of duplicateKeys)
    log.warn(`${origin}:${line}: the key ${path.at(-1)} is repeated, and only this value counts`);
}
