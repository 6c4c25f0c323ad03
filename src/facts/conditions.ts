import type { Schema } from "../schema/types.js";

// Rules that relate the fields of one object. A field is named "probe" if it holds an object, a number or a flag,
// "host:text" if a string and "ports:list" if a list, since the server takes "" and [] for omitted, as it does null.

const nameOf = (field: string): string => field.replace(/:.*/, "");

function unsetValue(field: string): Schema {
  if (field.endsWith(":text")) return { maxLength: 0 };
  return field.endsWith(":list") ? { maxItems: 0 } : { type: "null" };
}

function setValue(field: string): Schema {
  if (field.endsWith(":text")) return { type: "string", minLength: 1 };
  return field.endsWith(":list") ? { type: "array", minItems: 1 } : { type: ["object", "string", "number", "boolean"] };
}

const byName = (fields: readonly string[], value: (field: string) => Schema): Record<string, Schema> =>
  Object.fromEntries(fields.map((field) => [nameOf(field), value(field)]));

function listed(fields: readonly string[]): string {
  const names = fields.map(nameOf);
  return `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
}

export const has = (...fields: string[]): Schema => ({
  required: fields.map(nameOf),
  properties: byName(fields, setValue),
});

export function lacks(...fields: string[]): Schema {
  // kubeconform loads a file in time that grows with the square of its subschemas, and a pattern needs only one.
  const fitsPattern = fields.length > 1 && fields.every((field) => field === nameOf(field));
  return fitsPattern
    ? { patternProperties: { [`(^(${fields.join("|")})$)`]: { type: "null" } } }
    : { properties: byName(fields, unsetValue) };
}

/** The field is there, with one of these values. */
export const is = (field: string, ...values: unknown[]): Schema => ({
  required: [field],
  properties: { [field]: { enum: values } },
});

/** The field has one of these values, or is left to a default that is one of them. */
export const defaultsTo = (field: string, ...values: unknown[]): Schema => ({
  properties: { [field]: { enum: [...values, "", null] } },
});

/** `schema` holds for the value at `path`, if there is one. */
export function within(path: string, schema: Schema): Schema {
  return path.split(".").reduceRight((inner, field) => ({ properties: { [field]: inner } }), schema);
}

/** There is an object or list at `path`, and `schema` holds for it. */
export function having(path: string, schema: Schema): Schema {
  const [field = "", ...rest] = path.split(".");
  const inner = rest.length > 0 ? having(rest.join("."), schema) : schema;
  return { required: [field], properties: { [field]: { type: ["object", "array"], ...inner } } };
}

/** `message` is what `validate` says when the rule is broken. Without one it reports the keyword that failed. */
export function when(condition: Schema, then: Schema, message?: string): Schema {
  return {
    allOf: [{ ...(message && { "x-kubeschemas-message": message }), if: { type: "object", ...condition }, then }],
  };
}

/** `schema` holds whatever the value, and `message` says why. It adds to a place's keywords and replaces none. */
export const always = (schema: Schema, message: string): Schema => ({
  allOf: [{ "x-kubeschemas-message": message, ...schema }],
});

/** A field that the type has, but that may not be set in this place. `reason` follows "is forbidden". */
export const forbidden = (reason: string): Schema => always({ type: "null" }, `is forbidden ${reason}`);

/** No part of a string matches `pattern`. RE2 has no lookahead, so a grammar cannot say this itself. */
export const unlike = (pattern: string, message: string): Schema =>
  always({ not: { type: "string", title: message, pattern: `(${pattern})` } }, message);

/** A list with an item that is one of these values. */
export const includes = (...values: unknown[]): Schema => ({ type: "array", contains: { enum: values } });

/** A list with an object for which `schema` holds. */
export const some = (schema: Schema): Schema => ({ type: "array", contains: { type: "object", ...schema } });

/** A list that has `value` has nothing else. */
export const alone = (value: string): Schema =>
  when(includes(value), { items: { enum: [value] } }, `cannot have other items beside ${value}`);

/** A list does not have both values. */
export const notBoth = (first: string, second: string): Schema =>
  when(includes(first), { items: { not: { enum: [second] } } }, `cannot have both ${first} and ${second}`);

/** `schema` holds for each value of a map whose key matches `pattern`. */
export const valuesAt = (pattern: string, schema: Schema): Schema => ({
  allOf: [{ patternProperties: { [`(${pattern})`]: schema } }],
});

export function atLeastOne(...fields: string[]): Schema {
  // No field has this name. Validators print it as the missing property, which reads better than a failed anyOf.
  const none = when(lacks(...fields), { required: [`one of ${listed(fields)}`] }, `needs one of ${listed(fields)}`);
  return { ...none, minProperties: 1 };
}

/** Any two fields differ in some bit of their positions, so one rule for each bit covers every pair. */
export function atMostOne(...fields: string[]): Schema {
  const splits: Schema[] = [];
  for (let bit = 1; bit < fields.length; bit *= 2) {
    const [low, high] = [0, bit].map((side) => lacks(...fields.filter((_, position) => (position & bit) === side)));
    splits.push({ if: low, else: high });
  }
  const message = fields.length > 6 ? "may have only one source" : `may have only one of ${listed(fields)}`;
  return { allOf: [{ "x-kubeschemas-message": message, ...(splits.length === 1 ? splits[0] : { allOf: splits }) }] };
}

export const exactlyOne = (...fields: string[]): Schema[] => [atLeastOne(...fields), atMostOne(...fields)];

/** `atMostOne` for an object that has no other fields, in far fewer subschemas. It lets two pass beside a null. */
export function atMostOneMember(...fields: string[]): Schema {
  const allAreSet: Schema = { propertyNames: { enum: fields }, additionalProperties: { type: "object" } };
  return when(allAreSet, { maxProperties: 1 }, `may have only one of ${listed(fields)}`);
}

export const exactlyOneMember = (...fields: string[]): Schema[] => [atLeastOne(...fields), atMostOneMember(...fields)];

/** `field` says which member is given: for each of its values, the member that the value needs. */
export function union(field: string, members: Record<string, string>): Schema[] {
  return Object.entries(members).map(([value, member]) =>
    when(is(field, value), has(member), `${field} ${value} needs ${nameOf(member)}`),
  );
}

/** The other half of a `union`: a member is given only with the value that needs it. */
export function onlyWith(field: string, members: Record<string, string>): Schema[] {
  return Object.entries(members).map(([value, member]) =>
    when(has(member), is(field, value), `${nameOf(member)} needs ${field} ${value}`),
  );
}
