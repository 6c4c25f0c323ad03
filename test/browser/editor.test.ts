import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { serveSite } from "../../src/commands/serve/server.js";
import { startEditor } from "../support/language-server.js";
import { DEPLOYMENT, exampleSite, MISSPELT, widget } from "../support/manifests.js";

let site: Awaited<ReturnType<typeof serveSite>>;
let editor: Awaited<ReturnType<typeof startEditor>>;

beforeAll(async () => {
  site = await serveSite({ site: await exampleSite() });
  editor = await startEditor(site.url, {
    [`${site.url}/v1.34-strict/all.json`]: "k8s/**/*.yaml",
    [`${site.url}/widgets-strict/all.json`]: "k8s/**/*.yaml",
  });
});
afterAll(async () => {
  editor?.stop();
  await site?.close();
});

const inList = (manifest) => `apiVersion: v1\nkind: List\nitems:\n- ${manifest.replaceAll("\n", "\n  ")}`;

describe("all.json in yaml-language-server", () => {
  it("is silent on sound manifests, and on groups that it does not know", async () => {
    const foreign = "apiVersion: cert-manager.io/v1\nkind: Certificate\nspec: {}\n";
    const file = [DEPLOYMENT, widget("{colour: red}"), foreign, inList(DEPLOYMENT)].join("\n---\n");
    expect(await editor.diagnostics(file)).toEqual([]);
  });

  it.each([
    ["a misspelt field", MISSPELT, /^8: Property replcas is not allowed/],
    ["one in a container", DEPLOYMENT.replace("args:", "arg:"), /^21: Property arg is not allowed/],
    ["one in a custom resource", widget("{color: red}"), /^5: Property color is not allowed/],
    ["one in a List", inList(MISSPELT), /^11: Property replcas is not allowed/],
    ["a wrong type", DEPLOYMENT.replace("replicas: 2", 'replicas: "2"'), /^8: Must be an integer/],
    ["a word outside an enum", DEPLOYMENT.replace("IfNotPresent", "Sometimes"), /^20: .* IfNotPresent /],
    ["a misspelt kind", DEPLOYMENT.replace("Deployment", "Deploymnet"), /^2: .* Deployment, /],
    ["a removed apiVersion", DEPLOYMENT.replace("apps/v1", "extensions/v1beta1"), /^1: .* apps\/v1, /],
  ])("gives one diagnostic for %s", async (_, text, diagnostic) => {
    expect(await editor.diagnostics(text)).toEqual([expect.stringMatching(diagnostic)]);
  });

  it("takes the schema from a comment in the file", async () => {
    const comment = `# yaml-language-server: $schema=${site.url}/v1.34.3-standalone-strict/all.json\n`;
    expect(await editor.diagnostics(MISSPELT, "elsewhere")).toEqual([]);
    expect(await editor.diagnostics(comment + MISSPELT, "elsewhere")).toEqual([expect.stringMatching(/^9: .*replcas/)]);
  });

  it("shows a field's description on hover", async () => {
    expect(await editor.hover(widget("{col‸our: red}"))).toContain("What it is painted");
  });

  it("completes apiVersion, and the kinds of that apiVersion", async () => {
    expect(await editor.completions("apiVersion: ‸")).toEqual(expect.arrayContaining(["apps/v1", "example.com/v1"]));
    const kinds = await editor.completions("apiVersion: batch/v1\nkind: ‸");
    expect(kinds.sort()).toEqual(["CronJob", "CronJobList", "Job", "JobList"]);
  });

  it("completes the fields of this kind only", async () => {
    const fields = await editor.completions(DEPLOYMENT.replace("replicas: 2", "‸"));
    expect(fields).toEqual(expect.arrayContaining(["replicas", "strategy", "minReadySeconds"]));
    expect(fields).not.toContain("serviceName");
  });

  it("completes enum values", async () => {
    const values = await editor.completions(DEPLOYMENT.replace("IfNotPresent", "‸"));
    expect(values).toEqual(["Always", "IfNotPresent", "Never"]);
  });
});
