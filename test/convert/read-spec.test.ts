import { describe, expect, test } from "vitest";
import { readSpec } from "../../src/index.js";
import { compile } from "../support/ajv.js";
import { convert, kindDefinition, ref, surfaceOf, swagger, widget, widgetSpec } from "../support/specs.js";

const typeMeta = { apiVersion: { type: "string" }, kind: { type: "string" } };
const created = (name) => ({ post: { parameters: [{ in: "body", schema: ref(name) }] } });
const listed = (name) => ({ get: { responses: { 200: { schema: ref(name) } } } });

describe("kinds", () => {
  test("come from the paths where the spec has no tags", () => {
    const names = [
      "v1.Job",
      "v1.JobList",
      "v1beta1.Job",
      "v1.Scale",
      "v1beta1.Eviction",
      "v2alpha1.CronJob",
      "unversioned.Status",
      "v1.DeleteOptions",
    ];
    const spec = swagger(Object.fromEntries(names.map((name) => [name, { properties: typeMeta }])), {
      "/apis/batch/v1/namespaces/{namespace}/jobs": { ...created("v1.Job"), ...listed("v1.JobList") },
      "/apis/batch/v1/watch/jobs": listed("v1beta1.Job"),
      "/apis/extensions/v1beta1/namespaces/{namespace}/jobs": created("v1beta1.Job"),
      "/apis/batch/v2alpha1/namespaces/{namespace}/cronjobs": created("v2alpha1.CronJob"),
      "/apis/batch/v2alpha1/namespaces/{namespace}/scheduledjobs": created("v2alpha1.CronJob"),
      "/api/v1/namespaces/{namespace}/replicationcontrollers/{name}/scale": listed("v1.Scale"),
      "/api/v1/namespaces/{namespace}/pods/{name}/eviction": created("v1beta1.Eviction"),
    });
    expect(convert(spec).kinds).toEqual([
      "autoscaling/v1 Scale",
      "batch/v1 Job",
      "batch/v1 JobList",
      "batch/v2alpha1 CronJob",
      "batch/v2alpha1 ScheduledJob",
      "extensions/v1beta1 Job",
      "policy/v1beta1 Eviction",
      "v1 DeleteOptions",
      "v1 Status",
    ]);
  });

  test("are read from the capitalised tags of 1.6", () => {
    const tags = [{ Group: "apps", Version: "v1beta1", Kind: "Deployment" }];
    expect(convert(swagger({ D: { properties: typeMeta, "x-kubernetes-group-version-kind": tags } })).kinds).toEqual([
      "apps/v1beta1 Deployment",
    ]);
  });

  test("that every group lists are written once", () => {
    const tags = ["", "apps", "batch"].map((group) => ({ group, version: "v1", kind: "WatchEvent" }));
    const { kinds, schema } = convert(
      swagger({ W: { properties: { type: { type: "string" } }, "x-kubernetes-group-version-kind": tags } }),
    );
    expect(kinds).toEqual(["v1 WatchEvent"]);
    expect(compile(schema("v1", "WatchEvent"))({ apiVersion: "v1", kind: "WatchEvent", type: "ADDED" })).toBe(true);
  });

  test("have the scope that their paths show", () => {
    const definitions = Object.fromEntries(
      ["Namespace", "Pod", "PodList"].map((kind) => [kind, kindDefinition("", "v1", kind)]),
    );
    const { kinds } = surfaceOf(
      swagger(definitions, {
        "/api/v1/namespaces/{name}": listed("Namespace"),
        "/api/v1/namespaces/{name}/status": listed("Namespace"),
        "/api/v1/namespaces/{namespace}/pods": { ...created("Pod"), ...listed("PodList") },
      }),
    );
    expect(kinds.map(({ scope }) => scope)).toEqual(["Cluster", "Namespaced", undefined]);
  });
});

