// What --gitops does without Kustomize and Helm.
import { describe, expect, inject, it } from "vitest";
import { validateManifests } from "../../src/validate/validate.js";
import { kubeschemas } from "../support/cli.js";
import { dollars } from "../support/deploying.js";
import { DEPLOYMENT } from "../support/manifests.js";

const GITOPS = { gitops: true };

async function findingsIn(content, options = {}) {
  const { results } = await validateManifests({ site: inject("releaseSite"), manifests: [{ content }], ...options });
  const findings = [];
  for await (const result of results) findings.push(...result.findings);
  return findings;
}

describe("a variable", () => {
  const manifest = dollars(DEPLOYMENT.replace("replicas: 2", "replicas: #{COUNT}"));

  it("is refused without --gitops, with a hint", async () => {
    expect(await findingsIn(manifest)).toMatchObject([{ message: expect.stringContaining("--gitops") }]);
  });

  it("with no value leaves only that value unchecked", async () => {
    expect(await findingsIn(`${manifest}extra: 1\n`, GITOPS)).toMatchObject([{ path: "extra" }]);
  });

  it("is checked with the value of --var", async () => {
    const args = ["validate", "-", "--site", inject("releaseSite"), "--gitops", "--var", "COUNT=3", "--json"];
    const { stdout } = await kubeschemas(args, { input: manifest });
    expect(JSON.parse(stdout).summary).toMatchObject({ valid: 1, unchecked: 0 });
    expect(await findingsIn(manifest, { ...GITOPS, variables: { COUNT: "-3" } })).toMatchObject([
      { path: "spec.replicas" },
    ]);
    expect(await findingsIn(manifest, { ...GITOPS, variables: { COUNT: "true" } })).toMatchObject([
      { path: "spec.replicas" },
    ]);
  });

  it("in quotes may stay text where no Flux Kustomization substitutes it", async () => {
    const settings = dollars('apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {port: "#{PORT:=80}"}\n');
    expect(await findingsIn(settings, GITOPS)).toEqual([]);
  });
});

describe("a SOPS document", () => {
  const secret =
    "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata:\n  a: ENC[AES256_GCM,data:AA]\nsops: {version: 3.9.0}\n";

  it("is refused without --gitops, with a hint", async () => {
    const hinted = { message: expect.stringContaining("--gitops") };
    expect(await findingsIn(secret)).toMatchObject([hinted, hinted]);
  });

  it("is checked but for what is encrypted", async () => {
    expect(await findingsIn(`${secret}immutable: never\n`, GITOPS)).toMatchObject([{ path: "immutable" }]);
  });
});
