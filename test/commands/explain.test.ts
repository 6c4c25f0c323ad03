import { beforeAll, expect, it } from "vitest";
import { explainField } from "../../src/commands/explain.js";
import { kubeschemas } from "../support/cli.js";
import { exampleSite } from "../support/manifests.js";

let site: string;
beforeAll(async () => {
  site = await exampleSite();
});

const explain = (...args) => kubeschemas(["explain", "--site", site, ...args]);

it.each(["deploy.spec.strategy", "deployments.apps.spec.strategy", "Deployment.spec.strategy"])(
  "%s lists the fields, with their rules",
  async (subject) => {
    const { stdout } = await explain(subject, "--version", "1.34");
    expect(stdout).toContain("VERSION:  apps/v1 (v1.34.3)");
    expect(stdout).toMatch(/type <string>\n +- one of Recreate, RollingUpdate/);
  },
);

it("tells a limit that stands behind a condition", async () => {
  const { stdout } = await explain("ds.spec.updateStrategy.rollingUpdate.maxSurge");
  expect(stdout).toMatch(/if updateStrategy.type is RollingUpdate or unset: .*at least 0/);
  expect(stdout).not.toContain("2147483648");
});

const explained = (subject) => explainField({ site, subject, version: "1.34" });
const rulesAt = async (subject) => (await explained(subject)).rules.map(({ text }) => text).join("\n");

it.each([
  ["pod", "pod.spec.ephemeralContainers", "forbidden in a new Pod"],
  ["deploy.spec", "deploy.spec.template.metadata.labels", "selector"],
  ["deploy.spec.strategy", "deploy.spec.strategy.rollingUpdate", "takes no rollingUpdate"],
  ["pod.spec", "pod.spec.hostIPC", "os.name windows"],
  ["pod.spec.containers.env.valueFrom", "pod.spec.containers.env", "only one of value or valueFrom"],
])("a rule stands not at %s, but at %s", async (other, own, words) => {
  expect(await rulesAt(own)).toContain(words);
  expect(await rulesAt(other)).not.toContain(words);
});

it("leads a path within a free-form field to that field", async () => {
  expect(await explained("controllerrevision.data.image.tag")).toMatchObject({ path: "data", freeForm: true });
  expect((await explained("pod.spec")).freeForm).toBeUndefined();
});

it("says what is off by default", async () => {
  const { stdout } = await explain("pod.spec.containers.lifecycle.stopSignal", "--version", "1.34");
  expect(stdout).toContain("- Off by default: the server drops this field.");
  expect((await explained("pod.spec.containers.image")).offByDefault).toBeUndefined();
});

it("finds a custom kind by itself", async () => {
  const explanation = JSON.parse((await explain("widgets.spec.colour", "--json")).stdout);
  expect(explanation).toMatchObject({ formatVersion: 1, collection: "widgets", values: ["red", "green"] });
});

it.each([
  ["Deploymnet", "did you mean apps/v1 Deployment?"],
  ["deploy.spec.replicaz", "did you mean spec.replicas?"],
])("offers the nearest to %s", async (subject, hint) => {
  expect(await explain(subject)).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(hint) });
});
