// What `validate` makes of a rendered repository: clusters, pins, secrets and changes.
import { dirname } from "node:path";
import { beforeAll, expect, inject, test } from "vitest";
import { kustomize } from "../../scripts/support/programs.js";
import { kubeschemas, scratch } from "../support/cli.js";
import { WIDGET_CRD, widget } from "../support/manifests.js";
import { crdOf, gitRepository, resourceOf } from "../support/projects.js";
import { sourceFiles, widgetSpec } from "../support/specs.js";

let PATH: string;
beforeAll(async () => {
  PATH = `${dirname(await kustomize())}:${process.env.PATH}`;
});

async function validate(cwd, args = [], env = {}) {
  const site = args.includes("--source") ? [] : ["--site", inject("releaseSite")];
  const all = ["validate", ".", "--gitops", "--json", "--ignore-missing-schemas", ...site, ...args];
  const { status, stdout, stderr } = await kubeschemas(all, { cwd, env: { PATH, ...env } });
  return { ...JSON.parse(stdout), status, stdout, stderr };
}

const flux = (spec = {}) => ({
  apiVersion: "kustomize.toolkit.fluxcd.io/v1",
  kind: "Kustomization",
  metadata: { name: "apps", namespace: "flux-system" },
  spec: {
    path: "./apps",
    targetNamespace: "shop",
    prune: true,
    sourceRef: { kind: "GitRepository", name: "flux-system" },
    ...spec,
  },
});

test("each cluster has its own CRDs, and a resource that they share is counted once", async () => {
  const kustomization = "resources: [crd.yaml, ../../base]\n";
  const cwd = scratch({
    "base/kustomization.yaml": "resources: [a.yaml]\n",
    "base/a.yaml": widget("{colour: blue}"),
    "clusters/prod/kustomization.yaml": kustomization,
    "clusters/prod/crd.yaml": WIDGET_CRD,
    "clusters/staging/kustomization.yaml": kustomization,
    "clusters/staging/crd.yaml": WIDGET_CRD.replace("green", "blue"),
  });
  expect(await validate(cwd)).toMatchObject({
    summary: { resources: 3, invalid: 1 },
    findings: [{ path: "spec.colour", clusters: [expect.stringContaining("prod")] }],
  });
});

test("a listed project is built at the version that is pinned, or else back to the last that serves an apiVersion", async () => {
  const [GROUP, GITHUB] = ["external-secrets.io", "https://github.com/external-secrets/external-secrets"];
  const project = gitRepository();
  for (const minor of [1, 2, 3, 4, 5, 6]) {
    const crd = crdOf("Store", GROUP, [`of${minor}`]);
    if (minor <= 3) crd.spec.versions[0].name = "v1beta1";
    project.tag(`v0.${minor}.0`, { "config/crds/bases/a.yaml": crd });
  }
  const env = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${project.url}.insteadOf`,
    GIT_CONFIG_VALUE_0: GITHUB,
    GIT_ALLOW_PROTOCOL: "file",
  };
  const args = [
    "--version",
    "1.33.0",
    "--source",
    scratch(sourceFiles({ "v1.33.0": widgetSpec() })),
    "--cache",
    scratch(),
  ];
  const store = { "a.yaml": { ...resourceOf("Store", GROUP, { of2: 1 }), apiVersion: `${GROUP}/v1beta1` } };

  const pin = { "kustomization.yaml": { resources: ["a.yaml", `${GITHUB}/config/crds?ref=v0.2.0`] } };
  expect(await validate(scratch({ ...store, ...pin }), args, env)).toMatchObject({
    used: ["external-secrets@0.2.0"],
    summary: { valid: 1, invalid: 0, warnings: 0 },
  });
  expect(await validate(scratch(store), args, env)).toMatchObject({
    findings: [{ path: "spec.of2", message: expect.stringContaining("(by external-secrets@0.3.0)") }],
    warnings: [{ code: "guessed-version", message: expect.stringContaining("external-secrets@0.6.0") }],
  });
});

test("a variable from a Secret is in no message, name or change, and an unset one is counted", async () => {
  const rule = { rule: "self.size() < 3", messageExpression: "'is ' + self.substring(1) + ' now'" };
  const crd = crdOf("Note", "example.com");
  crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.text = {
    type: "string",
    maxLength: 20,
    "x-kubernetes-validations": [rule],
  };
  const note = (name, spec) =>
    `${JSON.stringify({ ...resourceOf("Note", "example.com", spec), metadata: { name } })}\n---\n`;
  const variable = (name) => `\${${name}}`;
  const repository = (WORD) =>
    scratch({
      "flux/apps.yaml": flux({
        postBuild: { substituteFrom: ["words", "absent"].map((name) => ({ kind: "Secret", name })) },
      }),
      "flux/words.yaml": {
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name: "words", namespace: "flux-system" },
        stringData: { WORD },
      },
      "flux/crd.yaml": crd,
      "apps/a.yaml":
        note("a", { text: variable("WORD") }) + note(variable("WORD"), { size: "1" }) + note("c", variable("SPEC")),
    });
  const { stdout, findings, unchecked, changes } = await validate(repository("hunter2"), [
    "--base",
    repository("hunter1"),
  ]);
  expect(stdout).not.toContain("unter");
  expect(findings).toMatchObject([{ name: "***" }, { message: expect.stringContaining("is *** now") }]);
  expect(unchecked).toMatchObject([{ path: "spec", message: expect.stringContaining("SPEC") }]);
  expect(changes).toContainEqual(
    expect.objectContaining({ fields: [{ path: "spec.text", before: "***", after: "***" }] }),
  );
});

test("a claim that leaves a pruned build is a warning, unless pruning was off for it", async () => {
  const claim = (name, annotations = {}) => ({
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name, annotations },
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
  });
  const kept = claim("kept", { "kustomize.toolkit.fluxcd.io/prune": "disabled" });
  const before = {
    "flux/apps.yaml": flux(),
    "apps/a.yaml": claim("lost"),
    "apps/b.yaml": kept,
    "apps/c.yaml": claim("moved"),
  };
  // The base lies inside the repository, as a second checkout in CI does.
  const repository = gitRepository();
  const inBase = Object.entries(before).map(([path, content]) => [`before/${path}`, content]);
  repository.tag("after", {
    ...Object.fromEntries(inBase),
    "flux/apps.yaml": flux(),
    "apps/db/c.yaml": claim("moved"),
  });
  expect(await validate(repository.folder, ["--base", "before"])).toMatchObject({
    status: 0,
    warnings: [{ code: "data-loss", file: "apps/a.yaml", name: "lost", namespace: "shop" }],
    changes: [
      { action: "removed", name: "kept" },
      { action: "removed", name: "lost" },
    ],
  });
});

test("what is unseen fails a run only with --fail-on-unseen, and is no warning", async () => {
  const sourceRef = { kind: "GitRepository", name: "other" };
  const source = {
    apiVersion: "source.toolkit.fluxcd.io/v1",
    kind: "GitRepository",
    metadata: { name: "other", namespace: "flux-system" },
    spec: { url: "https://127.0.0.1:1/other.git" },
  };
  const cwd = scratch({ "apps.yaml": flux({ sourceRef }), "source.yaml": source });
  expect(await validate(cwd, ["--fail-on-warnings"])).toMatchObject({
    status: 0,
    unseen: [{ reason: "other-repository" }],
  });
  expect(await validate(cwd, ["--fail-on-unseen"])).toMatchObject({ status: 1, valid: false });
});
