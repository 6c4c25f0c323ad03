import { type FieldPath, textAt, valueAt } from "../../base/path.js";
import { decodeText } from "../../base/text.js";
import { syntaxResult } from "../../check/findings.js";
import { writtenOut } from "../../io/confined.js";
import { type Repository, type SourceFile, sourceFile, type Traced } from "../repository.js";
import type { Reference } from "./fields.js";
import type { Ground } from "./ground.js";
import { inlineDocuments, patchesIn } from "./patches.js";
import { secretsOfEnvFile, secretsOfPatch, secretsOfResource } from "./secrets.js";
import type { Layer, Staging } from "./staging.js";

// The form in which Kustomize gets each kind of file. YAML that we could not read whole never reaches it: it has no
// limit of its own on what aliases expand to.

/** Where the paths of a layer start from. */
export interface LayerContext {
  layer: Layer;
  folder: string;
  ground: Ground;
}

/** A reference, and where it stands. */
export interface Mention extends Reference, LayerContext {
  /** The kustomization or the configuration that holds it. */
  owner: Traced;
  /** What in the layer's own value leads to it. */
  entry: FieldPath;
}

/** The YAML within a text, unless that cannot be read. */
export function stageInline(mention: Mention, staging: Staging, repository: Repository): SourceFile | undefined {
  const { owner, path, role } = mention;
  const { name, text, faults } = sourceFile(owner.origin, mention.text.trim());
  const [fault] = faults;
  if (fault) return staging.refuse(owner.locate(path), `its line ${fault.position.line} ${fault.reason}`);
  const documents = inlineDocuments(owner, path, repository);
  if (role === "inline") notePatches(documents, mention, staging, true);
  return { name, text, faults, documents };
}

export function stageParsed(file: SourceFile, mention: Mention, staging: Staging): string | undefined {
  const { name, text, documents, faults } = file;
  const { role, layer, entry } = mention;
  if (faults.length > 0) {
    staging.problems.push(...faults.map((fault) => syntaxResult(name, fault)));
    if (role === "resource") staging.partial.push(...documents);
    return undefined;
  }
  if (role === "patch") notePatches(documents, mention, staging, text === mention.text.trim());
  else staging.noteSecrets(documents.flatMap(({ value }) => secretsOfResource(value)));
  // Resources and patches name nothing, and keep their text: Kustomize reads `on` as text, where kubectl reads true.
  const content = role === "settings" ? writtenOut(documents[0]?.value ?? null) : text;
  return staging.addInput({ layer, path: entry, name, role, content, documents });
}

export function stageData(content: Uint8Array, name: string, mention: Mention, staging: Staging): string {
  const { layer, entry, owner, path } = mention;
  if (path[0] === "secretGenerator" || textAt(owner.value, "kind") === "SecretGenerator") {
    const text = decodeText(content);
    staging.noteSecrets(path.includes("files") ? [text.trim()] : secretsOfEnvFile(text));
  }
  return staging.addInput({ layer, path: entry, name, role: "data", content, documents: [] });
}

function notePatches(
  documents: Traced[],
  { layer, entry, owner, path }: Mention,
  staging: Staging,
  isInline: boolean,
): void {
  const target = valueAt(owner.value, [...path.slice(0, -1), "target"]);
  const patches = documents.flatMap((document) => patchesIn(document, target));
  layer.patches.push(...patches);
  staging.noteSecrets(patches.flatMap(secretsOfPatch));
  if (owner !== layer.document) return;
  const inFile = isInline ? undefined : documents[0]?.locate([]);
  layer.patchEntries.push({ path: entry, place: inFile ?? owner.locate(entry.slice(0, 2)) });
}
