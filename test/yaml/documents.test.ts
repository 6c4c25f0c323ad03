import { describe, expect, test } from "vitest";
import { readDocuments, scanDocuments } from "../../src/yaml/documents.js";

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
    ['"\\U0001F600"', "😀"],
  ])("%s", (text, value) => expect(values(`a: ${text}`)).toEqual([{ a: value }]));

  test("in keys too", () => expect(values("on: 1\n0x10: 2")).toEqual([{ true: 1, 16: 2 }]));
});

test.each([
  ["empty documents", "---\n# none\n---\na: 1\n--- # two\nb: 2\n---\n", [{ a: 1 }, { b: 2 }]],
  ["an end marker", "a: 1\n...\n# done\n---#next\nb: 2", [{ a: 1 }, { b: 2 }]],
  ["a lone dash in brackets", "args: [-f, -]", [{ args: ["-f", "-"] }]],
  ["joined files with byte-order marks", "\ufeffa: 1\n---\n\ufeff# two\nb: 2", [{ a: 1 }, { b: 2 }]],
  ["escapes that only JSON has", '{"a": "\\ud83d\\ude00\\/"}', [{ a: "😀/" }]],
  ["YAML after JSON", '{"a": 1}\n---\nb: 2', [{ a: 1 }, { b: 2 }]],
  ["a long quote at the margin", `a:\n  b: "${"x\n".repeat(2000)}"`, [{ a: { b: "x ".repeat(2000) } }]],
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

const deepAliases = Array.from(
  { length: 100 },
  (_, n) => `a${n}: &a${n} ${"[".repeat(99)}${n ? `*a${n - 1}` : ""}${"]".repeat(99)}`,
);

test.each([
  ["a: 1\n---\nb:\n  c: 1\n d: 2", /^f.yaml:5:2: is not valid YAML/],
  ["a: [1, 2\nb: 3\nc: 4", /^f.yaml:1:4: .*not closed/],
  ["args: [curl, http://x/y?a=b]", /^f.yaml:1:24: .*a value with \? in it needs quotes/],
  ["a: b\n\t\nc: d", /^f.yaml:2:1: .*a tab cannot indent/],
  ["%YAML 1.1\n---\na: 1", /^f.yaml:1:1: .*no directive/],
  ["a: 1\n--- b", /^f.yaml:2:1: .*only a comment after the ---/],
  ["a: *.example.com", /^f.yaml:1:4: .*starts with \* needs quotes/],
  ['a: "\\d+"', /^f.yaml:1:5: .*\\d is no escape/],
  ["a: b\x1b", /^f.yaml:1:5: .*U\+001B/],
  [
    Array(100).fill(bomb.slice(0, 5).join("\n")).join("\n---\n"),
    /its aliases expand to more than the limit of 1,000,000 values in one file/,
  ],
  [deepAliases.join("\n"), /^f.yaml:\d+:\d+: its nesting is deeper than the limit/],
  ["a: 1\nb: {{ .Values.b }}", /^f.yaml:2:4: is a template/],
  ["{{- if .Values.crds }}\na: 1\n{{- end }}", /^f.yaml:1:1: is a template/],
  ['a:\n  b: 1\n  {{- include "x" . | nindent 2 }}\nc: 1', /^f.yaml:3:3: is a template/],
  ["a: &a [*a]", /^f.yaml:1:8: this alias has no anchor/],
  ["a: .inf", /^f.yaml:1:4: JSON has no number/],
  [bomb.join("\n"), /^f.yaml:7:\d+: its aliases expand/],
  ["[".repeat(5000), /^f.yaml:1:\d+: .*nesting/],
])("refuses bad input %#", (text, message) => expect(() => read(text)).toThrow(message));

test.each([
  ["a: 1\n...\nb: 2\n", /^f.yaml:3:1: kubectl silently drops what follows \.\.\./],
  ["  a: 1\nb: 2\n", /^f.yaml:2:1: kubectl silently drops what is outside the document/],
])("text that kubectl drops is told of: %j", (text, message) => {
  const [document, fault, ...rest] = scanDocuments("f.yaml", text);
  expect([document.value, fault.message, rest]).toEqual([{ a: 1 }, expect.stringMatching(message), []]);
  expect(values(text)).toEqual([{ a: 1 }]);
});

test("locates the items of a long List on one line", () => {
  const items = Array.from({ length: 5000 }, (_, n) => ({ kind: "A", n }));
  const text = JSON.stringify({ kind: "List", items });
  const columns = read(text).map((item) => item.locate(["n"]).column);
  expect(columns.at(-1)).toBe(text.lastIndexOf('"n"') + 1);
  expect(new Set(columns).size).toBe(items.length);
});

test("a merge key may have its tag, and no other key of that name merges", () => {
  const [{ value }] = read('a: &a {k: 1}\nb:\n  !!merge <<: *a\nc: {!!merge <<: *a}\nd:\n  "<<": *a\n');
  expect(value).toEqual({ a: { k: 1 }, b: { k: 1 }, c: { k: 1 }, d: { "<<": { k: 1 } } });
});
