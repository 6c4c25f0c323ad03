import { remembered } from "../../base/sharing.js";
import { CHECKS } from "../../facts/checks.js";
import { Field } from "../../facts/field.js";
import { describeProspect } from "../../facts/gates/index.js";
import { Matcher } from "../../schema/matcher.js";
import type { RenderedSchema } from "../../schema/types.js";
import { reporter } from "../named/run.js";
import type { Problem } from "../problem.js";
import { findMistakes } from "../schema/check.js";
import { quote } from "../schema/wording.js";
import { type Gated, saysNothing } from "./gated-values.js";

type Fault = Pick<Problem, "path" | "message">;

/** The values of a manifest that only a server with their gate on takes. */
export function refusals(manifest: unknown, gated: readonly Gated[], minor: string): Problem[] {
  return gated.flatMap((each) => {
    const { gate } = each;
    if (gate.effect !== "refused") return [];
    const faults = gate.rule ? breaches(gate.rule, manifest, each) : refusedValues(each);
    return faults.map(({ path, message }): Problem => {
      const reason = `${message}: the gate that allows it is off by default in ${minor}`;
      const prospect = describeProspect(gate);
      return { path, code: "off-by-default", message: prospect ? `${reason}, and ${prospect}` : reason };
    });
  });
}

function refusedValues({ gate: { values }, path, value }: Gated): Fault[] {
  if (!values) return saysNothing(value) ? [] : [{ path, message: "cannot be set" }];
  const faultAt = (path: Fault["path"], given: unknown): Fault[] =>
    values.includes(given) ? [{ path, message: `cannot be ${quote(given)}` }] : [];
  if (!Array.isArray(value)) return faultAt(path, value);
  return value.flatMap((item, position) => faultAt([...path, position], item));
}

const matcherOf = remembered((rule: RenderedSchema) => new Matcher(rule));

function breaches(rule: RenderedSchema, manifest: unknown, { path, value }: Gated): Fault[] {
  const mistakes = findMistakes(matcherOf(rule), value);
  const faults = mistakes.map((mistake): Problem => ({ ...mistake, path: [...path, ...mistake.path] }));
  for (const name of rule["x-kubeschemas-checks"] ?? []) {
    const check = CHECKS.get(name);
    if (check && "run" in check) check.run(new Field(manifest).at(path), reporter(check, faults));
  }
  return faults;
}
