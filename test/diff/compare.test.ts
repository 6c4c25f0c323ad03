import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareCollections } from "../../src/diff/compare.js";
import { markdownReport, textReport } from "../../src/diff/reports.js";

const text = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, additionalProperties: false, ...more });
const list = (items) => ({ type: "array", items });
const map = (additionalProperties) => ({ type: "object", additionalProperties });
const choice = (...values) => ({ type: "string", enum: values });

/** Definitions whose name starts with "Kind" are kinds. */
function compare(before, after, type = "release") {
  const sides = { a: before, b: after };
  const kindsOf = (name) =>
    Object.keys(sides[name])
      .filter((kind) => kind.startsWith("Kind"))
      .map((kind) => ({ apiVersion: "x.io/v1", kind, definition: kind }));
  return compareCollections(
    { name: "a", contentDigest: "a" },
    { name: "b", contentDigest: "b" },
    {
      index: async (name) => ({
        name,
        type,
        kinds: kindsOf(name),
        outline: { sha256: name },
        definitions: { strict: { sha256: name } },
      }),
      file: async ({ sha256: name }) => ({ kinds: kindsOf(name), definitions: sides[name] }),
    },
  );
}

const brief = ({ changes }) =>
  changes.map((each) => `${each.breaking ? "!" : ""}${each.change} ${each.field ?? each.kind}`);
const oneField = async (was, is, type) =>
  brief(await compare({ Kind: object({ f: was }) }, { Kind: object({ f: is }) }, type));

describe("a field of a release", () => {
  it.each([
    ["another type", text, { type: "integer" }, ["!field-retyped Kind.f"]],
    ["a wider type", { type: "integer" }, { type: ["string", "integer"] }, ["field-retyped Kind.f"]],
    [
      "fewer bits",
      { type: "integer", format: "int64" },
      { type: "integer", format: "int32" },
      ["!field-retyped Kind.f"],
    ],
    ["other items", list(text), list(object({ a: text })), ["!field-retyped Kind.f[]"]],
    ["a map that became an object", map(text), object({ a: text }), ["!field-retyped Kind.f"]],
    ["a change in a map's values", map(object({ a: text })), map(object({})), ["!field-removed Kind.f.*.a"]],
    ["other values", choice("A", "B"), choice("C", "A"), ["!enum-removed Kind.f", "enum-added Kind.f"]],
    ["values in another order", choice("A", "B"), choice("B", "A"), []],
    ["an enum that only one side knows", text, choice("A"), []],
    ["the empty value", choice("A"), choice("A", "", null), []],
    ["a format that only one side gives", text, { type: "string", format: "byte" }, []],
    ["a map that one side does not describe", { type: "object" }, map(text), []],
    ["a new optional field", object({}), object({ a: text }), ["field-added Kind.f.a"]],
    ["a new required field", object({}), object({ a: text }, { required: ["a"] }), ["!field-required Kind.f.a"]],
    [
      "a field named like a member of Object",
      object({}),
      object({ constructor: text }),
      ["field-added Kind.f.constructor"],
    ],
  ])("with %s", async (_, was, is, expected) => {
    expect(await oneField(was, is, "release")).toEqual(expected);
  });
});

