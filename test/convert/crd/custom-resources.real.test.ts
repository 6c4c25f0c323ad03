import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  compareCustomResources,
  compareRandomCrds,
  installCrd,
  servedVersions,
} from "../../../scripts/agreement/custom-resources.js";
import { corpusCrds } from "../../../scripts/agreement/custom-resources-corpus.js";
import { judge } from "../../../scripts/agreement/judge.js";
import { falseRejectsOf, formatReport, missesOf, totalOf } from "../../../scripts/agreement/report.js";
import { startApiServer } from "../../../scripts/support/apiserver.js";
import { hasShared } from "../../../scripts/support/shared.js";
import { translatePattern } from "../../../src/convert/crd/pattern/translate.js";
import { formatGrammar } from "../../../src/facts/crd/formats.js";
import { CRD_CASES, FORMATS } from "../../support/crd-cases.js";
import { widget, widgetCrd } from "../../support/crds.js";
import { goPattern, subject } from "../../support/go-patterns.js";

let server: Awaited<ReturnType<typeof startApiServer>>;
beforeAll(async () => {
  server = await startApiServer("1.33.4", { gates: "default" });
});
afterAll(() => server?.stop());

test("the server gives each verdict that the table of cases expects", async () => {
  for (const { name, crd } of CRD_CASES) expect(await installCrd(server, crd), name).toBeUndefined();
  for (const { name, crd, valid, invalid } of CRD_CASES) {
    const [{ resource }] = await servedVersions(server, crd);
    for (const manifest of [...valid, ...invalid]) {
      const { verdict, causes } = await judge(server, resource, manifest);
      expect
        .soft(verdict, `${name}: ${JSON.stringify(manifest)} ${causes}`)
        .toBe(valid.includes(manifest) ? "accept" : "reject");
    }
  }
});

/** Installs a CRD with a string field for each rule, and gives a function that tells which fields take their text. */
async function stringFields(group, rules) {
  const crd = widgetCrd(Object.fromEntries(rules.map((rule, n) => [`f${n}`, { type: "string", ...rule }])), { group });
  expect(await installCrd(server, crd)).toBeUndefined();
  const [{ resource }] = await servedVersions(server, crd);
  return async (texts) => {
    const { verdict, causes } = await judge(
      server,
      resource,
      widget(Object.fromEntries(texts.map((text, n) => [`f${n}`, text])), group),
    );
    expect(verdict).not.toBe("unknown");
    return texts.map((_, n) => !causes.some((cause) => cause.startsWith(`f${n}:`)));
  };
}

test("Go matches a pattern and its translation as JavaScript matches the translation", async () => {
  const sources = fc.sample(goPattern, { seed: 2, numRuns: 400 }).filter((source) => translatePattern(source).pattern);
  const translated = sources.map((source) => translatePattern(source).pattern);
  const ask = await stringFields(
    "patterns.example.com",
    [...sources, ...translated].map((pattern) => ({ pattern })),
  );
  for (const text of fc.sample(subject, { seed: 2, numRuns: 60 })) {
    const answers = await ask([...sources, ...translated].map(() => text));
    const differing = sources.filter((_, n) => {
      const inJavaScript = new RegExp(translated[n], "u").test(text);
      return answers[n] !== inJavaScript || answers[n + sources.length] !== inJavaScript;
    });
    expect(differing, JSON.stringify(text)).toEqual([]);
  }
});

test("no format's pattern rejects a text that the server takes", async () => {
  const formats = Object.keys(FORMATS).filter(formatGrammar);
  const ask = await stringFields(
    "formats.example.com",
    formats.map((format) => ({ format })),
  );
  const insertion = fc.string({ unit: fc.constantFrom(...'019afTz:.-/@%?#[]<>"( \né'), maxLength: 2 });
  const damaged = (format) =>
    fc
      .tuple(fc.constantFrom(...FORMATS[format].flat()), fc.nat(), fc.nat(2), insertion)
      .map(([text, place, cut, added]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + added + text.slice(at + cut);
      });
  for (const texts of fc.sample(fc.tuple(...formats.map(damaged)), { seed: 3, numRuns: 1500 })) {
    const answers = await ask(texts);
    const refused = formats.flatMap((format, n) =>
      answers[n] && !new RegExp(formatGrammar(format).pattern, "u").test(texts[n]) ? [[format, texts[n]]] : [],
    );
    expect.soft(refused).toEqual([]);
  }
});

test("random CRDs get no false reject", async () => {
  const report = await compareRandomCrds(server, 1, 40, 40);
  const { accepted, rejected, caught } = totalOf(report);
  expect(falseRejectsOf(report)).toEqual([]);
  expect(accepted).toBeGreaterThan(300);
  expect(caught / rejected).toBeGreaterThan(0.9);
});

test.skipIf(!hasShared)("edited resources of the corpus's CRDs get no false reject", async () => {
  const edits = Number(process.env.KUBESCHEMAS_EDITS ?? 25);
  const report = await compareCustomResources(server, await corpusCrds(), { seed: 1, edits });
  console.log(formatReport(report));
  if (process.env.KUBESCHEMAS_EDITS)
    console.log(
      missesOf(report)
        .map((line) => `missed | ${line.slice(0, 400)}`)
        .join("\n"),
    );
  expect(falseRejectsOf(report)).toEqual([]);
  expect(report.refused).toEqual([]);
  expect(totalOf(report).caught).toBeGreaterThan(0);
});
