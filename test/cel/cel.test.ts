import { describe, expect, it } from "vitest";
import { silentLog } from "../../src/base/log.js";
import { checkRules } from "../../src/check/cel-rules.js";
import { convertCrds } from "../../src/convert/crd/convert.js";
import { renderCollection } from "../../src/convert/render/collection.js";
import { bytesOf } from "../../src/convert/render/fragments.js";
import { restoreSpelling } from "../../src/schema/file-spelling.js";
import { readDocuments } from "../../src/yaml/documents.js";
import { CEL_CASES, CEL_CRD, resourceFor } from "../support/cel-cases.js";

describe("rules that a real server has judged", () => {
  const documents = readDocuments({ origin: "crd.json", bytes: Buffer.from(JSON.stringify(CEL_CRD)) });
  const schema = restoreSpelling(
    JSON.parse(String(bytesOf(renderCollection(convertCrds(documents, silentLog)).kinds[0].strict))),
  );
  const MESSAGES = { holds: [], fails: ["it is false"], errs: [expect.stringContaining("fails, because")] };

  it.each(CEL_CASES)("$rule $outcome", (each) => {
    expect(checkRules(schema, resourceFor(each), []).map(({ message }) => message)).toEqual(MESSAGES[each.outcome]);
  });
});

const check = (rule, value = { a: 1 }, known = []) =>
  checkRules({ "x-kubernetes-validations": [typeof rule === "string" ? { rule } : rule] }, value, known);

describe("a rule that cannot be evaluated", () => {
  it.each([
    ["self.a.isPolite()", "does not compile: there is no function `isPolite()`"],
    ["self.a ==", "does not compile: it has a syntax error"],
    ["self.b == 1 || self.c == 1 || '%e'.format([1.0]) == '' || self.d == 1", "%e is not supported"],
    ["self.a", "it gives neither true nor false"],
  ])("%s is unchecked", (rule, reason) => {
    expect(check(rule)).toEqual([{ path: [], code: "unchecked", message: expect.stringContaining(reason) }]);
  });

  it("still has an answer where the unknown part does not matter", () => {
    expect(check("'%e'.format([1.0]) == '' || self.a == 1")).toEqual([]);
    expect(check("'%e'.format([1.0]) == '' && self.a == 2")).toMatchObject([{ code: "cel-rule" }]);
  });

  it("does not blame the resource for a field that the schema lacks", () => {
    const schema = { type: "object", properties: {}, "x-kubernetes-validations": [{ rule: "self.b == 1" }] };
    expect(checkRules(schema, {}, [])).toMatchObject([{ code: "unchecked" }]);
  });
});

it.each([
  ["self.all(a, self.all(b, self.all(c, self.exists(d, d == 0)))) || true", [...Array(200).keys()]],
  [`self${".replace('a', 'aaaaaaaaaa')".repeat(12)} != ''`, "aaaa"],
  [`[self]${".map(a, a + a)".repeat(40)}[0] != self`, "aaaa"],
  [`[self]${".map(a, a + a)".repeat(40)}[0].all(a, a > 0)`, [1]],
  [`[self]${".map(a, [a, a])".repeat(40)} == [self]${".map(a, [a, a])".repeat(40)}`, 1],
])("a rule that costs too much is refused: case %#", (rule, value) => {
  expect(check(rule, value)).toMatchObject([
    { code: "cel-rule", message: expect.stringContaining("limit of 1,000,000") },
  ]);
});

it("maps a long list", () => {
  expect(check("self.map(n, n * 2).filter(n, n > 0).size() == 9999", [...Array(10_000).keys()])).toEqual([]);
});

describe("a rule's finding", () => {
  it("has the computed message, then the plain one, then the rule without its pattern", () => {
    const rule = "string(self.a).matches('^[2-9]+$')";
    const messageOf = (more) => check({ rule, ...more })[0].message;
    expect(messageOf({ message: "plain", messageExpression: "'a is ' + string(self.a)" })).toBe("a is 1");
    expect(messageOf({ message: "plain", messageExpression: "self.b" })).toBe("plain");
    expect(messageOf({})).toBe("must satisfy the rule `string(self.a).matches(…)`");
  });

  it("is at its fieldPath", () => {
    expect(check({ rule: "false", fieldPath: ".a['b.c']" })[0].path).toEqual(["a", "b.c"]);
  });

  it("is left out where the schema has a finding in the same value", () => {
    expect(check("false", { a: 1 }, [{ path: ["a"] }])).toEqual([]);
  });
});

it("applies a rule about changes only if it asks to run on a create", () => {
  expect(check("self == oldSelf")).toEqual([]);
  expect(check("'oldSelf' == ''")).toMatchObject([{ code: "cel-rule" }]);
  expect(check({ rule: "oldSelf.hasValue()", optionalOldSelf: true })).toMatchObject([{ code: "cel-rule" }]);
});

it("gives a rule the name that the server would generate", () => {
  expect(check("self.metadata.name.startsWith('web-')", { metadata: { generateName: "web-" } })).toEqual([]);
});

it("has distinct and sort, which no server at hand takes in a new CRD", () => {
  expect(check("self.distinct() == [2, 1] && self.sort() == [1, 2, 2]", [2, 1, 2])).toEqual([]);
});
