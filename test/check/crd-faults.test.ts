import { expect, it } from "vitest";
import { formatPath } from "../../src/base/path.js";
import { crdProblems } from "../../src/check/crd/index.js";
import { CEL_CRD } from "../support/cel-cases.js";
import { COSTLY, CRD_FAULTS, crdWithField, crdWithRule } from "../support/crd-faults.js";

it.each(CRD_FAULTS)("as on a server: $line", async ({ crd, isRefused }) => {
  const problems = await crdProblems(crd, "v1.34.3");
  expect(problems.length > 0, JSON.stringify(problems)).toBe(isRefused);
});

it("takes the rules that a server has evaluated", async () => {
  expect(await crdProblems(CEL_CRD, "v1.34.3")).toEqual([]);
});

it.each(COSTLY)("refuses a rule far past the budget: case %#", async ({ crd, isRefused }) => {
  expect((await crdProblems(crd)).map(({ code }) => code)).toEqual(isRefused ? ["bad-value"] : []);
});

it("names the rule's place, and the field that was meant", async () => {
  const [{ path, message }] = await crdProblems(crdWithRule("self.cuont > 1"));
  expect(formatPath(path)).toBe(
    "spec.versions[0].schema.openAPIV3Schema.properties.spec.x-kubernetes-validations[0].rule",
  );
  expect(message).toBe("does not compile: the schema has no field `cuont` with a type; did you mean `count`?");
});

it.each([
  ["isIP(self.name)", "v1.29.4", "does not compile: `isIP()` needs Kubernetes 1.31"],
  ["isIP(self.name)", "v1.30.3", "`isIP()` needs Kubernetes 1.31, unless the cluster has this rule already"],
  ["isIP(self.name)", "v1.31.0", undefined],
  ["isIP(self.name)", undefined, undefined],
  ["self.count in [1, 'a']", "v1.29.0", undefined],
  ["self.name.isPolite()", "master", undefined],
  ["self.count >", "v1.24.0", undefined],
])("%s on %s", async (rule, release, fault) => {
  const messages = (await crdProblems(crdWithRule(rule), release)).map(({ message }) => message);
  expect(messages).toEqual(fault ? [fault] : []);
});

it("takes any value in any place without failing", async () => {
  const keywords = ["type", "properties", "items", "allOf", "not", "default", "enum", "pattern", "required", "maximum"];
  for (const keyword of [...keywords, "x-kubernetes-validations", "x-kubernetes-list-map-keys"]) {
    for (const value of [null, 1, "a", true, [], [null], [[]], {}, { a: 1 }])
      expect(await crdProblems(crdWithField({ type: "object", default: {}, [keyword]: value }))).toBeInstanceOf(Array);
  }
});
