import { fieldOf, mapValueOf, type Props } from "../../facts/crd/props.js";

const STEP = /\.([^.[\]]+)|\['((?:\\.|[^'\\])*)'\]/gs;

/** The names in a path such as `.spec.ports` or `.labels['a.b']`. Undefined for any other syntax. */
export function stepsOf(path: string): string[] | undefined {
  const steps = [...path.matchAll(STEP)];
  if (steps.map(([text]) => text).join("") !== path) return undefined;
  return steps.map(([, plain, quoted = ""]) => plain ?? quoted.replace(/\\(['\\])/g, "$1"));
}

export function schemaAtPath(root: Props, steps: readonly string[]): Props | undefined {
  return steps.reduce<Props | undefined>(
    (schema, name) => schema && (schema.properties ? fieldOf(schema, name) : mapValueOf(schema)),
    root,
  );
}
