import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isRecord, stringifyJson } from "../../base/json.js";
import { listAt, textAt, valueAt } from "../../base/path.js";
import { runKustomize } from "../programs.js";
import { copyFolder, copyPathOf, inScratchFolder, type RenderSettings, writeCopy } from "../rendering.js";
import { sourceFile, type Traced } from "../repository.js";
import { chartEntriesOf } from "./charts.js";
import { kustomizationFileIn } from "./kustomization.js";
import type { Layer, Sources } from "./sources.js";
import { Tracer } from "./trace.js";

const ORIGIN = "config.kubernetes.io/origin";

/** The resources that Kustomize builds from a copy of `sources`, or why it does not. */
export function build(
  sources: Sources,
  settings: RenderSettings,
  contentOf = ({ value }: Layer): Layer["value"] => value,
): Promise<Traced[] | string> {
  const root = sources.layers.at(-1) as Layer;
  return inScratchFolder(async (scratch) => {
    settings.onRender(settings.repository.shown(root.folder));
    copySources(sources, scratch, settings);
    for (const layer of sources.layers)
      writeLayer(layer.folder, layer === root ? withOrigins(contentOf(layer)) : contentOf(layer), scratch);
    const flags = [
      // Flux lets a kustomization read files outside its folder.
      "--load-restrictor=LoadRestrictionsNone",
      ...(sources.layers.some(({ value }) => chartEntriesOf(value).length > 0) ? ["--enable-helm"] : []),
    ];
    const { output, error } = await runKustomize(copyPathOf(scratch, root.folder), flags, settings.allowPlugins);
    if (error !== undefined) return error.replaceAll(scratch, "").replaceAll(`${process.cwd()}/`, "");
    const { documents, faults } = sourceFile("what kustomize built", output);
    if (faults[0]) return faults[0].message;
    const tracer = new Tracer(sources, settings.repository);
    return documents.map(({ value }) => tracer.trace(value, takeOrigin(value, root.folder)));
  });
}

function copySources({ files, folders }: Sources, scratch: string, { repository }: RenderSettings): void {
  for (const folder of folders) copyFolder(folder, copyPathOf(scratch, folder));
  for (const [path, role] of files) {
    writeCopy(copyPathOf(scratch, path), role === "data" ? readFileSync(path) : repository.read(path).text);
  }
}

function writeLayer(folder: string, value: unknown, scratch: string): void {
  const name = basename(kustomizationFileIn(folder) ?? "kustomization.yaml");
  writeCopy(copyPathOf(scratch, join(folder, name)), stringifyJson(value));
}

function withOrigins(kustomization: Layer["value"]): Layer["value"] {
  return {
    ...kustomization,
    buildMetadata: [...new Set([...listAt(kustomization, "buildMetadata"), "originAnnotations"])],
  };
}

/** Removes the annotation that says where a resource came from. Returns that file, or the folder that generated it. */
function takeOrigin(resource: unknown, root: string): string | undefined {
  const metadata = valueAt(resource, ["metadata"]);
  if (!isRecord(metadata) || !isRecord(metadata.annotations)) return undefined;
  const origin = sourceFile("", textAt(metadata.annotations, ORIGIN) ?? "").documents[0]?.value;
  delete metadata.annotations[ORIGIN];
  if (Object.keys(metadata.annotations).length === 0) delete metadata.annotations;
  const [path, generator] = [textAt(origin, "path"), textAt(origin, "configuredIn")];
  if (path !== undefined) return resolve(root, path);
  return generator === undefined ? undefined : resolve(root, generator, "..");
}
