import { isRecord } from "../../base/json.js";
import { type FieldPath, valueAt } from "../../base/path.js";
import { series } from "../../base/text.js";
import { assigned } from "../helm/parameters.js";
import type { Release } from "../helm/release.js";
import { inlineDocuments } from "../kustomize/patches.js";
import { partAt, type Repository, sourceFile, type Traced } from "../repository.js";
import type { Referent, Resource } from "../resource.js";
import { ABSENT_VALUE, scalarTexts, unknownValues } from "../variables.js";
import type { Reference } from "../written.js";
import { type Datum, dataOf, isComplete } from "./data.js";
import { generatorFile } from "./generated.js";

const FROM = ["spec", "valuesFrom"];

export const valueSources = (release: Resource): Reference[] =>
  release.list(...FROM).map((_, index) => release.reference(...FROM, index));

export interface ReleaseValues extends Pick<Release, "values" | "unknown" | "lacks"> {
  secrets: string[];
  /** The variables that its ConfigMaps were left with. */
  unresolved: string[];
  /** Whether a whole document of values is absent. */
  isIncomplete: boolean;
}

/** A HelmRelease's values, joined as fluxcd/pkg's chartutil/values.go does. Undefined if Flux fails on them. */
export function releaseValues(release: Resource, repository: Repository): ReleaseValues | undefined {
  const collector = new Collector(release, repository);
  const areSound = valueSources(release).every((reference, index) => collector.take(reference, [...FROM, index]));
  return areSound ? collector.result() : undefined;
}

class Collector {
  private readonly inline: Traced[];
  private readonly weaker: Traced[] = [];
  private readonly stronger: Traced[] = [];
  private readonly secrets: string[];
  private readonly unresolved: string[];
  private readonly absent: string[] = [];
  private isIncomplete = false;
  private hasTargetPath = false;

  constructor(
    private readonly release: Resource,
    private readonly repository: Repository,
  ) {
    this.inline = isRecord(release.at("spec", "values")) ? [partAt(release.document, ["spec", "values"])] : [];
    this.secrets = [...release.chain.secrets];
    this.unresolved = release.unsetWithin("spec");
  }

  /** Returns false once it has said why Flux fails. */
  take(reference: Reference, entry: FieldPath): boolean {
    const { release } = this;
    const key = release.text(...entry, "valuesKey") ?? "values.yaml";
    const source = release.find(reference);
    const datum = source && dataOf(source).get(key);
    const title = `${reference.kind} ${reference.name}`;
    if (source && !datum && isComplete(source)) {
      const isOptional = release.at(...entry, "optional") === true;
      if (!isOptional) release.fail([...entry, "valuesKey"], `${title} has no key ${key}`);
      return isOptional;
    }
    const isKnown = source && datum?.text !== undefined;
    if (!isKnown) this.absent.push(title);
    this.unresolved.push(...(source?.manifest?.unset ?? []).map(({ name }) => name));
    if (release.text(...entry, "targetPath")) return this.takeOne(entry, source, datum);
    if (isKnown) return this.takeAll(entry, source, datum as Datum);
    this.isIncomplete = true;
    return true;
  }

  private takeAll(entry: FieldPath, { document }: Referent, { text = "", isSecret, path }: Datum): boolean {
    const parsed = sourceFile(document.origin, text);
    if (parsed.faults.length > 0 || parsed.documents.some(({ value }) => !isRecord(value))) {
      if (/\$\{/.test(text)) this.isIncomplete = true;
      else this.release.fail(entry, "its values are no YAML map", document.locate(path));
      return this.isIncomplete;
    }
    const holder = { ...document, value: { text }, locate: () => document.locate(path) };
    const [values] = inlineDocuments(holder, ["text"], this.repository);
    if (!values) return true;
    const file = generatorFile(document, String(path.at(-1)), this.repository);
    this.weaker.push(file ? { ...values, origin: file.origin, locate: file.locate } : values);
    if (isSecret) this.secrets.push(...scalarTexts(values.value).filter((each) => !/^(true|false)$/.test(each)));
    return true;
  }

  private takeOne(entry: FieldPath, source: Referent | undefined, datum: Datum | undefined): boolean {
    const { release } = this;
    const text = datum?.text ?? ABSENT_VALUE;
    const target = release.text(...entry, "targetPath") ?? "";
    const isLiteral = release.at(...entry, "literal") === true;
    const isQuoted = !isLiteral && /^(["']).*\1$/s.test(text);
    const bare = isQuoted ? text.replace(/^["']+|["']+$/g, "") : text;
    const value = isLiteral ? text.replace(/[\\,[\]{}]/g, "\\$&") : bare;
    const place = source && datum ? source.document.locate(datum.path) : release.place(...entry);
    if (datum?.isSecret && datum.text) this.secrets.push(bare);
    const earlier = [...this.weaker, ...this.inline];
    const values = assigned(earlier, `${target}=${value}`, isLiteral || isQuoted ? "string" : "typed", place);
    if ("type" in values) {
      release.fail(
        [...entry, "targetPath"],
        "Helm's --set cannot read it with its value; a comma there needs `literal: true`",
      );
      return false;
    }
    // `values` is merged again last. But a map that only it has is shared by then, and so keeps the assignment.
    const [top = ""] = Object.keys(values.value as object);
    const isShared = !this.hasTargetPath && this.weaker.every((each) => valueAt(each.value, [top]) === undefined);
    const isInMap = [values, ...this.inline].every((each) => isRecord(valueAt(each.value, [top])));
    (isShared && isInMap ? this.stronger : this.weaker).push(values);
    this.hasTargetPath ||= this.inline.length > 0;
    return true;
  }

  result(): ReleaseValues {
    const { secrets, absent, isIncomplete } = this;
    const values = [...this.weaker, ...this.inline, ...this.stronger];
    const unresolved = [...new Set(this.unresolved)];
    const unknown = unknownValues(values, unresolved);
    return {
      values,
      secrets,
      unknown,
      unresolved,
      isIncomplete,
      lacks: this.lacks(unresolved, absent, unknown),
    };
  }

  private lacks(unresolved: string[], absent: string[], unknown: FieldPath[]): Release["lacks"] {
    if (unresolved.length > 0)
      return { reason: "variable", message: `its chart needs a value for ${series(unresolved, "and")}` };
    if (absent.length > 0)
      return { reason: "cluster", message: `its chart needs the values of ${series([...new Set(absent)], "and")}` };
    if (unknown.length > 0) return { reason: "cluster", message: "its chart needs values that are encrypted" };
    const { isPartial } = this.release.chain;
    return isPartial
      ? { reason: "cluster", message: "its chart may need the patches of a build that failed" }
      : undefined;
  }
}
