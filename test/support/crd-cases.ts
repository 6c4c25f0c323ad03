// What a server accepts and rejects. test/convert/crd holds both the schemas and a server to this table.
import { widget, widgetCrd } from "./crds.js";

const text = { type: "string" };
const integer = { type: "integer" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const map = (values, more = {}) => ({ type: "object", additionalProperties: values, ...more });
const list = (items, more = {}) => ({ type: "array", items, ...more });
const preserve = { "x-kubernetes-preserve-unknown-fields": true };
const embedded = { "x-kubernetes-embedded-resource": true };
const pod = (more) => ({ apiVersion: "v1", kind: "Pod", ...more });
const either = [{ required: ["a"] }, { required: ["b"] }];

/** A schema of `spec`, the values that pass, and those that fail. */
const SPECS = {
  "a bare object": [{ type: "object" }, [{}, null], [{ a: 1 }, { a: null }, "a"]],
  "additionalProperties: true": [
    map(true),
    [{ a: 1, b: null, c: {}, d: [[1]] }],
    [{ a: { b: 1 } }, { a: [[{ b: 1 }]] }],
  ],
  "preserving stops at a declared field": [
    object({ a: object({ b: text }) }, preserve),
    [{ z: { y: 1 } }],
    [{ a: { z: 1 } }],
  ],
  "preserving reaches a list's items": [
    list(list(object({ a: object({}) })), preserve),
    [[[{ z: 1 }]]],
    [[[{ a: { z: 1 } }]]],
  ],
  "fields named like keywords": [
    object({ properties: object({ type: text }), default: text, constructor: text }),
    [{ properties: { type: "a" }, default: "a", constructor: "a" }, {}],
    [{ properties: { additionalProperties: false } }, { constructor: 1 }],
  ],
  "a null is dropped before required": [
    object({ a: text, b: preserve, c: { ...text, nullable: true } }, { required: ["a", "b", "c"] }),
    [{ a: "", b: 0, c: null }],
    [
      { a: null, b: 0, c: null },
      { a: "", b: null, c: null },
    ],
  ],
  "a required key of a map": [map(text, { required: ["a"] }), [{ a: "", b: null }], [{ a: null }, { a: 1 }, {}]],
  "a default fills a required field": [
    object({ a: { ...text, default: "x" } }, { required: ["a"] }),
    [{}, { a: null }],
    [{ a: 1 }],
  ],
  "null items": [
    object({
      a: list(text),
      b: list({ ...text, default: "x" }),
      c: list(preserve),
      d: list({ ...text, nullable: true }),
    }),
    [{ b: [null], c: [null], d: [null] }],
    [{ a: [null] }],
  ],
  "nullable beside an enum": [
    object({ a: { ...text, enum: ["x", null], nullable: true }, b: { ...text, enum: ["x"] } }),
    [{ b: null }],
    [{ a: null }],
  ],
  "oneOf counts after nulls": [
    object({ a: text, b: text, c: text }, { oneOf: either }),
    [{ a: "", b: null, c: "" }, null],
    [{ a: null }, { a: "", b: "" }],
  ],
  "oneOf counts after defaults": [
    object({ a: { ...text, default: "x" }, b: text }, { oneOf: either }),
    [{}, { b: null }],
    [{ b: "" }],
  ],
  "a default picks the branch": [
    object(
      { mode: object({ name: { ...text, default: "x" } }, { default: {} }), a: text },
      {
        oneOf: [
          { properties: { mode: { properties: { name: { enum: ["x"] } } } } },
          { properties: { mode: { properties: { name: { enum: ["y"] } } } }, required: ["a"] },
        ],
      },
    ),
    [{ a: "" }, { mode: null, a: "" }, { mode: { name: "y" }, a: "" }],
    [{ mode: { name: "y" } }],
  ],
  "not, after nulls": [object({ a: text }, { not: { required: ["a"] } }), [{ a: null }, null], [{ a: "" }]],
  "a loosened branch is not negated": [{ type: "number", not: { multipleOf: 0.1 }, maximum: 1 }, [0.35], [2.25]],
  "counts of fields": [
    object({ a: text, b: text, c: { ...text, default: "x" } }, { minProperties: 2, maxProperties: 2 }),
    [{ a: "" }, { a: "", b: null, c: null }],
    [
      { a: null, c: "" },
      { a: "", b: "" },
    ],
  ],
  "counts of keys": [
    map(text, { minProperties: 1, maxProperties: 1 }),
    [{ a: "", b: null }],
    [{}, { a: null }, { a: "", b: "" }],
  ],
  "int-or-string": [
    { "x-kubernetes-int-or-string": true, anyOf: [integer, text], pattern: "%$", minimum: 1 },
    [1, "5%", null],
    [0, "5", 1.5, true],
  ],
  "exclusive bounds": [
    { type: "number", minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: false },
    [0.5, 1],
    [0, 1.5],
  ],
  "a bound is cut for an integer": [{ type: "number", minimum: 0.5 }, [0, 0.5], [0.25, -1]],
  "the range of an integer": [{ ...integer, format: "int32" }, [2 ** 40], [1e19, -1e19]],
  multiples: [
    object({ a: { type: "number", multipleOf: 0.1 }, b: { type: "number", multipleOf: 0.25 } }),
    [{ a: 0.3, b: 0.75 }],
    [{ b: 0.3 }],
  ],
  "a set": [list(text, { "x-kubernetes-list-type": "set" }), [["a", "b"]], [["a", "a"]]],
  "a format beside a pattern": [{ ...text, format: "ipv4", pattern: "^10" }, ["10.0.0.1"], ["10", "11.0.0.1"]],
  "a format hides a list": [{ ...text, format: "date" }, [[], ["a"]], [1, {}]],
  "a Go pattern": [{ ...text, pattern: "(?i)\\A[[:alpha:]]\\S.\\Q+\\E\\z" }, ["K\u00a0\r+"], ["k  +", "ka\n+"]],
  "an embedded resource": [
    object({ a: text }, embedded),
    [pod(), pod({ metadata: { name: "Any Name" }, a: "" }), pod({ metadata: null })],
    [
      { kind: "Pod" },
      pod({ kind: "a b" }),
      pod({ apiVersion: "a/b/c" }),
      pod({ metadata: { name: ".." } }),
      pod({ z: 1 }),
    ],
  ],
  "an embedded resource's own metadata": [
    object({ metadata: object({ name: { ...text, minLength: 2 } }) }, embedded),
    [pod({ metadata: { name: "", labels: { a: "b" } } })],
    [pod({ metadata: { name: "a" } }), pod({ metadata: { z: 1 } })],
  ],
};

export const FORMATS = {
  bsonobjectid: [["507f1f77bcf86cd799439011"], ["507f"]],
  byte: [
    ["YQ==", "YWI=", "YWJj"],
    ["", "YQ", "-_-_"],
  ],
  cidr: [
    ["10.0.0.0/8", "010.0.0.1/032", "fd00::/128"],
    ["10.0.0.0", "10.0.0.0/33", "::/129"],
  ],
  creditcard: [["4111-1111-1111-1111"], ["4111"]],
  date: [["2024-02-29"], ["2023-02-29", "2024-1-1"]],
  "date-time": [
    ["2025-01-02t03:04:05,5z", "2025-01-02T03:04:05+99:99"],
    ["2025-01-02T23:59:60Z", "2025-01-02T03:04:05"],
  ],
  duration: [
    ["0", "1.h", "1h30m", "3 Days", "PT1H", "1μs"],
    ["", "1", "P1Y", "5 mo"],
  ],
  email: [
    ["a@b", "A B <a.b@c.d>", '"a b"@c'],
    ["a", "a b@c", "a..b@c", "a@"],
  ],
  hexcolor: [["#fff", "00ff00"], ["#ffff"]],
  hostname: [
    ["a", "a-b", "münchen.example.de"],
    ["a_b", "ab-c", "a.b1", ""],
  ],
  ipv4: [
    ["010.0.0.1", "::ffff:1.2.3.4"],
    ["1.2.3", "1.2.3.256", "::1"],
  ],
  ipv6: [
    ["::", "1::", "1:2:3:4:5:6:7::", "1:2:3:4:5:6:1.2.3.4", "fe80::1:2"],
    ["1.2.3.4", "1::2::3", "1:2:3:4:5:6:7", "fe80::1%eth0"],
  ],
  isbn: [["0321751043", "978-0321751041"], ["032175104"]],
  mac: [
    ["01:23:45:67:89:ab", "0123.4567.89ab"],
    ["01:23:45:67:89", "01:23-45:67:89:ab"],
  ],
  rgbcolor: [["rgb(0, 128,255)"], ["rgb(0,0,256)"]],
  ssn: [["123-45-6789"], ["123456789"]],
  uri: [
    ["/a b", "*", "mailto:a", "https://u:p@[::1]:80/a%20?%", "a:/b"],
    ["", "a/b", "http://a b", "http://a:b", "/%zz"],
  ],
  uuid4: [["123E4567E89B42D3A456426614174000"], ["123e4567-e89b-12d3-a456-426614174000"]],
  "uri-reference": [["not checked: %"], [1]],
};

const owner = { apiVersion: "v1", kind: "Pod", name: "a", uid: "1" };
const named = (more) => ({ metadata: { name: "a", ...more } });

/** The root's fields, options of the CRD, and the fields of resources that pass and fail. */
const ROOTS = {
  metadata: [
    {},
    {},
    [
      { metadata: { generateName: "a-", name: "" } },
      named({ labels: { "a.b/c": null }, annotations: { "A.B/c": "x y" }, creationTimestamp: null, generation: -1 }),
      named({ ownerReferences: [owner], finalizers: ["orphan", "a.b/c"] }),
    ],
    [
      { metadata: {} },
      { metadata: null },
      named({ name: "A" }),
      named({ lables: {} }),
      named({ labels: { a: "b c" } }),
      named({ annotations: { a: 1 } }),
      named({ ownerReferences: [{ ...owner, uid: "" }] }),
      named({ finalizers: ["orphan", "foregroundDeletion"] }),
    ],
  ],
  "a cluster-scoped kind ignores a namespace": [
    {},
    { scope: "Cluster" },
    [named({ namespace: "Not One" })],
    [named({ namespace: 1 })],
  ],
  "limits on the name": [
    { metadata: object({ name: { ...text, pattern: "^x", maxLength: 10 } }) },
    {},
    [named({ name: "x", labels: { a: "b" } }), named({ name: "", generateName: "x" })],
    [named({}), named({ name: "x_" }), named({ name: "x".repeat(11) })],
  ],
  "a root that preserves": [{}, { root: preserve }, [{ any: { thing: 1 } }], [named({ any: 1 })]],
  "the status subresource": [
    {
      status: object(
        { a: { ...text, enum: ["x"] }, b: list(object({ c: text }, { required: ["c"] })) },
        { required: ["a"] },
      ),
    },
    { subresources: { status: {} } },
    [{ status: { a: 1, b: [{}] } }, { status: "text" }],
    [{ status: { z: 1 } }, { status: { b: [{ z: 1 }] } }, { status: { a: { z: 1 } } }],
  ],
  "a status with no subresource": [
    { status: object({ a: text }) },
    {},
    [{ status: { a: "" } }],
    [{ status: { a: 1 } }],
  ],
  "the scale subresource": [
    { spec: object({ size: integer }) },
    { subresources: { scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" } } },
    [{ spec: { size: 0 } }, { spec: { size: null } }],
    [{ spec: { size: -1 } }, { spec: { size: 2 ** 31 } }],
  ],
};

const specs = (values) => values.map((spec) => ({ spec }));

export const CRD_CASES = [
  ...Object.entries(SPECS).map(([name, [spec, good, bad]]) => [name, [{ spec }, {}, specs(good), specs(bad)]]),
  ...Object.entries(FORMATS).map(([format, [good, bad]]) => [
    `format ${format}`,
    [{ spec: { ...text, format } }, {}, specs(good), specs(bad)],
  ]),
  ...Object.entries(ROOTS),
].map(([name, [properties, options, good, bad]], index) => {
  const group = `case${index}.example.com`;
  const resources = (all) => all.map((fields) => widget(fields, group));
  return { name, crd: widgetCrd(properties, { ...options, group }), valid: resources(good), invalid: resources(bad) };
});
