import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { at, Failure, UsageError } from "../base/errors.js";
import { megabytes } from "../base/limits.js";
import { indexPath } from "../indexes/indexes.js";
import type { Plan } from "./plan.js";

const POWERS = ["", "k", "m", "g", "t"];

/** Reads `500MB`, `1.5 GiB`, a number of bytes or `none`. The default is what GitHub Pages holds. */
export function parseBudget(text = "1GB"): number {
  if (text === "none") return Number.POSITIVE_INFINITY;
  const [, number, prefix = "", binary] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(i)?)?b?$/.exec(text.toLowerCase()) ?? [];
  if (number === undefined) throw new UsageError(`"${text}" is no size: write 500MB, 1GB or none`);
  return Number(number) * (binary ? 1024 : 1000) ** POWERS.indexOf(prefix);
}

/** The size that the folder will have, as a host counts it: every path in full, hidden ones left out. */
export function checkBudget(folder: string, plan: Plan, budget: number): number {
  const sizes = new Map(existsSync(folder) ? at(folder, () => [...sizesIn(folder, "")]) : []);
  for (const { name, writes, index, leftovers } of plan.changes) {
    for (const { path, size } of writes) sizes.set(path, size);
    if (index) sizes.set(indexPath(name), index.length);
    if (plan.deletes) for (const { path } of leftovers) sizes.delete(path);
  }
  for (const { path, bytes } of plan.topFiles) sizes.set(path, bytes.length);
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  if (total <= budget) return total;
  const shown = (bytes: number): string => (total - budget < 1e6 ? `${Math.round(bytes)} bytes` : megabytes(bytes));
  throw new Failure(
    folder,
    `would hold ${shown(total)}, over its budget of ${shown(budget)}; select fewer releases, leave out descriptions, prune, or raise the budget`,
  );
}

function* sizesIn(folder: string, prefix: string): Generator<[string, number]> {
  for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
    const path = prefix + entry.name;
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory()) yield* sizesIn(folder, `${path}/`);
    else yield [path, statSync(join(folder, path), { throwIfNoEntry: false })?.size ?? 0];
  }
}
