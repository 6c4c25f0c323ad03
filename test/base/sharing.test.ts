import fc from "fast-check";
import { expect, test } from "vitest";
import { withPartsOf } from "../../src/base/sharing.js";

test("a value keeps its content, whatever it takes its parts from", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, "a"),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "0", "constructor"), tie("value"), { noNullPrototype: true }),
    ),
  }));
  const property = fc.property(value, value, (model, own) => void expect(withPartsOf(model, own)).toEqual(own));
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("what is equal at the same place is the model's own part", () => {
  const model = { metadata: { name: "a" }, spec: { ports: [{ port: 1 }, { port: 2 }] } };
  const changed = withPartsOf(model, { spec: { ports: [{ port: 1 }] }, metadata: { name: "a" } });
  expect(changed.metadata).toBe(model.metadata);
  expect(changed.spec.ports[0]).toBe(model.spec.ports[0]);
  expect(withPartsOf(model, structuredClone(model))).toBe(model);
});
