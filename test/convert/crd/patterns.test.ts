import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { checkSchema } from "../../../src/check/schema/check.js";
import { translatePattern } from "../../../src/convert/crd/pattern/translate.js";
import { goPatterns } from "../../../src/schema/go-patterns.js";
import { Matcher } from "../../../src/schema/matcher.js";
import { compile } from "../../support/ajv.js";
import { convert, widget, widgetCrd } from "../../support/crds.js";
import { goPattern, subject } from "../../support/go-patterns.js";

function inRe2(pattern) {
  try {
    const compiled = RE2JS.compile(pattern);
    return (text) => compiled.matcher(text).find();
  } catch {
    return undefined;
  }
}

test("RE2 and JavaScript match with the translation what RE2 matches with the original", () => {
  let translated = 0;
  const property = fc.property(goPattern, fc.array(subject, { minLength: 20, maxLength: 20 }), (source, texts) => {
    const original = inRe2(source);
    const { pattern, problem } = translatePattern(source);
    if (!original) return;
    if (problem) return void expect(problem).toContain("under (?m)");
    translated++;
    const expected = texts.map(original);
    expect(texts.map(inRe2(pattern))).toEqual(expected);
    expect(texts.map((text) => new RegExp(pattern, "u").test(text))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(translated).toBeGreaterThan(1000);
});

test.each([String.raw`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]+)*$`, String.raw`^(?:\+|-)?\d{1,3}\/[\w.-]+?\p{Lu}$`])(
  "%s is portable, and stays as it is",
  (pattern) => expect(translatePattern(pattern)).toEqual({ pattern }),
);

test.each(["(?=a)", "(a)\\1", "a**", "(a{100}){100}", "[z-a]", "(a", "a)", "[a", "\\p{Klingon}", "a(?m)^b"])(
  "%s is left out, with a warning",
  (pattern) => {
    const { strict, warnings } = convert(widgetCrd({ spec: { type: "string", pattern, maxLength: 3 } }));
    expect(warnings).toEqual([expect.stringMatching(/^crd.yaml:1: Widget v1, spec: the pattern is left out/)]);
    expect(["?", "long"].map((spec) => compile(strict)(widget({ spec })))).toEqual([true, false]);
  },
);

test("validate applies a pattern that only RE2 can read", () => {
  const { strict } = convert(widgetCrd({ spec: { type: "string", pattern: "(?m)a$\\n^b" } }));
  const matcher = new Matcher(strict, goPatterns);
  expect(["a\nb", "zzz"].map((spec) => checkSchema(matcher, widget({ spec })).length)).toEqual([0, 1]);
});