test("Swagger 1.2 gets back the types that it hides", () => {
  const { schema } = convert({
    swaggerVersion: "1.2",
    apis: [{ path: "/api/v1/namespaces/{namespace}/services", operations: [{ method: "POST", type: "v1.Service" }] }],
    models: {
      "v1.Service": {
        properties: {
          ...typeMeta,
          targetPort: { type: "string" },
          labels: { type: "any" },
          limits: { type: "any" },
          add: { type: "array", items: { $ref: "v1.Capability" } },
          groups: { type: "array", items: { $ref: "integer" } },
        },
      },
      "v1.Capability": { properties: {} },
      integer: { properties: {} },
    },
  });
  const validate = compile(schema("v1", "Service"));
  const service = { apiVersion: "v1", kind: "Service" };
  expect(
    validate({ ...service, targetPort: 80, labels: { a: "b" }, limits: { cpu: 1 }, add: ["NET_ADMIN"], groups: [1] }),
  ).toBe(true);
  for (const wrong of [{ labels: { a: 1 } }, { add: [{}] }, { groups: ["1"] }, { port: 1 }])
    expect(validate({ ...service, ...wrong })).toBe(false);
});

describe("OpenAPI v3", () => {
  const v3 = (kind, meta) => ({
    openapi: "3.0.0",
    components: {
      schemas: {
        [kind]: kindDefinition("example.com", "v1", kind, {
          meta: { description: "Its own.", default: {}, allOf: [{ $ref: "#/components/schemas/Meta" }] },
        }),
        Meta: meta,
      },
    },
  });

  test("gives the same schema as v2", () => {
    const Meta = { type: "object", required: ["name"], properties: { name: { type: "string" } } };
    const withDefault = { ...Meta, properties: { name: { type: "string", default: "" } } };
    expect(convert(v3("Widget", withDefault)).schema()).toEqual(
      convert(widgetSpec({ meta: { description: "Its own.", ...ref("Meta") } }, { Meta })).schema(),
    );
  });

  test("allows what any document's copy of a shared type allows", () => {
    const copy = (field) => ({ required: [field], properties: { [field]: { type: "string" } } });
    const validate = compile(convert([v3("Widget", copy("a")), v3("Gadget", copy("b"))]).schema());
    expect([{ a: "" }, { b: "" }, { c: "" }].map((meta) => validate(widget({ meta })))).toEqual([true, true, false]);
  });
});

describe("bad input names the file and the cause", () => {
  const nested = (depth) => (depth === 0 ? { type: "string" } : { type: "array", items: nested(depth - 1) });
  const chain = Object.fromEntries(
    Array.from({ length: 5000 }, (_, n) => [`T${n}`, { properties: n < 4999 ? { next: ref(`T${n + 1}`) } : {} }]),
  );
  test.each([
    ["<!DOCTYPE html><title>Sign in</title>", /is an HTML page/],
    ['{"swagger": "2.0", "definitions": {"A": {"ty', /cut short/],
    ["", /is empty/],
    ["[1]", /no OpenAPI document/],
    [swagger({}), /no Kubernetes kind/],
    [widgetSpec({ a: ref("Gone") }), /Widget\/properties\/a has a \$ref to Gone/],
    [widgetSpec({ a: { $ref: "other.json#/A" } }), /does not point at a definition/],
    [widgetSpec({ a: ref("A") }, { A: ref("B"), B: { allOf: [ref("A"), {}] } }), /\$ref to itself/],
    [widgetSpec({ a: { required: "b" } }), /properties\/a\/required: must be a list of names/],
    [widgetSpec({ a: nested(300) }), /nested more than 200 deep/],
    [widgetSpec({ a: ref("T0") }, chain), /nested more than 200 deep/],
  ])("case %#", (spec, cause) => {
    const read = () =>
      readSpec([{ origin: "spec.json", bytes: Buffer.from(typeof spec === "string" ? spec : JSON.stringify(spec)) }]);
    expect(read).toThrow(/^spec\.json: /);
    expect(read).toThrow(cause);
  });
});

test.each([
  ["a byte-order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("a spec saved with %s reads the same", (_, encode) => {
  const spec = widgetSpec({ size: { description: "Größe", type: "integer" } });
  expect(readSpec([{ origin: "spec.json", bytes: encode(JSON.stringify(spec)) }])).toEqual(surfaceOf(spec));
});
