import { relative, resolve } from "node:path";
import type { CheckContext } from "../../check/context.js";
import type { Uncompared } from "../../check/results.js";
import type { Item } from "../../inputs/manifest.js";
import type { InputOptions } from "../../inputs/options.js";
import { deployedBatches, isManifest, itemsOf, keptBatches } from "../batches.js";
import type { Settings } from "../options.js";
import { type BaseFolder, counterpart, inBaseFolder } from "./folder.js";
import { identify, type Resource } from "./resources.js";

/** What the base deploys, as far as it can be read. Its files are named by their counterparts. */
export interface Base {
  resources: Resource[];
  faults: Uncompared[];
  unseen: number;
  /** The inputs without the base's folder, which may lie among them. */
  apartFrom(inputs: InputOptions): InputOptions;
}

export function readBase(base: string, { inputs, gitops }: Settings, context: CheckContext): Promise<Base> {
  return inBaseFolder(base, inputs, async (found) => {
    const batches = gitops ? deployedBatches(found.inputs, gitops, context) : keptBatches(found.inputs);
    const items = itemsOf(await batches);
    const isBaseFolder = (path: string): boolean => found.folder !== found.head && resolve(path) === found.folder;
    const faults = items.flatMap((item) => faultOf(item) ?? []).map((fault) => uncompared(fault, found));
    return {
      resources: items.filter(isManifest).flatMap((each) => identify(each, (file) => counterpart(found, file)) ?? []),
      faults: [...new Map(faults.map((fault) => [fault.message, fault])).values()],
      unseen: items.filter(({ type }) => type === "unseen").length,
      apartFrom: (head) => ({ ...head, isExcluded: (path) => head.isExcluded(path) || isBaseFolder(path) }),
    };
  });
}

/** Why some resources of an item's file are not known. */
export function faultOf(item: Item): { file: string; reason: string } | undefined {
  if (item.type === "unreadable") return { file: item.input ?? ".", reason: item.message };
  const [fault] = item.type === "unrendered" ? [item] : item.type === "resource" ? item.findings : [];
  return fault && { file: fault.file, reason: `${fault.file}:${fault.line}: ${fault.message}` };
}

/** A checkout's folder is gone by the time that anyone reads this. */
function uncompared({ file, reason }: { file: string; reason: string }, { folder, head }: BaseFolder): Uncompared {
  const shown = (text: string): string => text.replaceAll(folder, relative("", head) || ".").replace(/^\.\//, "");
  const message = `a part of the base is not compared, and counts as new: ${shown(reason)}`;
  return { type: "uncompared", file: shown(file), message };
}
