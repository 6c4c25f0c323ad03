import { expect, it } from "vitest";
import { seededRandom } from "../../../scripts/agreement/compare.js";
import { randomCrd } from "../../../scripts/agreement/custom-resources-random.js";
import { stringifyJson } from "../../../src/base/json.js";
import { shareRepeats } from "../../../src/base/sharing.js";
import { warnOfFaults } from "../../../src/check/crd/warnings.js";
import { convertCrds } from "../../../src/convert/crd/convert.js";
import { mapFiles, renderCollection } from "../../../src/convert/render/collection.js";
import { bytesOf } from "../../../src/convert/render/fragments.js";
import { readDocuments } from "../../../src/yaml/documents.js";
import { widgetCrd } from "../../support/crds.js";

async function converted(crds, isShared) {
  const documents = readDocuments({ origin: "crds.yaml", bytes: Buffer.from(crds.map(stringifyJson).join("\n")) });
  if (isShared) shareRepeats(documents.map(({ value }) => value));
  const warnings = [];
  const log = { warn: (line) => warnings.push(line), progress() {} };
  const files = mapFiles(renderCollection(convertCrds(documents, log)), (file) => bytesOf(file).toString());
  await warnOfFaults(documents, log);
  return { files, warnings };
}

it("makes equal parts one, and keeps apart those that only look alike", () => {
  const value = { a: { b: [1] }, c: { b: [1] }, d: { b: ["1"] }, e: { b: { 0: 1 } } };
  const before = structuredClone(value);
  shareRepeats([value]);
  expect(value).toEqual(before);
  expect(new Set(Object.values(value)).size).toBe(3);
});

it("changes no byte and no warning of seeded CRDs", async () => {
  const random = seededRandom(7);
  const crds = Array.from({ length: 200 }, (_, number) => randomCrd(`g${number}.example.com`, random));
  expect(await converted(crds, true)).toEqual(await converted(crds, false));
});

it("judges a repeated part by each of its places", async () => {
  const part = {
    type: "object",
    properties: { size: { type: "integer", default: "big" }, any: { type: "object", additionalProperties: true } },
    "x-kubernetes-validations": [{ rule: "self == oldSelf" }],
  };
  const open = { type: "array", items: part, "x-kubernetes-preserve-unknown-fields": true };
  const map = { type: "object", additionalProperties: part };
  const crd = widgetCrd(
    { spec: { type: "object", properties: { part, open, map } }, status: part },
    { subresources: { status: {} } },
  );
  const shared = await converted([crd], true);
  expect(shared).toEqual(await converted([crd], false));
  const count = (words) => shared.warnings.filter((line) => line.includes(words)).length;
  expect([count("admits any key"), count("does not fit"), count("oldSelf")]).toEqual([4, 3, 1]);
});

it("finds a part too deep at its second place", async () => {
  const nested = (levels, inner) => (levels === 0 ? inner : { type: "array", items: nested(levels - 1, inner) });
  const part = nested(150, { type: "string" });
  await expect(converted([widgetCrd({ a: part, b: nested(60, part) })], true)).rejects.toThrow("nested more than 200");
});
