import { expect, test } from "vitest";
import { compile } from "../../support/ajv.js";
import { CRD_CASES } from "../../support/crd-cases.js";
import { convert, widget, widgetCrd } from "../../support/crds.js";

test.each(CRD_CASES)("$name", ({ crd, valid, invalid }) => {
  const { strict, standalone, text } = convert(crd);
  const [isStrictlyValid, isValid] = [compile(strict), compile(standalone)];
  expect(valid.filter((resource) => !isStrictlyValid(resource) || !isValid(resource))).toEqual([]);
  expect(invalid.filter((resource) => isStrictlyValid(resource))).toEqual([]);
  expect(text).not.toMatch(/"additionalProperties":true|"nullable"|"format":"/);
});

test("the standalone variant lets unknown fields through, and nothing else", () => {
  const isValid = compile(
    convert(widgetCrd({ spec: { type: "object", properties: { a: { type: "string" } } } })).standalone,
  );
  expect(isValid(widget({ z: 1, spec: { z: { y: 1 } }, metadata: { name: "a", z: 1 } }))).toBe(true);
  expect(isValid(widget({ spec: { a: 1 } }))).toBe(false);
});

test("a CRD of v1beta1 keeps unknown fields and nulls, unless it asks for pruning", () => {
  const validation = { openAPIV3Schema: { properties: { spec: { properties: { size: { type: "integer" } } } } } };
  const validatorWith = (more) => {
    const spec = { group: "example.com", version: "v1", names: { kind: "Widget" }, validation, ...more };
    return compile(
      convert({ apiVersion: "apiextensions.k8s.io/v1beta1", kind: "CustomResourceDefinition", spec }).strict,
    );
  };
  const resources = [{ z: 1 }, { size: null }, { size: "1" }].map((spec) => widget({ spec }));
  expect(resources.map((resource) => validatorWith({})(resource))).toEqual([true, false, false]);
  expect(resources.map((resource) => validatorWith({ preserveUnknownFields: false })(resource))).toEqual([
    false,
    true,
    false,
  ]);
});

test("data is never rewritten", () => {
  const data = { properties: { a: { nullable: true } }, additionalProperties: true, pattern: "(?i)a", format: "byte" };
  const spec = {
    type: "object",
    "x-kubernetes-preserve-unknown-fields": true,
    default: data,
    example: data,
    enum: [data],
  };
  expect(convert(widgetCrd({ spec })).strict.properties.spec).toMatchObject({
    default: data,
    example: data,
    enum: [data, null],
  });
});

test("a large member keeps its digits, and a large bound is the server's double", () => {
  const { text } = convert(
    widgetCrd({ a: { type: "integer", enum: [2n ** 53n + 1n] }, b: { type: "integer", maximum: 2n ** 53n + 1n } }),
  );
  expect(text).toContain('"enum":[9007199254740993,null]');
  expect(text).toContain('"maximum":9007199254740992');
});
