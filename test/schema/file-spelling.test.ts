import { Ajv } from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fileSpelling, hiddenReference, restoreSpelling } from "../../src/schema/file-spelling.js";

const TYPES = ["object", "array", "string", "integer", "number", "boolean", "null"];
const VALUES = [{}, [], "a", -1, 0, 0.5, 1, 2, 2.5, 3, true, null];
const bound = fc.constantFrom(0, 1, 2.5);
const schemas = fc.record(
  {
    type: fc.subarray(TYPES, { minLength: 1 }),
    exclusiveMinimum: fc.constantFrom(-1, 0.5),
    exclusiveMaximum: bound,
    minimum: bound,
    not: fc.constant({ const: 2 }),
    anyOf: fc.constant([{ maximum: 2 }, { minimum: 3 }]),
  },
  { requiredKeys: [], noNullPrototype: true },
);

test("a file's spelling means the same, has nothing that flux-schema cannot decode, and reads back", () => {
  const ajv = new Ajv({ strict: false });
  const verdicts = (schema) => VALUES.map((value) => ajv.validate(schema, value));
  fc.assert(
    fc.property(schemas, (schema) => {
      const spelt = fileSpelling(schema);
      expect(verdicts(spelt)).toEqual(verdicts(schema));
      expect(JSON.stringify(spelt)).not.toMatch(/exclusive|"type":\["\w+","(?!null"\])/);
      expect(verdicts(restoreSpelling(structuredClone(spelt)))).toEqual(verdicts(schema));
    }),
    { seed: 12, numRuns: 150 },
  );
});

test.each([
  [{ type: ["string", "integer", "null"] }],
  [{ type: ["object", "array", "string", "number", "boolean"] }],
  [{ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 }],
])("%j reads back as it was", (schema) => {
  expect(restoreSpelling({ items: structuredClone(fileSpelling(schema)) })).toEqual({ items: schema });
});

test("a reference reads back", () => {
  const file = { items: hiddenReference("#/definitions/a"), $defs: { a: {} } };
  expect(restoreSpelling(file)).toEqual({ items: { $ref: "#/definitions/a" }, definitions: { a: {} } });
});
