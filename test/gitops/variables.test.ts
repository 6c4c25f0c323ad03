// What --gitops does without Kustomize and Helm.
import { beforeAll, describe, expect, it } from "vitest";
import { kubeschemas } from "../support/cli.js";
import { DEPLOYMENT, exampleSite } from "../support/manifests.js";

let site: string;
beforeAll(async () => {
  site = await exampleSite();
});

async function findingsIn(input, ...args) {
  const { stdout } = await kubeschemas(["validate", "-", "--site", site, "--json", ...args], { input });
  return JSON.parse(stdout).findings;
}

/** Writes `#{NAME}` as Flux's own form, which JavaScript would take for a placeholder. */
const flux = (text) => text.replaceAll("#{", "${");

describe("a variable", () => {
  const manifest = flux(DEPLOYMENT.replace("replicas: 2", "replicas: #{COUNT}"));

  it("is refused without --gitops, with a hint", async () => {
    expect(await findingsIn(manifest)).toMatchObject([{ message: expect.stringContaining("--gitops") }]);
  });

  it("with no value leaves only that value unchecked", async () => {
    expect(await findingsIn(`${manifest}extra: 1\n`, "--gitops")).toMatchObject([{ path: "extra" }]);
  });

  it("is checked with the value of --var", async () => {
    expect(await findingsIn(manifest, "--gitops", "--var", "COUNT=3")).toEqual([]);
    expect(await findingsIn(manifest, "--gitops", "--var", "COUNT=-3")).toMatchObject([{ path: "spec.replicas" }]);
    expect(await findingsIn(manifest, "--gitops", "--var", "COUNT=true")).toMatchObject([{ path: "spec.replicas" }]);
  });

  it("in quotes may stay text where no Flux Kustomization substitutes it", async () => {
    const settings = flux('apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {port: "#{PORT:=80}"}\n');
    expect(await findingsIn(settings, "--gitops")).toEqual([]);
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
    expect(await findingsIn(`${secret}immutable: never\n`, "--gitops")).toMatchObject([{ path: "immutable" }]);
  });
});
