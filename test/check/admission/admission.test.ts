import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { hasShared, sharedPath } from "../../../scripts/support/shared.js";
import { isRefusal } from "../../../src/check/problem.js";
import { validateManifests } from "../../../src/validate/validate.js";
import { scratch } from "../../support/cli.js";
import { CASES, configMap, deployment, limitRange, pod, policy, rule } from "./cases.js";

/** All that is said of each file, by its path within `files`. */
async function check(files, options = {}) {
  const folder = scratch(
    Object.fromEntries(
      Object.entries(files).map(([path, objects]) => [
        path,
        [objects]
          .flat()
          .map((each) => JSON.stringify(each))
          .join("\n---\n"),
      ]),
    ),
  );
  const { results } = await validateManifests({ site: inject("releaseSite"), paths: [folder], ...options });
  const said = {};
  for await (const { type, file, findings, warnings, unchecked } of results) {
    if (type !== "resource") continue;
    const path = file.slice(folder.length + 1);
    said[path] = [...(said[path] ?? []), ...findings, ...warnings, ...unchecked];
  }
  return said;
}

const beside = async (given, object, options) =>
  (await check({ "given.yaml": given, "object.yaml": object }, options))["object.yaml"];
const told = (findings) => findings.map(({ code, message }) => `${code}: ${message}`);
const inShop = (object) => ({ ...object, metadata: { ...object.metadata, namespace: "shop" } });
const shop = (level) => ({
  apiVersion: "v1",
  kind: "Namespace",
  metadata: { name: "shop", labels: { "pod-security.kubernetes.io/enforce": level } },
});

describe("as a real server has it", () => {
  let said: object;
  beforeAll(async () => {
    // The given objects come last, as they may in a repository.
    said = await check({
      ...Object.fromEntries(CASES.map(({ object }, at) => [`${at}.yaml`, object])),
      "z.yaml": CASES.flatMap(({ given }) => given),
    });
  });

  test.each(CASES.map((each, at) => [each.name, each, at]))("%s", (_name, { said: wanted }, at) => {
    expect(said[`${at}.yaml`].map(({ code, path }) => `${code} ${path}`).join()).toBe(wanted);
  });

  test("the given objects are sound", () => expect(said["z.yaml"]).toEqual([]));
});

test("a finding names the label, the range or the policy", async () => {
  const given = [
    shop("baseline"),
    inShop(limitRange({ type: "Container", max: { cpu: "1" } })),
    ...policy("false", {
      validation: { messageExpression: "'no ' + object.kind" },
      rules: rule({ resources: ["pods"] }),
    }),
  ];
  expect(
    told(await beside(given, inShop(pod({ hostIPC: true }, { resources: { limits: { cpu: "2" } } })))).sort(),
  ).toEqual([
    "limit-range: the cpu limit is 2, but the LimitRange bounds allows a Container at most 1",
    "pod-security: must not be true, since the namespace shop has pod-security.kubernetes.io/enforce: baseline",
    "policy: the policy rules denies this: no Pod",
  ]);
});

test("admission can be switched off", async () => {
  expect(await beside(shop("restricted"), inShop(pod()), { admission: false })).toEqual([]);
});

test("of two Namespaces with one name, the one beside the resource counts", async () => {
  const web = inShop(pod({ hostPID: true }));
  const said = await check({
    "prod/ns.yaml": shop("baseline"),
    "prod/web.yaml": web,
    "test/ns.yaml": shop("privileged"),
    "test/web.yaml": web,
    "web.yaml": web,
  });
  expect(["prod/web.yaml", "test/web.yaml", "web.yaml"].map((file) => said[file].length)).toEqual([1, 0, 0]);
});

