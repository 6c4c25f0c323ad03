import { beforeAll, expect, it } from "vitest";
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
