import { join } from "node:path";
import { isRecord } from "../../base/json.js";
import { textAt, valueAt, valuesIn } from "../../base/path.js";
import { series } from "../../base/text.js";
import { type Item, unrendered, unseen } from "../../inputs/manifest.js";
import type { Checkout, Controller, Delivery } from "../controller.js";
import { CHART_FILE } from "../helm/chart.js";
import { inlineDocuments } from "../kustomize/patches.js";
import { nameOf, partAt, partsAt, pathFrom, sourceFile, type Traced } from "../repository.js";
import type { Resource } from "../resource.js";
import { sourcesOf } from "./application.js";
import { Generators, generatorType, isItem, isRow, NEEDS_CLUSTER } from "./generators.js";
import { fixedStart, looseGlob } from "./globs.js";
import { overlaid } from "./overlay.js";
import { Dialect } from "./parameters.js";

export const APPLICATION_SET: Controller = { group: "argoproj.io", kind: "ApplicationSet", mayUse, deploy };

/** The charts that a set may install with values which only a cluster can give. Alone they may well fail. */
function mayUse(set: Traced, { repository }: Checkout): string[] {
  const keys = [...valuesIn(valueAt(set.value, ["spec", "generators"]))].map(([path]) => String(path.at(-1)));
  const [top] = repository.foldersAbove(set.origin);
  if (top === undefined || !keys.some((key) => NEEDS_CLUSTER.includes(key))) return [];
  return sourcesOf(partAt(set, ["spec", "template"])).flatMap(({ value }) => {
    const path = textAt(value, "path")?.replace(/\{\{.*?\}\}/g, "*");
    if (path === undefined) return [];
    const glob = pathFrom(top, join(top, path, CHART_FILE));
    const isMatch = looseGlob(glob);
    return [...repository.walk(join(top, fixedStart(glob)))].flatMap((each) =>
      isMatch(pathFrom(top, each.path)) ? each.path : [],
    );
  });
}

async function deploy(set: Resource, checkout: Checkout): Promise<Delivery> {
  const dialect = new Dialect(set, checkout.settings);
  const entries = partsAt(set.document, ["spec", "generators"]);
  const made = (await Promise.all(entries.map((entry) => applications(set, entry, dialect, checkout)))).flat();
  const unset = set.unsetWithin("spec");
  const problems = made
    .filter(isItem)
    .map((each) =>
      each.type === "unrendered" && unset.length > 0
        ? unseen(set.place("spec"), "variable", `it needs a value for ${series(unset, "and")}`)
        : each,
    );
  const isPruned = !["create-only", "create-update"].includes(set.text("spec", "syncPolicy", "applicationsSync") ?? "");
  return {
    builds: [{ documents: withoutNamesakes(made.filter(isRow), set), partial: [], problems, used: [] }],
    namespace: set.namespace,
    handle: () => ({ isPruned }),
  };
}

async function applications(
  set: Resource,
  entry: Traced,
  dialect: Dialect,
  checkout: Checkout,
): Promise<(Traced | Item)[]> {
  const generated = await new Generators(dialect, checkout).generate(entry);
  const rows = generated.filter(isRow);
  const own = partAt(entry, [generatorType(entry), "template"]);
  const template = overlaid(partAt(set.document, ["spec", "template"]), { ...own, value: withoutEmpty(own.value) });
  if (!isRecord(template.value)) return generated.filter(isItem);
  const [filled, patches] = await Promise.all([
    dialect.fill(template, rows),
    dialect.fill(partAt(set.document, ["spec", "templatePatch"]), rows),
  ]);
  const made = filled.map((each, index) => {
    const patch = patches[index] as Traced | Item;
    if (isItem(each)) return each;
    return isItem(patch) ? patch : application(each, patch, set, checkout);
  });
  return [...generated.filter(isItem), ...made];
}

/** The schema makes a generator's template spell out fields that it does not mean to set. */
function withoutEmpty(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, each]) => (each === "" ? [] : [[key, withoutEmpty(each)]])),
  );
}

function application(template: Traced, patch: Traced, set: Resource, { repository }: Checkout): Traced | Item {
  const [fault] = sourceFile("", textAt(patch.value) ?? "").faults;
  if (fault) return unrendered(patch.locate([]), `gives no valid YAML: ${fault.reason}`);
  // The lines of its output are not those of the template.
  const patches = inlineDocuments(patch, [], repository).map((each) => ({ ...each, locate: () => patch.locate([]) }));
  const patched = patches.reduce(overlaid, template);
  const fixed = {
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    metadata: { namespace: set.namespace ?? null },
    spec: { project: textAt(template.value, "spec", "project") ?? "" },
  };
  return { ...patched, value: overlaid(patched, { ...patched, value: fixed }).value };
}

/** The controller refuses the whole set. */
function withoutNamesakes(made: readonly Traced[], set: Resource): Traced[] {
  const byName = new Map<string, Traced>();
  const repeated = new Set<string>();
  for (const each of made) {
    const name = nameOf(each.value);
    if (byName.has(name)) repeated.add(name);
    else byName.set(name, each);
  }
  const [name] = [...repeated].filter((each) => !each.includes("${"));
  if (name !== undefined) set.fail(["spec", "template", "metadata", "name"], `gives two Applications the name ${name}`);
  return [...byName.values()];
}
