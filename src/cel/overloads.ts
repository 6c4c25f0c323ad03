import { CompileError } from "./differences/syntax.js";
import { SIGNATURES, type Signature } from "./signatures.js";
import { commonType, DYN, showType, type Type, UNKNOWN } from "./types.js";

/** A function or a method that is not known, or not for these types. Some expressions have more than a CRD's rules. */
export class NoSuchOverload extends CompileError {}

type Bindings = Map<string, Type>;

const isVariable = ({ name }: Type): boolean => name.length === 1;

/** Whether an argument fits a parameter, given what A and B stand for so far. */
function fits(given: Type, parameter: Type, bindings: Bindings): boolean {
  if (isVariable(parameter)) {
    const common = commonType(bindings.get(parameter.name) ?? UNKNOWN, given);
    if (common) bindings.set(parameter.name, common);
    return common !== undefined;
  }
  if (given.name === "dyn") return parameter.parameters.every((each) => fits(DYN, each, bindings));
  if (given.name !== parameter.name) return commonType(given, parameter) !== undefined;
  return parameter.parameters.every((each, at) => fits(given.parameters[at] as Type, each, bindings));
}

function substituted(type: Type, bindings: Bindings): Type {
  if (isVariable(type)) return bindings.get(type.name) ?? UNKNOWN;
  return { ...type, parameters: type.parameters.map((each) => substituted(each, bindings)) };
}

function resultOf({ parameters, result }: Signature, given: readonly Type[]): Type | undefined {
  const bindings: Bindings = new Map();
  const isMatch =
    parameters.length === given.length && parameters.every((each, at) => fits(given[at] as Type, each, bindings));
  return isMatch ? substituted(result, bindings) : undefined;
}

/** The type of a call, and the first minor release that has the function in this form. A method's target is `given[0]`. */
export function resolveCall(name: string, isMethod: boolean, given: readonly Type[]): { type: Type; since: number } {
  const matches = (SIGNATURES.get(name) ?? []).flatMap((signature) => {
    const type = signature.isMethod === isMethod && resultOf(signature, given);
    return type ? [{ type, since: signature.since }] : [];
  });
  const [first] = matches;
  if (!first) throw mismatch(name, isMethod, given);
  const isUnanimous = matches.every(({ type }) => showType(type) === showType(first.type));
  return { type: isUnanimous ? first.type : DYN, since: first.since };
}

/** `==` for `_==_`, and `size()` for `size`. */
export const showFunction = (name: string): string => (/^[a-z]/i.test(name) ? `${name}()` : name.replace(/[_@]/g, ""));

function mismatch(name: string, isMethod: boolean, given: readonly Type[]): CompileError {
  const shown = given.map(showType);
  if (isMethod) return new NoSuchOverload(`there is no \`${shown[0]}.${name}(${shown.slice(1).join(", ")})\``);
  if (/^[a-z]/i.test(name)) return new NoSuchOverload(`there is no \`${name}(${shown.join(", ")})\``);
  const areObjects = given.length > 1 && given.slice(-2).every((type) => type.fields);
  return new CompileError(
    `\`${showFunction(name)}\` does not apply to ${areObjects ? "objects of two different fields" : shown.join(" and ")}`,
  );
}
