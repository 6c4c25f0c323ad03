import fc from "fast-check";
import traverse from "json-schema-traverse";
import { RE2JS } from "re2js";
import { describe, expect, test } from "vitest";
import { atLeastOne, atMostOne } from "../../src/facts/conditions.js";
import * as grammars from "../../src/facts/grammars.js";
import { factsFor, SERVER_DATA, writtenFacts } from "../../src/facts/index.js";
import { measuredFacts } from "../../src/facts/measurements.js";
import { factAt, placeOf } from "../../src/facts/places.js";
import { onlyLoosens } from "../../src/facts/rule.js";
import { ENFORCED, factId, UNASKED } from "../../src/facts/verification.js";
import { compile } from "../support/ajv.js";
import { faultOf } from "../support/facts.js";
import { snapshotSpec, surfaceOf } from "../support/specs.js";

describe("a fact must match its place", () => {
  const snapshot = [surfaceOf(snapshotSpec()), surfaceOf(snapshotSpec("v1.37.2"))];

  test("every one that tightens was put to each measured server: if not, run `npm run measure -- --new-rules`", () => {
    const ids = writtenFacts().flatMap((fact) => (onlyLoosens(fact.rule) ? [] : factId(fact)));
    const { rules, minors } = SERVER_DATA.verification;
    expect(ids.filter((id) => rules[id]?.length !== minors.length || rules[id].includes(UNASKED))).toEqual([]);
    expect(ids.filter((id) => rules[id].includes(ENFORCED)).length).toBeGreaterThan(1500);
  });

  test("one that no server was seen to enforce or refute is at least a place of the snapshot", () => {
    const { rules } = SERVER_DATA.verification;
    const unseen = writtenFacts().filter((fact) => !/[+-]/.test(rules[factId(fact)] ?? ENFORCED));
    expect(unseen.flatMap((fact) => faultOf(fact, snapshot) ?? [])).toEqual([]);
  });

  test("a misspelt one does not", () => {
    expect(faultOf(factAt("core.Container.imag", {}), snapshot)).toMatch(/matches nothing/);
    expect(faultOf(factAt("core.Probe", atMostOne("exec", "http")), snapshot)).toMatch(/has no field http/);
  });
});

test("no rule replaces a type's fields: a rule about fields is a condition", () => {
  expect(
    writtenFacts()
      .filter(({ rule }) => rule.properties)
      .map(placeOf),
  ).toEqual([]);
});

test("every pattern has a title, and means the same in RE2 and JavaScript", () => {
  const patterns = new Set();
  for (const rule of [...writtenFacts().map((fact) => fact.rule), ...factsFor("v1.34.3").decoding.values()]) {
    traverse(rule, ({ pattern, title }) => {
      if (pattern) expect(title, pattern).toBeDefined();
      if (pattern) patterns.add(pattern);
    });
  }
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(..."aZ1-./_%=*: \n\r\u00a0é😀"), maxLength: 5 }), {
    seed: 1,
    numRuns: 400,
  });
  for (const pattern of patterns) {
    const [re2, javascript] = [RE2JS.compile(pattern), new RegExp(pattern, "u")];
    expect(
      texts.filter((text) => re2.matcher(text).find() !== javascript.test(text)),
      pattern,
    ).toEqual([]);
  }
});

test.each([
  ["QUANTITY", ["1", "-1", ".5", "5.", "1e3", "Mi", " 1Gi "], ["", "1gb", "1K", "1 Gi", "1Gi\n", "1.2.3"]],
  ["NON_NEGATIVE_QUANTITY", ["0", "-0", "+1Gi"], ["-1", "-0.1"]],
  [
    "TIME",
    ["2024-02-29T3:04:05,1+24:00", "2000-02-29T00:00:00Z"],
    ["2025-02-29T03:04:05Z", "1900-02-29T00:00:00Z", "2025-04-31T03:04:05Z", "2016-12-31T23:59:60Z"],
  ],
  ["MICRO_TIME", ["2025-01-02T03:04:05.123456Z"], ["2025-01-02T03:04:05Z"]],
  ["BASE64", ["", "YQ==", "YWI=", "Y\nQ=\r\n=", "YWJj".repeat(400_000)], ["YQ", "YQ=", "YQ==YQ==", "-_-_", "YQ== "]],
  ["PORT_NAME", ["http", "80a", "a-1"], ["80", "a--b", "-a", "HTTP", "a".repeat(16)]],
  ["DESCENDING_PATH", ["", "a/./b", "..a", "a/"], ["/a", "..", "a/../b"]],
  ["PATH_SEGMENT", ["system:node", "...", "My Role"], [".", "..", "a/b", "50%"]],
  ["CONFIG_KEY", [".env", "a..b"], [".", "..a", "a b"]],
  ["DNS_SUBDOMAIN_PREFIX", ["web-", "a.b"], ["web.", "My_App-", "-"]],
])("%s", (name, accepted, refused) => {
  const validate = compile({ ...grammars }[name]);
  expect(accepted.filter((text) => !validate(text))).toEqual([]);
  expect(refused.filter((text) => validate(text))).toEqual([]);
});

test("a choice counts the fields that are set, and null is not set", () => {
  for (const size of [2, 3, 7, 30]) {
    const fields = Array.from({ length: size }, (_, position) => `f${position}`);
    const [most, least] = [compile(atMostOne(...fields)), compile(atLeastOne(...fields))];
    const objects = fc.dictionary(fc.constantFrom(...fields), fc.constantFrom(null, {}), {
      maxKeys: 4,
      noNullPrototype: true,
    });
    fc.assert(
      fc.property(objects, (object) => {
        const set = Object.values(object).filter(Boolean).length;
        expect([most(object), least(object)]).toEqual([set <= 1, set >= 1]);
      }),
      { seed: 1, numRuns: 200 },
    );
  }
});

describe("measurements, by minor", () => {
  const place = "core/v1.Pod.mode";
  const seen = (minor, ...values) => ({ place, minors: [minor], values });
  const measured = {
    servers: ["1.25.3", "1.29.4"],
    declaredEnums: [seen(28, "B", "C")],
    enforcedEnums: [seen(25, "", "A"), seen(29, "", "B")],
    mayBeOmitted: [{ place: "core/v1.Pod.size", minors: [25] }],
    mayNotBeEmpty: [],
  };
  test.each([
    [20, "none", undefined, true],
    [25, "probed", ["", "A"], true],
    [27, "interpolated", ["", "A", "B"], true],
    [28, "declared", ["", "A", "B", "C"], true],
    [29, "probed", ["", "B"], false],
  ])("1.%i gets enums that are %s", (minor, source, values, mayOmit) => {
    const { enums, facts } = measuredFacts(measured, minor);
    expect([
      enums,
      facts.find(({ rule }) => rule.enum)?.rule.enum.sort(),
      facts.some(({ rule }) => rule.optional),
    ]).toEqual([source, values, mayOmit]);
  });
});
