import Ajv from "ajv";
import fc from "fast-check";
import { expect, it } from "vitest";
import { checkSchema } from "../../src/check/schema/check.js";
import { KEYWORDS } from "../../src/schema/keywords.js";
import { linearPatterns, Matcher } from "../../src/schema/matcher.js";

// Small pools of names and numbers, so that random values meet what random schemas ask of them.
const name = fc.constantFrom("a", "b", "ab", "");
const count = fc.nat(3);
const number = fc.constantFrom(-1, 0, 1, 2, 2.5, 4);
const pattern = fc.constantFrom("^a", "b$", "^.$", "^$");
const types = fc.subarray(["object", "array", "string", "integer", "number", "boolean", "null"], { minLength: 1 });
const record = (values) => fc.dictionary(name, values, { maxKeys: 3, noNullPrototype: true });

function values(depth) {
  const scalar = fc.oneof(name, number, fc.constantFrom(null, true, false, "😀", "😀b"));
  if (depth === 0) return scalar;
  return fc.oneof(scalar, fc.array(values(depth - 1), { maxLength: 3 }), record(values(depth - 1)));
}

function schemas(depth, mayRefer = true) {
  const keywords = {
    type: types,
    enum: fc.uniqueArray(values(1), { minLength: 1, maxLength: 4, selector: (each) => JSON.stringify(each).length }),
    const: values(1),
    pattern,
    multipleOf: fc.constantFrom(2, 0.5),
    uniqueItems: fc.boolean(),
    required: fc.uniqueArray(fc.constantFrom("a", "b", "ab")),
  };
  for (const bound of ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]) keywords[bound] = number;
  for (const size of ["Length", "Items", "Properties"]) keywords[`min${size}`] = keywords[`max${size}`] = count;
  if (mayRefer) keywords.$ref = fc.constant("#/definitions/a~1b");
  if (depth > 0) {
    const inner = schemas(depth - 1, mayRefer);
    for (const one of ["items", "contains", "propertyNames", "not"]) keywords[one] = inner;
    for (const many of ["allOf", "anyOf", "oneOf"]) keywords[many] = fc.array(inner, { minLength: 1, maxLength: 3 });
    keywords.properties = keywords.dependencies = record(inner);
    keywords.patternProperties = fc.dictionary(pattern, inner, { maxKeys: 2, noNullPrototype: true });
    keywords.additionalProperties = fc.oneof(inner, fc.constant(false));
    keywords.if = fc.record({ if: inner, then: inner, else: inner }, { requiredKeys: ["if"] });
  }
  const parts = Object.entries(keywords).map(([keyword, argument]) =>
    keyword === "if" ? argument : fc.record({ [keyword]: argument }),
  );
  return fc.array(fc.oneof(...parts), { minLength: 1, maxLength: 3 }).map((some) => Object.assign({}, ...some));
}

it("agrees with Ajv, and explains exactly the values that it rejects", async () => {
  const patterns = await linearPatterns();
  const failed = new Set();
  const agrees = (top, shared, samples) => {
    const schema = { ...top, definitions: { "a/b": shared } };
    const ajv = new Ajv({ strict: false, validateSchema: false, meta: false, allErrors: true }).compile(schema);
    for (const matcher of [new Matcher(schema), new Matcher(schema, patterns)]) {
      for (const value of samples) {
        expect(matcher.accepts(schema, value)).toBe(ajv(value));
        expect(checkSchema(matcher, value).length === 0).toBe(ajv(value));
        for (const keyword of matcher.failedKeywords(schema, value)) failed.add(keyword);
      }
    }
  };
  const twice = values(1).map((item) => [item, structuredClone(item)]);
  const samples = fc.array(fc.oneof({ arbitrary: values(2), weight: 6 }, twice), { minLength: 20, maxLength: 20 });
  fc.assert(fc.property(schemas(2), schemas(1, false), samples, agrees), { seed: 6, numRuns: 400 });
  const names = Object.values(KEYWORDS).flatMap((keywords) => keywords.map(([name]) => name));
  expect(names.filter((keyword) => !failed.has(keyword) && !keyword.startsWith("x-"))).toEqual([]);
});

it.each([
  [{ multipleOf: 0.1 }, 0.3, true],
  [{ "x-kubeschemas-multiple-of": 0.1 }, 0.35, false],
  [{ maximum: 2 ** 53 }, 2n ** 53n + 1n, false],
  [{ multipleOf: 2 }, 2n ** 60n + 1n, false],
  [{ type: "integer", maximum: 2 ** 63 }, 2n ** 63n - 1n, true],
  [{ type: "integer", maximum: 2 ** 63 }, 2n ** 63n, false],
  [{ enum: [9007199254740993n] }, 9007199254740993n, true],
  [{ enum: [9007199254740993n] }, 9007199254740992n, false],
  [{ required: ["constructor"] }, {}, false],
  [{ properties: {}, additionalProperties: false }, { toString: 1 }, false],
])("follows the server where doubles and prototypes mislead: case %#", (schema, value, verdict) => {
  expect(new Matcher(schema).accepts(schema, value)).toBe(verdict);
});