describe("a field of a CRD", () => {
  const cel = (rule, message) => ({ ...text, "x-kubernetes-validations": [{ rule, message }] });
  const [tighter, looser] = [["!rule-changed Kind.f"], ["rule-changed Kind.f"]];
  const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const defaulted = { a: { ...text, default: "" } };
  it.each([
    ["a new enum", text, choice("A"), tighter],
    ["an enum dropped", choice("A"), text, looser],
    [
      "an enum that became limits which its values meet",
      choice("HTTP", "GRPC"),
      { ...text, pattern: "^[A-Z]+$", minLength: 1, maxLength: 9 },
      [...looser, ...looser, ...looser, ...looser],
    ],
    [
      "an enum that became a pattern which a value fails",
      choice("A", "b"),
      { ...text, pattern: "^[A-Z]$" },
      [...tighter, ...looser],
    ],
    ["a limit on a list of an enum", list(choice("A")), { ...list(choice("A")), maxItems: 3 }, tighter],
    ["a lower limit", { ...text, maxLength: 9 }, { ...text, maxLength: 5 }, tighter],
    ["a higher limit", { ...text, maxLength: 5 }, { ...text, maxLength: 9 }, looser],
    ["a new CEL rule", text, cel("self != ''"), tighter],
    ["a reworded CEL message", cel("self != ''", "old"), cel("self  !=\n''", "new"), []],
    ["its first field", { type: "object" }, object({ a: text }), ["field-added Kind.f.a"]],
    ["its last field gone", object({ a: text }), { type: "object" }, ["!field-removed Kind.f.a"]],
    ["a field gone but kept", { ...open, properties: { a: text } }, open, ["field-removed Kind.f.a"]],
    ["unknown fields no longer kept", open, { type: "object" }, tighter],
    ["a type where any went", {}, text, ["!field-retyped Kind.f"]],
    ["a required field that has a default", object(defaulted), object(defaulted, { required: ["a"] }), []],
  ])("with %s", async (_, was, is, expected) => {
    expect(await oneField(was, is, "crds")).toEqual(expected);
  });

  it("is told once, with its places, where its type is copied", async () => {
    const kind = (inner) => ({ Kind: object({ a: object(inner), b: object(inner) }) });
    const difference = await compare(kind({ x: text, y: text }), kind({ x: text }), "crds");
    expect(textReport(difference).at(-1)).toBe("    Kind.a.y (in x.io/v1 Kind; also at Kind.b.y)");
  });
});

describe("types", () => {
  it("are told once, with each kind that uses them", async () => {
    const kinds = { KindA: object({ spec: { $ref: "Spec" } }), KindB: object({ all: list({ $ref: "Spec" }) }) };
    const { changes } = await compare({ ...kinds, Spec: object({ old: text }) }, { ...kinds, Spec: object({}) });
    expect(changes).toMatchObject([
      {
        field: "Spec.old",
        places: [
          { kind: "KindA", path: "spec.old" },
          { kind: "KindB", path: "all[].old" },
        ],
      },
    ]);
  });

  it("may be renamed or written in place", async () => {
    const before = { Kind: object({ a: { $ref: "Old" }, b: { $ref: "Old" } }), Old: object({ x: text }) };
    const after = { Kind: object({ a: { $ref: "New" }, b: object({ x: text }) }), New: object({ x: text }) };
    expect(brief(await compare(before, after))).toEqual([]);
  });

  it("may contain themselves", async () => {
    const side = (more) => ({
      Kind: object({ tree: { $ref: "Tree" }, nest: { $ref: "Nest" } }),
      Tree: object({ children: list({ $ref: "Tree" }), ...more }),
      Nest: list({ $ref: "Nest" }),
    });
    expect(brief(await compare(side({}), side({ more: { $ref: "Nest" } })))).toEqual(["field-added Tree.more"]);
  });

  it("lose one way just the fields that they gain the other way", async () => {
    const { schema } = fc.letrec((tie) => ({
      schema: fc
        .dictionary(fc.constantFrom("a", "b", "c"), tie("value"), { maxKeys: 3 })
        .map((fields) => object(fields)),
      value: fc.oneof({ maxDepth: 3 }, fc.constant(text), tie("schema"), tie("schema").map(list)),
    }));
    const paths = ({ changes }, sort) =>
      changes.flatMap((each) => (each.change === sort ? each.places.map(({ path }) => path) : [])).sort();
    const property = fc.asyncProperty(schema, schema, async (one, other) => {
      const [there, back] = [
        await compare({ Kind: one }, { Kind: other }),
        await compare({ Kind: other }, { Kind: one }),
      ];
      expect(paths(there, "field-removed")).toEqual(paths(back, "field-added"));
      expect((await compare({ Kind: one }, { Kind: structuredClone(one) })).changes).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it("puts breaking changes first, and a list with its kind", async () => {
  const before = { KindGone: object({}), KindGoneList: object({}), KindKept: object({ z: text }) };
  const after = { KindAdded: object({}), KindKept: object({ a: text }) };
  expect(brief(await compare(before, after))).toEqual([
    "!kind-removed KindGone",
    "!field-removed KindKept.z",
    "kind-added KindAdded",
    "field-added KindKept.a",
  ]);
});

it("keeps a spec's words out of Markdown's markup", async () => {
  const difference = await compare({ Kind: object({ "`<b>\n# x": text }) }, { Kind: object({}) });
  expect(markdownReport(difference).at(-1)).toBe("- `` Kind.`<b> # x `` (in x.io/v1 Kind)");
});
