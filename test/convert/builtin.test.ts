import fc from "fast-check";
import traverse from "json-schema-traverse";
import { describe, expect, test } from "vitest";
import { restoreSpelling } from "../../src/schema/file-spelling.js";
import { compile } from "../support/ajv.js";
import { convert, ref, snapshotSpec, widget, widgetSpec } from "../support/specs.js";

const text = { type: "string" };
const verdicts = (schema, fields) => fields.map((each) => compile(schema)(widget(each)));

test("a file declares draft-07 and pins its apiVersion and kind", () => {
  const schema = convert(widgetSpec()).schema();
  expect(schema.$schema).toBe("http://json-schema.org/draft-07/schema#");
  expect(verdicts(schema, [{}, { kind: "widget" }, { apiVersion: "example.com/v2" }, { kind: undefined }])).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect(compile(schema)(null)).toBe(false);
});

test("only the strict variant refuses unknown fields", () => {
  const { schema } = convert(widgetSpec({ spec: ref("Spec") }, { Spec: { properties: { size: text } } }));
  const fields = [{ extra: 1 }, { spec: { extra: 1 } }, { spec: { size: 1 } }];
  expect(verdicts(schema(), fields)).toEqual([false, false, false]);
  expect(verdicts(schema(undefined, undefined, "standalone"), fields)).toEqual([true, true, false]);
});

test.each([
  [{ type: "object", additionalProperties: true }, undefined, undefined],
  [{ type: "object", additionalProperties: {} }, undefined, undefined],
  [{ type: "object" }, undefined, undefined],
  [{ properties: { a: text } }, false, undefined],
  [{ properties: { a: text }, "x-kubernetes-preserve-unknown-fields": true }, undefined, undefined],
  [{ type: "object", additionalProperties: text }, { type: ["string", "null"] }, { type: ["string", "null"] }],
  [
    { type: "object", additionalProperties: { additionalProperties: false } },
    { additionalProperties: false },
    undefined,
  ],
])("additionalProperties has one spelling: %j", (field, strict, standalone) => {
  const { schema } = convert(widgetSpec({ field }));
  expect(restoreSpelling(schema()).properties.field.additionalProperties).toEqual(strict);
  expect(restoreSpelling(schema(undefined, undefined, "standalone")).properties.field.additionalProperties).toEqual(
    standalone,
  );
});

test("null passes where omission does", () => {
  const Part = { required: ["id"], properties: { id: text } };
  const list = (items) => ({ type: "array", items });
  const spec = widgetSpec(
    { a: ref("Part"), b: ref("Part"), mode: { ...text, enum: ["On"] }, parts: list(ref("Part")), words: list(text) },
    { Part },
    { required: ["a"] },
  );
  const a = { id: "" };
  expect(
    verdicts(convert(spec).schema(), [
      { a, b: null, mode: null, words: [null] },
      { a: null },
      { a: { id: null } },
      { a, parts: [null] },
    ]),
  ).toEqual([true, false, false, false]);
});

test("types that decode themselves get their real shape", () => {
  const others = {
    "intstr.IntOrString": { type: "string", format: "int-or-string" },
    "resource.Quantity": text,
    "runtime.RawExtension": { required: ["Raw"], properties: { Raw: text } },
    "v1.CustomResourceSubresourceStatus": { type: "object" },
  };
  const [port, size, raw, empty] = Object.keys(others).map(ref);
  const schema = convert(widgetSpec({ port, size, raw, empty }, others)).schema();
  expect(
    verdicts(schema, [
      { port: 80, size: 0.5, raw: { any: [1] }, empty: {} },
      { port: "http", size: "1Gi" },
    ]),
  ).toEqual([true, true]);
  expect(verdicts(schema, [{ port: 1.5 }, { size: true }, { empty: { a: 1 } }])).toEqual([false, false, false]);
});

test("fields named like keywords are fields", () => {
  const names = [
    "properties",
    "additionalProperties",
    "$ref",
    "required",
    "default",
    "format",
    "nullable",
    "constructor",
    "__proto__",
  ];
  const { properties } = restoreSpelling(
    convert(widgetSpec(Object.fromEntries(names.map((name) => [name, text])))).schema(),
  );
  expect(Object.entries(properties).slice(2)).toEqual(names.map((name) => [name, { type: ["string", "null"] }]));
});

test("a reference stays only to break a cycle", () => {
  const Node = { properties: { leaf: ref("Leaf"), children: { type: "array", items: ref("Node") } } };
  const schema = convert(
    widgetSpec({ root: ref("Node") }, { Node, Leaf: { properties: { a: text } } }, { required: ["root"] }),
  ).schema();
  expect(Object.keys(schema.$defs)).toEqual(["Node"]);
  const roots = [{ children: [{ leaf: { a: "" } }] }, { children: [{ leaf: { b: "" } }] }, null];
  expect(
    verdicts(
      schema,
      roots.map((root) => ({ root })),
    ),
  ).toEqual([true, false, false]);
});

test("a spec that doubles at each level is refused before it is written out", () => {
  const levels = Array.from({ length: 60 }, (_, n) => [
    `T${n}`,
    { properties: n < 59 ? { a: ref(`T${n + 1}`), b: ref(`T${n + 1}`) } : { a: text } },
  ]);
  expect(() => convert(widgetSpec({ a: ref("T0") }, Object.fromEntries(levels)))).toThrow(
    /Widget inlines to more than the limit of 50 MB/,
  );
});

test("any description and extension comes out as it went in", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.string(), fc.jsonValue({ maxDepth: 2 }), (description, key, data) => {
      const given = JSON.parse(JSON.stringify({ description, [`x-${key}`]: [data] }));
      expect(convert(widgetSpec({ field: given })).schema().properties.field).toEqual(given);
    }),
    { seed: 1, numRuns: 100 },
  );
});

describe("the snapshot", () => {
  const { files, parse, schema } = convert(snapshotSpec());
  const deployment = (container) => ({
    apiVersion: "apps/v1",
    kind: "Deployment",
    spec: { selector: {}, template: { spec: { containers: [{ name: "a", ...container }] } } },
  });

  test("has no format, no open spelling and no needless reference", () => {
    for (const { kind, strict } of files.kinds) {
      const faults = [];
      traverse(parse(strict), (node) => {
        if (
          node.format ||
          node.nullable ||
          node.additionalProperties === true ||
          (node.$ref && !kind.kind.startsWith("CustomResourceDefinition"))
        )
          faults.push(node);
      });
      expect(faults).toEqual([]);
    }
  });

  test("a list's items need no apiVersion and kind", () => {
    expect(
      compile(schema("v1", "SecretList"))({
        apiVersion: "v1",
        kind: "SecretList",
        items: [{ metadata: { name: "a" } }],
      }),
    ).toBe(true);
  });

  test("all.json picks the kind", () => {
    const validate = compile(parse(files.all.strict));
    const manifests = [
      deployment({}),
      deployment({ imag: "a" }),
      deployment({ name: null }),
      { apiVersion: "v1", kind: "Deployment" },
    ];
    expect(manifests.map((manifest) => validate(manifest))).toEqual([true, false, false, false]);
  });

  test("_definitions.json has each type by its upstream name", () => {
    const validate = compile({ ...parse(files.definitions.strict), ...ref("io.k8s.api.core.v1.ResourceRequirements") });
    expect([{ limits: { cpu: 1 } }, { limit: {} }].map((value) => validate(value))).toEqual([true, false]);
  });
});
