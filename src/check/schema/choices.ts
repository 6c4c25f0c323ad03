import { isRecord } from "../../base/json.js";
import { member } from "../../base/path.js";
import { series } from "../../base/text.js";
import type { RenderedSchema } from "../../schema/types.js";
import type { Mistake, Place } from "./place.js";
import { code } from "./wording.js";

const condition = ({ path }: Place, message: string): Mistake => ({ path, code: "condition", message });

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
  place: Place,
  branches: readonly RenderedSchema[],
  failures: readonly Mistake[][],
): Mistake[] {
  const isOfOtherType = (mistakes: Mistake[]): boolean =>
    mistakes.some((each) => each.code === "wrong-type" && each.path.length === place.path.length);
  const sameType = failures.filter((mistakes) => !isOfOtherType(mistakes));
  if (sameType.length === 1) return sameType[0] as Mistake[];

  const { value } = place;
  if (isRecord(value) && branches.every((branch) => fieldsOf(branch).length > 0)) {
    const begun = failures.filter((_, position) =>
      fieldsOf(branches[position] as RenderedSchema).some((name) => (member(value, name) ?? null) !== null),
    );
    if (begun.length === 1 && begun[0]?.every((each) => each.code !== "condition")) return begun[0];
    const choice = series([...new Set(branches.map(namesOf))], "or");
    return [condition(place, begun.length === 0 ? `needs ${choice}` : `must have exactly one of ${choice}`)];
  }
  return [eitherOf(place, sameType.length > 0 ? sameType : failures)];
}

/** "must be an integer or a percentage", where each branch has just one such sentence for the same value. */
function eitherOf(place: Place, failures: readonly Mistake[][]): Mistake {
  const mistakes = failures.flat();
  const [first] = mistakes;
  const phrases = mistakes.map(({ message }) => /^must be (.*?)(, not .*|; did you mean .*)?$/.exec(message)?.[1]);
  const isOneValue = mistakes.length === failures.length && new Set(mistakes.map(({ path }) => `${path}`)).size === 1;
  if (first && isOneValue && mistakes.every(({ message }) => message === first.message)) return first;
  if (first && isOneValue && phrases.length <= 3 && phrases.every((phrase) => phrase !== undefined)) {
    return { path: first.path, code: first.code, message: `must be ${[...new Set(phrases)].join(", or ")}` };
  }
  const { title } = place.schema;
  return condition(place, title ? `must be ${title}` : "fits none of the forms that its schema allows");
}

export function severalBranchesFit(place: Place, fitting: readonly RenderedSchema[]): Mistake {
  const names = [...new Set(fitting.map(namesOf))];
  return names.length > 1 && !names.includes("")
    ? condition(place, `may have only one of ${series(names, "and")}`)
    : condition(place, "fits more than one of the forms that its schema offers as alternatives");
}

/** For a value that matches its schema's `not`. */
export function forbidden(place: Place, not: RenderedSchema): Mistake {
  const { value } = place;
  if (value === null) return { path: place.path, code: "wrong-type", message: "must not be null" };
  const present = isRecord(value) ? fieldsOf(not).filter((name) => Object.hasOwn(value, name)) : [];
  if (present.length === 0) return condition(place, "is not allowed here");
  return condition(place, `must not have ${present.map(code).join(not.anyOf ? " or " : " together with ")}`);
}
