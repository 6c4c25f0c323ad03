import { isRecord } from "../../base/json.js";
import { member } from "../../base/path.js";
import { series } from "../../base/text.js";
import type { RenderedSchema } from "../../schema/types.js";
import type { Mistake, Spot } from "./spot.js";
import { code } from "./wording.js";

const condition = ({ path }: Spot, message: string): Mistake => ({ path, code: "condition", message });

/** The fields that a branch asks for. */
function fieldsOf({ required = [], allOf = [], anyOf = [] }: RenderedSchema): string[] {
  return [...new Set([...required, ...[...allOf, ...anyOf].flatMap(fieldsOf)])];
}

const namesOf = (branch: RenderedSchema): string => fieldsOf(branch).map(code).join(" with ");

/**
 * One sentence for a value that fits none of an anyOf's or oneOf's branches. `failures` holds each branch's
 * mistakes: those of the branch that the author plainly meant are told, and never those of all.
 */
export function noBranchFits(
  spot: Spot,
  branches: readonly RenderedSchema[],
  failures: readonly Mistake[][],
): Mistake[] {
  const isOfOtherType = (mistakes: Mistake[]): boolean =>
    mistakes.some((each) => each.code === "wrong-type" && each.path.length === spot.path.length);
  const sameType = failures.filter((mistakes) => !isOfOtherType(mistakes));
  if (sameType.length === 1) return sameType[0] as Mistake[];

  const { value } = spot;
  if (isRecord(value) && branches.every((branch) => fieldsOf(branch).length > 0)) {
    const begun = failures.filter((_, position) =>
      fieldsOf(branches[position] as RenderedSchema).some((name) => (member(value, name) ?? null) !== null),
    );
    if (begun.length === 1 && begun[0]?.every((each) => each.code !== "condition")) return begun[0];
    const choice = series([...new Set(branches.map(namesOf))], "or");
    return [condition(spot, begun.length === 0 ? `needs ${choice}` : `must have exactly one of ${choice}`)];
  }
  return [eitherOf(spot, sameType.length > 0 ? sameType : failures)];
}

/** "must be an integer or a percentage", where each branch has just one such sentence for the same value. */
function eitherOf(spot: Spot, failures: readonly Mistake[][]): Mistake {
  const mistakes = failures.flat();
  const [first] = mistakes;
  const phrases = mistakes.map(({ wanted }) => wanted);
  const isOneValue = mistakes.length === failures.length && new Set(mistakes.map(({ path }) => `${path}`)).size === 1;
  if (first && isOneValue && mistakes.every(({ message }) => message === first.message)) return first;
  if (first && isOneValue && phrases.length <= 3 && phrases.every((phrase) => phrase !== undefined)) {
    const wanted = [...new Set(phrases)].join(", or ");
    const expected = first.expected && mistakes.flatMap((each) => each.expected ?? []);
    return { path: first.path, code: first.code, message: `must be ${wanted}`, wanted, expected };
  }
  const { title } = spot.schema;
  return condition(spot, title ? `must be ${title}` : "fits none of the forms that its schema allows");
}

export function severalBranchesFit(spot: Spot, fitting: readonly RenderedSchema[]): Mistake {
  const names = [...new Set(fitting.map(namesOf))];
  return names.length > 1 && !names.includes("")
    ? condition(spot, `may have only one of ${series(names, "and")}`)
    : condition(spot, "fits more than one of the forms that its schema offers as alternatives");
}

/** For a value that matches its schema's `not`. */
export function forbidden(spot: Spot, not: RenderedSchema): Mistake {
  const { value } = spot;
  if (value === null) return { path: spot.path, code: "wrong-type", message: "must not be null" };
  const present = isRecord(value) ? fieldsOf(not).filter((name) => Object.hasOwn(value, name)) : [];
  if (present.length === 0) return condition(spot, "is not allowed here");
  return condition(spot, `must not have ${present.map(code).join(not.anyOf ? " or " : " together with ")}`);
}
