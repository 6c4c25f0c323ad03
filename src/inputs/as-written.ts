import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { rememberedByText } from "../base/sharing.js";
import { syntaxResult } from "../check/findings.js";
import { scanDocuments, YamlFailure } from "../yaml/documents.js";
import { templatesIn } from "./helm-output.js";
import { type Batch, type Item, linesOf } from "./manifest.js";
import { documentsIn, manifestsIn, type Scanned } from "./other-files.js";
import type { InputText } from "./read-inputs.js";

/** Returns a reader of an input's resources as they are written. A file's documents may be at hand as `scanned`. */
export function batchReader(skipOtherFiles = false): (input: InputText, scanned?: Scanned) => Generator<Batch> {
  const hasKustomization = rememberedByText((folder) => existsSync(join(folder, "kustomization.yaml")));
  return (input, scanned) =>
    batchesIn(input, scopeOf(input, skipOtherFiles, hasKustomization), skipOtherFiles, scanned);
}

/** One batch, or one for each template if Helm's output is piped. */
function* batchesIn(input: InputText, scope: string, skipOtherFiles: boolean, scanned?: Scanned): Generator<Batch> {
  const parts = input.from === "pipe" ? templatesIn(input.text) : [{ template: undefined, text: input.text }];
  for (const { template, text } of parts) {
    const part = { origin: template ?? input.origin, text, from: input.from };
    let lines: string[] | undefined;
    const items = itemsIn(part, scanned ?? scanDocuments(part.origin, text), scope, skipOtherFiles);
    yield { items, input, linesOf: () => (lines ??= linesOf(text)) };
  }
}

function* itemsIn(
  { origin, text, from }: InputText,
  scanned: Scanned,
  scope: string,
  skipOtherFiles: boolean,
): Generator<Item> {
  const maySkip = from === "folder" || skipOtherFiles;
  let isEmpty = true;
  for (const document of maySkip ? manifestsIn(origin, text, scanned) : documentsIn(origin, scanned)) {
    isEmpty = false;
    yield document instanceof YamlFailure ? syntaxResult(origin, document) : { type: "manifest", document, scope };
  }
  const holdsOnlyComments = (): boolean => !/^\s*[^\s#-]/m.test(text);
  if (isEmpty && (maySkip || !holdsOnlyComments())) yield { type: "skipped", file: origin };
}

/**
 * The files that the user names are applied together, and so is one folder or one pipe. Two folders may be two
 * clusters, and beside a kustomization one file may patch another.
 */
function scopeOf(
  { origin, from }: InputText,
  skipOtherFiles: boolean,
  hasKustomization: (folder: string) => boolean,
): string {
  if (from === "pipe") return origin;
  if (from !== "folder" && !skipOtherFiles) return "";
  const folder = dirname(origin);
  return hasKustomization(folder) ? origin : folder;
}

/** Whether the walk through a folder, which has come to `input`, can meet no more of a scope. */
export const isBehind = (scope: string, { origin, from }: InputText): boolean =>
  from === "folder" && scope !== "." && !origin.startsWith(scope);
