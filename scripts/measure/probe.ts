// Asks a server, field by field, what it enforces. It lists every fault of an object, so an edit that adds no new
// fault is harmless even where the object around it is not valid.
import pLimit from "p-limit";
import { typeKeys } from "../../src/facts/places.js";
import type { ApiSurface, Schema } from "../../src/schema/types.js";
import { resolve } from "../../src/schema/walk.js";
import { type Caller, judge } from "../agreement/judge.js";
import { type Path, smallValue, valueAt, withValue } from "../agreement/values.js";
import { type Context, type Contexts, spread } from "./contexts.js";
import type { Findings } from "./record.js";

const BOGUS = "NoSuchValue";

/** A field of one type, and how to learn what the server says of a value in it. */
interface Field {
  place: string;
  schema: Schema;
  contexts: Context[];
  causes(context: Context, value: unknown): Promise<string[] | undefined>;
  current(context: Context): unknown;
}

/** `knownEnums` are the places that have an enum in any release: older servers enforce many that they do not declare. */
export async function probe(
  server: Caller,
  declared: ApiSurface,
  contexts: Contexts,
  knownEnums: ReadonlyMap<string, string[]>,
): Promise<Findings> {
  const findings: Required<Pick<Findings, "enforcedEnums" | "mayBeOmitted" | "mayNotBeEmpty">> = {
    enforcedEnums: new Map(),
    mayBeOmitted: new Map(),
    mayNotBeEmpty: new Map(),
  };
  const inDeclared = (schema: Schema): Schema => resolve(schema, declared.definitions);

  await pLimit(4).map(contexts, async ([name, all]) => {
    const { properties = {}, required = [] } = declared.definitions.get(name) ?? {};
    for (const [key, schema] of Object.entries(properties)) {
      const pathIn = (context: Context): Path => [...context.path, key];
      const field: Field = {
        place: `${typeKeys(name)?.[1]}.${key}`,
        schema: inDeclared(schema),
        contexts: spread(all),
        current: (context) => valueAt(context.manifest, pathIn(context)) ?? smallValue(schema, inDeclared),
        async causes(context, value) {
          const { verdict, causes } = await judge(
            server,
            context.resource,
            withValue(context.manifest, pathIn(context), value),
          );
          return verdict === "unknown" ? undefined : causes;
        },
      };
      const isRequired = required.includes(key) && !(await isHarmless(field, undefined));
      if (required.includes(key) && !isRequired) findings.mayBeOmitted.set(field.place, undefined);
      const empty = emptyValue(field.schema);
      if (isRequired && empty !== undefined && !(await isHarmless(field, empty)))
        findings.mayNotBeEmpty.set(field.place, undefined);

      const place = field.place + (schema.items ? "[]" : "");
      const known = knownEnums.get(place.replace(/\/\w+/, ""));
      const values =
        known &&
        (await enforcedValues(field, (schema.items ?? schema).enum as string[] | undefined, known, isRequired));
      if (values) findings.enforcedEnums.set(place, values);
    }
  });
  return findings;
}

function emptyValue({ type, format, additionalProperties }: Schema): unknown {
  if (type === "array") return [];
  if (type === "string") return format === undefined ? "" : undefined;
  return typeof additionalProperties === "object" ? {} : undefined;
}

/** Whether, in some context, the server finds no fault with `value` that it does not find with `instead`. */
async function isHarmless(field: Field, value: unknown, instead = field.current): Promise<boolean> {
  for (const context of field.contexts) {
    const [before, after] = [await field.causes(context, instead(context)), await field.causes(context, value)];
    if (before && after?.every((cause) => before.includes(cause))) return true;
  }
  return false;
}

/** Undefined if the server takes any word. */
async function enforcedValues(
  field: Field,
  declared: string[] | undefined,
  known: string[],
  isRequired: boolean,
): Promise<string[] | undefined> {
  const isList = field.schema.type === "array";
  const wrap = (word: string): unknown => (isList ? [word] : word);
  const complaints: string[] = [];
  for (const context of field.contexts) {
    const [before, after] = [
      await field.causes(context, field.current(context)),
      await field.causes(context, wrap(BOGUS)),
    ];
    complaints.push(
      ...(after ?? []).filter((cause) => !before?.includes(cause) && /NoSuchValue|Unsupported value/.test(cause)),
    );
  }
  if (complaints.length === 0) return undefined;

  const supported = complaints.flatMap((cause) =>
    [...(cause.split("supported values:")[1] ?? "").matchAll(/"([^"]*)"/g)].map((match) => match[1] ?? ""),
  );
  const values = new Set([...(declared ?? []), ...supported]);
  // A message may leave out a value that the server takes, so the values of other releases are tried too.
  for (const word of known.filter((each) => each !== "" && !values.has(each))) {
    const refusals = await Promise.all(field.contexts.map((context) => field.causes(context, wrap(word))));
    // A known word may still clash with the sample, which the server says in other terms than of an unknown one.
    const callsItUnknown = (cause: string): boolean =>
      /Unsupported value/.test(cause) || complaints.includes(cause.replaceAll(`"${word}"`, `"${BOGUS}"`));
    if (refusals.some((causes) => causes && !causes.some(callsItUnknown))) values.add(word);
  }
  const takesEmpty = isList
    ? await isHarmless(field, [""])
    : await isHarmless(field, "", isRequired ? field.current : () => undefined);
  if (takesEmpty) values.add("");
  return [...values].sort();
}
