// Tells which of the written rules a manifest breaks, one by one, where a schema only tells that it breaks some.
import { isRecord } from "../../src/base/json.js";
import { isWarning } from "../../src/check/problem.js";
import { applyFacts } from "../../src/convert/builtin/apply-facts.js";
import { convertBuiltins } from "../../src/convert/builtin/convert.js";
import type { Check } from "../../src/facts/check.js";
import { CHECKS } from "../../src/facts/checks.js";
import { gatherFacts, type ReleaseFacts, writtenFacts } from "../../src/facts/index.js";
import type { Fact } from "../../src/facts/places.js";
import { isInRange, keywordsOf, onlyLoosens, type Rule } from "../../src/facts/rule.js";
import type { ApiSurface, Definitions, Schema } from "../../src/schema/types.js";
import { childSchema, modelResolver, type Path, valueAt, withValue } from "../agreement/values.js";
import { Examples, matches } from "./examples.js";
import { NO_DATA } from "./record.js";
import { runCheck } from "./run-check.js";

/** A rule, and the value that breaks it. */
export interface Breach {
  fact: Fact;
  path: Path;
  /** A dry run should accept the manifest: with a warning, unless the rule has a sequel. */
  isWarning: boolean;
}

/** A manifest, and the name of its kind's definition. */
export interface Typed {
  manifest: unknown;
  definition: string;
}

const MARKS = "x-kubeschemas-checks";
const REPAIRS = 4;

export const isCheck = ({ rule }: Fact): boolean => rule[MARKS] !== undefined;

export const sequelOf = ({ rule }: Fact): Check["sequel"] => CHECKS.get(rule[MARKS]?.[0] ?? "")?.sequel;

function isEmpty(value: unknown, { additionalProperties }: Schema): boolean {
  if (isRecord(value)) return isRecord(additionalProperties) && Object.keys(value).length === 0;
  return value === undefined || value === null || value === "" || (Array.isArray(value) && value.length === 0);
}

export class RuleBook {
  /** The written rules that tighten. */
  readonly facts: Fact[];
  /** The types with every rule, whether or not it holds. */
  readonly definitions: Definitions;
  readonly examples: Examples;
  /** The same types, with each rule's position in `facts` in place of its keywords. */
  private readonly marked: (use: Schema) => Schema;

  constructor(
    readonly spec: ApiSurface,
    minor: number,
  ) {
    const written = writtenFacts().filter(({ rule }) => isInRange(rule, minor));
    const only = (facts: Fact[]): ReleaseFacts => ({ ...gatherFacts(NO_DATA, minor), facts });
    this.facts = written.filter(({ rule }) => !onlyLoosens(rule));
    const { strict, declared } = convertBuiltins(spec, only(written));
    this.definitions = strict.definitions;
    this.examples = new Examples(modelResolver(strict.definitions));
    const marks = this.facts.map((fact, position) => ({ ...fact, rule: { [MARKS]: [String(position)] } }));
    const loosening = written.filter(({ rule }) => onlyLoosens(rule));
    this.marked = modelResolver(applyFacts(declared, only([...loosening, ...marks])).definitions);
  }

  typeAt(definition: string, path: Path): Schema {
    const { resolve } = this.examples;
    return path.reduce<Schema>((type, step) => resolve(childSchema(type, step) ?? {}), resolve({ $ref: definition }));
  }

  /** With `along`, only those on the way to that value, or within it. With `among`, only those rules. */
  breaches({ manifest, definition }: Typed, along: Path = [], among?: ReadonlySet<Fact>): Breach[] {
    const found: Breach[] = [];
    const visit = (value: unknown, use: Schema, path: Path): void => {
      const type = this.marked(use);
      for (const mark of type[MARKS] ?? []) {
        const fact = this.facts[Number(mark)] as Fact;
        if (among && !among.has(fact)) continue;
        if (this.breaks(fact.rule, value, type)) found.push({ fact, path, isWarning: false });
        const [problem] = (fact.rule[MARKS] ?? []).flatMap((name) => runCheck(name, manifest, path));
        if (problem) found.push({ fact, path, isWarning: isWarning(problem) || sequelOf(fact) !== undefined });
      }
      if (typeof value !== "object" || value === null) return;
      const all = Array.isArray(value) ? [...value.keys()] : Object.keys(type.properties ?? value);
      for (const step of path.length < along.length ? along.slice(path.length, path.length + 1) : all) {
        const child = childSchema(type, step);
        const member = (value as Record<string, unknown>)[step];
        if (child && (member !== undefined || this.isNeeded(child))) visit(member, child, [...path, step]);
      }
    };
    visit(manifest, { $ref: definition }, []);
    return found;
  }

  private isNeeded(use: Schema): boolean {
    return this.marked(use)[MARKS]?.some((mark) => this.facts[Number(mark)]?.rule.needed) ?? false;
  }

  private breaks(rule: Rule, value: unknown, type: Schema): boolean {
    if (rule.needed && isEmpty(value, type)) return true;
    // A null item is its type's zero value, which the edits also try as such.
    return value !== null && !matches(rule, value);
  }

  /** `typed`, changed so that it breaks as few rules as may be, but still `kept`. */
  repaired(typed: Typed, kept?: Fact): Typed {
    const others = (each: Typed): Breach[] | undefined => {
      const all = this.breaches(each).filter(({ fact, isWarning }) => fact === kept || !isWarning);
      return kept && !all.some(({ fact }) => fact === kept) ? undefined : all.filter(({ fact }) => fact !== kept);
    };
    let best = { typed, left: others(typed) ?? [] };
    for (let round = 0; round < REPAIRS && best.left.length > 0; round++) {
      const tries = best.left.slice(0, REPAIRS).flatMap((breach) => this.mends(best.typed, breach));
      const [better] = tries
        .flatMap((each) => [others(each)].flatMap((left) => (left ? { typed: each, left } : [])))
        .sort((a, b) => a.left.length - b.left.length);
      if (!better || better.left.length > best.left.length) break;
      best = better;
    }
    return best.typed;
  }

  /** The value made to keep the rule, or less any one field, which may be a rival of the field under test. */
  private mends(typed: Typed, breach: Breach): Typed[] {
    const value = valueAt(typed.manifest, breach.path);
    const { required = [] } = this.typeAt(typed.definition, breach.path);
    const optional = Object.keys(isRecord(value) ? value : {}).filter((field) => !required.includes(field));
    const lessOne = optional.map((field) => withValue(typed.manifest, [...breach.path, field], undefined));
    return [this.mended(typed, breach), ...lessOne.map((manifest) => ({ ...typed, manifest }))];
  }

  mended({ manifest, definition }: Typed, { fact, path }: Omit<Breach, "isWarning">): Typed {
    const type = this.typeAt(definition, path);
    const value = valueAt(manifest, path);
    const kept = this.examples.keeping(
      keywordsOf(fact.rule),
      fact.rule.needed && isEmpty(value, type) ? undefined : value,
      type,
    );
    return { definition, manifest: withValue(manifest, path, kept) };
  }
}
