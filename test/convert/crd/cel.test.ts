import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { silentLog } from "../../../src/base/log.js";
import { parseExpression } from "../../../src/cel/differences/syntax.js";
import { warnOfFaults } from "../../../src/check/crd/warnings.js";
import { readDocuments } from "../../../src/yaml/documents.js";
import { convert, widgetCrd } from "../../support/crds.js";

const withRules = (...rules) =>
  widgetCrd({ spec: { type: "string", "x-kubernetes-validations": rules.map((rule) => ({ rule })) } });

test("a rule survives to the byte, however YAML quotes it", () => {
  const rule = fc.string({ unit: fc.constantFrom(..."\\\\'\"d.( \n#:é") });
  const style = fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE");
  const property = fc.property(rule, style, (text, defaultStringType) => {
    const { strict, kinds } = convert(stringify(withRules(`self ${text}.`), { defaultStringType, lineWidth: 0 }));
    expect(strict.properties.spec["x-kubernetes-validations"]).toEqual([{ rule: `self ${text}.` }]);
    expect(kinds[0].celRules).toBe(1);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a rule that lost a backslash is warned of, with its line", async () => {
  const text = stringify(withRules("true", String.raw`self.matches('^(0|[1-9]\d*)\.')`));
  const line = text.split("\n").findIndex((each) => each.includes("matches")) + 1;
  const warnings = [];
  await warnOfFaults(readDocuments({ origin: "crd.yaml", bytes: Buffer.from(text) }), {
    ...silentLog,
    warn: (each) => warnings.push(each),
  });
  expect(warnings).toEqual([
    String.raw`crd.yaml:${line}: Widget v1, spec: rule: does not compile: \d is no escape in a string; was it \\d before?`,
  ]);
});

test.each([
  String.raw`self.matches('^(0|[1-9]\\d*)\\.')`,
  String.raw`self.matches(r'^\d+\.') || self == R"\"`,
  String.raw`self == '\'' + "\"\x41\u00e9\101\?" || bytes(self) == br'\d'`,
  "self == '''it's\n\"two\" lines'''",
  "self.?a.orValue('') == '' // it's \\d",
  "self.`a-b` == 'http://a'",
])("%s is valid", (rule) => expect(() => parseExpression(rule)).not.toThrow());

test.each([
  [String.raw`self.endsWith('\')`, /not closed/],
  ["self.contains('\n')", /line break/],
  [String.raw`self.bar in ['\.']`, /no escape/],
  [String.raw`self == '\x4'`, /no escape/],
])("%s is not", (rule, fault) => expect(() => parseExpression(rule)).toThrow(fault));
