import { isRecord } from "../../base/json.js";
import { listAt, textAt, valueAt } from "../../base/path.js";
import { type Item, unrendered, unseen } from "../../inputs/manifest.js";
import type { Checkout } from "../controller.js";
import { inlineDocuments } from "../kustomize/patches.js";
import { partAt, partsAt, type Traced } from "../repository.js";
import { selectsLabels } from "../selector.js";
import { gitRows } from "./git-generator.js";
import { overlaid } from "./overlay.js";
import { type Dialect, flatten, type Row, rowKey } from "./parameters.js";

/** Rows, and what kept others from being made. */
type Generated = (Row | Item)[];

export const isRow = (each: Row | Item): each is Row => !("type" in each);
export const isItem = (each: Row | Item): each is Item => "type" in each;

/** The key of an entry of `generators` that says which it is. */
export const generatorType = ({ value }: Traced): string =>
  Object.keys(isRecord(value) ? value : {}).find((key) => key !== "selector") ?? "";

/** Those that ask a cluster, a forge or a program. */
export const NEEDS_CLUSTER = ["clusters", "clusterDecisionResource", "scmProvider", "pullRequest", "plugin"];

/** Each is a Helm run or more, and no real set comes near. */
const MOST_ROWS = 5000;

/** The generators that need only the repository, as in Argo CD's applicationset/generators. */
export class Generators {
  constructor(
    private readonly dialect: Dialect,
    private readonly checkout: Checkout,
  ) {}

  /** `outer` is the row of a matrix's first generator, which the second may use. */
  async generate(entry: Traced, outer?: Row): Promise<Generated> {
    const type = generatorType(entry);
    const generated = await this.run(type, partAt(entry, [type]), outer);
    const selector = valueAt(entry.value, ["selector"]);
    return generated.filter((each) => isItem(each) || !selector || selectsLabels(selector, flatten(each.value)));
  }

  private async run(type: string, generator: Traced, outer?: Row): Promise<Generated> {
    if (type === "list") return this.list(generator);
    if (type === "git") return this.withValues(gitRows(generator, this.dialect, this.checkout), generator, outer);
    if (type === "matrix") return this.matrix(generator);
    if (type === "merge") return this.merge(generator);
    const reason = NEEDS_CLUSTER.includes(type) ? "cluster" : "unsupported";
    return [unseen(generator.locate([]), reason, `its ${type} generator cannot be run on the repository alone`)];
  }

  private list(generator: Traced): Generated {
    const inText = inlineDocuments(generator, ["elementsYaml"], this.checkout.repository).flatMap((each) =>
      partsAt(each, []),
    );
    const written = partsAt(generator, ["elements"]).map((element) => {
      const { values = {}, template: _, ...rest } = isRecord(element.value) ? element.value : {};
      const members = [...Object.entries(rest), ...Object.entries(values ?? {})];
      const [name] = (!this.dialect.isGo && members.find(([, value]) => typeof value !== "string")) || [];
      return name === undefined
        ? this.dialect.row(element)
        : unrendered(element.locate([name]), `${name} must be a string, unless the set has goTemplate: true`);
    });
    return [...written, ...inText];
  }

  /** The generator's `values` are templates too. */
  private async withValues(generated: Generated, generator: Traced, outer: Row | undefined): Promise<Generated> {
    if (!isRecord(valueAt(generator.value, ["values"]))) return generated;
    const rows = generated.filter(isRow);
    const template = { ...generator, value: { values: valueAt(generator.value, ["values"]) } };
    const filled = await this.dialect.fill(
      template,
      rows.map((row) => (outer ? overlaid(outer, row) : row)),
    );
    const joined = filled.map((each, index) =>
      isRow(each) ? overlaid(rows[index] as Row, this.dialect.row(each)) : each,
    );
    return [...generated.filter(isItem), ...joined];
  }

  private async matrix(generator: Traced): Promise<Generated> {
    const children = partsAt(generator, ["generators"]);
    const [first, second] = children;
    if (!first || !second || children.length > 2)
      return [unrendered(generator.locate(["generators"]), "a matrix takes exactly two generators")];
    const firsts = await this.generate(first);
    const rows = firsts.filter(isRow);
    const generated: Generated = firsts.filter(isItem);
    const values = {
      ...second,
      value: valueAt(second.value, ["git", "values"]) && { git: { values: valueAt(second.value, ["git", "values"]) } },
    };
    const seconds = await this.dialect.fill(
      values.value ? overlaid(second, { ...second, value: { git: { values: null } } }) : second,
      rows,
    );
    for (const [index, filled] of seconds.entries()) {
      const row = rows[index] as Row;
      const others = isRow(filled) ? await this.generate(overlaid(filled, values), row) : [filled];
      for (const other of others) generated.push(isRow(other) ? this.combined(row, other, generator) : other);
      if (generated.length > MOST_ROWS)
        return [unseen(generator.locate([]), "unsupported", `it gives more than ${MOST_ROWS} Applications`)];
    }
    return generated;
  }

  private combined(first: Row, second: Row, matrix: Traced): Row | Item {
    const differs = (name: string): boolean =>
      (textAt(second.value, name) ?? textAt(first.value, name)) !== textAt(first.value, name);
    const clash = this.dialect.isGo ? undefined : Object.keys(first.value as object).find(differs);
    if (clash) return unrendered(matrix.locate(["generators"]), `both generators give ${clash}, with different values`);
    return {
      ...overlaid(second, first),
      locate: (path) => (valueAt(first.value, path) === undefined ? second : first).locate(path),
    };
  }

  private async merge(generator: Traced): Promise<Generated> {
    const keys = listAt(generator.value, "mergeKeys").map(String);
    const children = await Promise.all(partsAt(generator, ["generators"]).map((each) => this.generate(each)));
    const problems = children.flat().filter(isItem);
    if (problems.length > 0) return problems;
    if (children.length < 2 || keys.length === 0)
      return [unrendered(generator.locate([]), "a merge takes mergeKeys, and two generators or more")];
    const tables = children.map((rows) => new Map(rows.filter(isRow).map((row) => [rowKey(row, keys), row])));
    const repeated = children.flatMap((rows, index) =>
      rows.filter(isRow).filter((row) => tables[index]?.get(rowKey(row, keys)) !== row),
    );
    if (repeated[0])
      return [
        unrendered(
          repeated[0].locate([]),
          `another element has the same ${keys.join(" and ")}, which a merge does not allow`,
        ),
      ];
    const [base = new Map<string, Row>(), ...later] = tables;
    return [...base].map(([key, row]) => later.flatMap((table) => table.get(key) ?? []).reduce(overlaid, row));
  }
}
