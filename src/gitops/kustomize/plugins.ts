import { textAt } from "../../base/path.js";
import { writtenOut } from "../../io/confined.js";
import type { Traced } from "../repository.js";
import type { ChartEntry } from "./charts.js";
import { BUILTIN, BUILTIN_CHART, knownPart } from "./fields.js";
import type { LayerContext, Mention } from "./inputs.js";
import { setAt } from "./rewrite.js";
import { secretsOfLiterals } from "./secrets.js";
import type { Staging } from "./staging.js";

/** What the configuration of a generator, a transformer or a validator needs of the walk that met it. */
export interface Walk {
  staging: Staging;
  allowsPlugins: boolean;
  add(mention: Mention): Promise<string | undefined>;
  addCharts(entries: ChartEntry[], context: LayerContext): Promise<void>;
}

/** Returns the name of a file with those of `documents` that may run. */
export async function stagePlugins(
  documents: readonly Traced[],
  name: string,
  mention: Mention,
  walk: Walk,
): Promise<string> {
  const texts: string[] = [];
  for (const document of documents) {
    if (isBuiltin(document) && textAt(document.value, "kind") === "HelmChartInflationGenerator") {
      await walk.addCharts([knownPart(document, BUILTIN_CHART).document], mention);
      continue;
    }
    const value = isBuiltin(document)
      ? await builtinToRun(document, mention, walk)
      : pluginToRun(document, mention, walk);
    if (value === undefined) walk.staging.noteLeftOut("plugin");
    else texts.push(writtenOut(value));
  }
  const { layer, entry } = mention;
  return walk.staging.addInput({
    layer,
    path: entry,
    name,
    role: "plugin",
    content: texts.join("---\n"),
    documents: [],
  });
}

const isBuiltin = ({ value }: Traced): boolean => textAt(value, "apiVersion") === "builtin";

function pluginToRun({ value, locate }: Traced, { layer, folder, ground }: LayerContext, walk: Walk): unknown {
  const kind = textAt(value, "kind") ?? "it";
  if (!walk.allowsPlugins) return walk.staging.refuse(locate([]), `${kind} is a plugin; --allow-plugins runs it`);
  if (ground.namedAt)
    return walk.staging.refuse(ground.namedAt, `${kind} is a plugin of a remote base, which is never run`);
  layer.pluginFolder = folder;
  return value;
}

/** Kustomize passes over the fields that a built-in does not know, so they are dropped in silence. */
async function builtinToRun(written: Traced, mention: Mention, walk: Walk): Promise<unknown> {
  const { document, references } = knownPart(written, BUILTIN);
  const value = structuredClone(document.value);
  if (textAt(value, "kind") === "SecretGenerator") walk.staging.noteSecrets(secretsOfLiterals(value));
  for (const reference of references) {
    const text = await walk.add({ ...mention, ...reference, owner: document });
    if (text === undefined) return undefined;
    setAt(value, reference.path, text);
  }
  return value;
}
