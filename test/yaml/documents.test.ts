import { describe, expect, test } from "vitest";
import { readDocuments } from "../../src/yaml/documents.js";

const read = (text) => readDocuments({ origin: "f.yaml", bytes: Buffer.from(text) });
const values = (text) => read(text).map(({ value }) => value);

describe("scalars mean what they mean to Kubernetes", () => {
  test.each([
    ["yes", true],
    ["N", false],
    ["Off", false],
    ["oN", "oN"],
    ["~", null],
    ["=", "="],
    ["0755", 493],
    ["0o17", 15],
    ["089", 89],
    ["-0x1F", -31],
    ["1_000", 1000],
    ["1e3", 1000],
    ["1e999", "1e999"],
    ["1:30", "1:30"],
    ["2020-01-01", "2020-01-01"],
    ["1.2.3", "1.2.3"],
    ["9007199254740993", 9007199254740993n],
    ["99999999999999999999", 1e20],
    ["'on'", "on"],
    ["!!str 1", "1"],
    ['"\\ud83d\\ude00"', "😀"],
  ])("%s", (text, value) => expect(values(`a: ${text}`)).toEqual([{ a: value }]));

  test("in keys too", () => expect(values("on: 1\n0x10: 2")).toEqual([{ true: 1, 16: 2 }]));
});

test.each([
  ["empty documents", "---\n# none\n---\na: 1\n--- # two\nb: 2\n---\n", [{ a: 1 }, { b: 2 }]],
  ["a directive", "%YAML 1.1\n---\na: 1\n...\n%YAML 1.1\n---\nb: 2", [{ a: 1 }, { b: 2 }]],
  ["a JSON stream", '{"a": "}{"}\n{\n\t"b": 2}{"c":3}', [{ a: "}{" }, { b: 2 }, { c: 3 }]],
  ["CRLF in a block", "a: |\r\n  x\r\n  y\r\n---\r\nb: 1\r\n", [{ a: "x\ny\n" }, { b: 1 }]],
  ["a bracket closed under its key", "a:\n  b: [\n  1,\n  ]\n", [{ a: { b: [1] } }]],
  ["a quote continued at the margin", 'a:\n  b: "x\ny"\n', [{ a: { b: "x y" } }]],
  ["a comment with no space", 'a: "x"# why', [{ a: "x" }]],
  ["an escaped apostrophe", 'a: "it\\\'s"', [{ a: "it's" }]],
  [
    "merges",
    "- &a {p: 1, q: 1}\n- {p: 0, <<: *a, q: 2}",
    [
      [
        { p: 1, q: 1 },
        { p: 1, q: 2 },
      ],
    ],
  ],
  ["a List", "kind: List\nitems: [{kind: A}, {kind: List, items: [{kind: B}]}]", [{ kind: "A" }, { kind: "B" }]],
  ["a typed list", "apiVersion: v1\nkind: PodList\nitems: [{}]", [{ apiVersion: "v1", kind: "Pod" }]],
])("reads %s", (_what, text, expected) => expect(values(text)).toEqual(expected));

test("__proto__ is a key like any other", () => {
  expect(Object.keys(values("__proto__: {a: 1}")[0])).toEqual(["__proto__"]);
});

test("locates keys and items, or the nearest parent", () => {
  const [, item] = read("a: 1\n---\nkind: List\nitems:\n- spec:\n    'ports':\n    - 1\n    - x: [\n    7]\n");
  expect(item.locate([])).toEqual({ line: 5, column: 3 });
  expect(item.locate(["spec", "ports", "absent"])).toEqual({ line: 6, column: 5 });
  expect(item.locate(["spec", "ports", 1, "x", 0])).toEqual({ line: 9, column: 5 });
});

test("lists repeated keys, and keeps the last value", () => {
  const [document] = read("a: &a {k: 1}\nb:\n  <<: *a\n  k: 2\n  k: 3\n");
  expect(document.value.b).toEqual({ k: 3 });
  expect(document.duplicateKeys).toEqual([{ path: ["b", "k"], line: 5, column: 3 }]);
});

const bomb = Array.from({ length: 12 }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : "x")}]`);

test.each([
  ["a: 1\n---\nb:\n  c: 1\n d: 2", /^f.yaml:5:2: is not valid YAML/],
  ["a: [1, 2\nb: 3\nc: 4", /^f.yaml:2:1: .*not closed/],
  ["a: 1\nb: {{ .Values.b }}", /^f.yaml:2:4: is a template/],
  ["{{- if .Values.crds }}\na: 1\n{{- end }}", /^f.yaml:1:1: is a template/],
  ['a:\n  b: 1\n  {{- include "x" . | nindent 2 }}\nc: 1', /^f.yaml:3:3: is a template/],
  ["a: &a [*a]", /^f.yaml:1:8: the alias \*a has no anchor/],
  ["a: .inf", /^f.yaml:1:4: JSON has no number/],
  [bomb.join("\n"), /^f.yaml:7:\d+: its aliases expand/],
  ["[".repeat(5000), /^f.yaml:1:\d+: .*nesting/],
])("refuses bad input %#", (text, message) => expect(() => read(text)).toThrow(message));