test.each([
  ["the user", policy("request.userInfo.username == 'me'"), inShop(deployment())],
  ["the user's rights", policy("authorizer.group('').resource('pods').check('get').allowed()"), inShop(deployment())],
  [
    "a condition on the user",
    policy("false", { matchConditions: [{ name: "a", expression: "'a' in request.userInfo.groups" }] }),
    inShop(deployment()),
  ],
  [
    "a variable on the user",
    policy("variables.me", { variables: [{ name: "me", expression: "request.userInfo.username == 'me'" }] }),
    inShop(deployment()),
  ],
  ["a Namespace that is not given", policy("has(namespaceObject.metadata.labels.team)"), inShop(deployment())],
  ["its labels", policy("false", { match: { namespaceSelector: { matchLabels: { a: "b" } } } }), inShop(deployment())],
  ["no namespace", policy("object.metadata.namespace == 'shop'"), deployment()],
  ["no namespace, for Pod Security", shop("restricted"), pod()],
  ["what the server adds", policy("has(object.metadata.uid)"), inShop(deployment())],
  [
    "a service account's token",
    policy("object.spec.volumes.size() > 0", { rules: rule({ resources: ["pods"] }) }),
    inShop(pod()),
  ],
])("what rests on %s is unchecked", async (_what, given, object) => {
  expect((await beside(given, object)).map(({ code }) => code)).toEqual(["unchecked"]);
});

test("params that must exist and are not given get a warning", async () => {
  const given = policy("true", {
    paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    binding: { paramRef: { name: "caps", parameterNotFoundAction: "Deny" } },
  });
  expect((await beside(given, inShop(deployment()))).map(({ code }) => code)).toEqual(["admission-warning"]);
  expect(await beside([...given, inShop(configMap())], inShop(deployment()))).toEqual([]);
});

test("a policy's message quotes nothing of a Secret", async () => {
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, stringData: { key: "hunter2" } };
  const given = policy("false", {
    rules: rule({ resources: ["secrets"] }),
    validation: { messageExpression: "object.data.key", message: "no keys" },
  });
  expect(told(await beside(given, inShop(secret)))).toEqual(["policy: the policy rules denies this: no keys"]);
});

test("a StatefulSet's claims are held to the LimitRange", async () => {
  const claim = {
    metadata: { name: "data" },
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "2Gi" } } },
  };
  const set = { ...deployment({ serviceName: "web", volumeClaimTemplates: [claim] }), kind: "StatefulSet" };
  expect(await beside(limitRange({ type: "PersistentVolumeClaim", max: { storage: "1Gi" } }), set)).toMatchObject([
    { code: "pods-refused", path: "spec.volumeClaimTemplates[0].spec.resources.requests.storage" },
  ]);
});

test("with a base, a policy sees the old object", async () => {
  const given = policy("oldObject == null || object.spec.replicas >= oldObject.spec.replicas");
  const base = scratch({ "object.json": inShop(deployment({ replicas: 3 })) });
  expect(await beside(given, inShop(deployment({ replicas: 2 })))).toEqual([]);
  expect(await beside(given, inShop(deployment({ replicas: 2 })), { base })).toMatchObject([{ code: "policy" }]);
});

test("a variable that is not set leaves only what reads it unchecked", async () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a variable of Flux
  const object = inShop(deployment({ replicas: "${COUNT}" }, pod({ hostPID: true }).spec));
  const said = await beside([shop("baseline"), ...policy("object.spec.replicas < 3")], object, { gitops: true });
  expect(new Set(said.map(({ code }) => code))).toEqual(new Set(["pods-refused", "unchecked"]));
});

test.skipIf(!hasShared)("agrees with a server on the judged cases", async () => {
  const lines = readFileSync(sharedPath("cases/admission.jsonl"), "utf8").trim().split("\n");
  const cases = lines.map((line) => JSON.parse(line)).filter((each) => each.class !== "gates");
  const outcome = (isRefused, isWarned) => (isRefused ? "refused" : isWarned ? "warned" : "accepted");
  for (const { id, given, object, verdict, dependsOn, warnings, podVerdict } of cases) {
    const said = (await beside(given, object)).filter(({ code }) => code !== "unchecked");
    const isWarned = Boolean(dependsOn) || warnings.length > 0 || podVerdict === "reject";
    expect(outcome(said.some(isRefusal), said.length > 0), id).toBe(
      outcome(verdict === "reject" && !dependsOn, isWarned),
    );
  }
});
