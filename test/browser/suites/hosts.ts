import { describe, expect, it } from "vitest";
import { lifecyclePath } from "../../../src/indexes/indexes.js";
import { writeBrowserAlone } from "../../../src/site/browser-files.js";
import { host } from "../../support/browser-site.js";
import { check, field, heading, openPage, search } from "../../support/chromium.js";
import { readJson, scratch } from "../../support/cli.js";
import { mockCluster } from "../../support/mock-cluster.js";
import { site } from "./site.js";

const WIDGET = "#/v1.21/toys/v1/Widget";

describe("a page that stands apart from its site", () => {
  /** `answers` replace the site's files whose path ends so. */
  async function openApart(link, answers = {}) {
    const branch = await host(site, async (path) => Object.entries(answers).find(([end]) => path.endsWith(end))?.[1]);
    const pages = scratch();
    writeBrowserAlone(pages, branch);
    return { branch, ...(await openPage(await host(pages), link, {}, [branch])) };
  }

  it("reads the site, offers only its URLs, and checks against it", async () => {
    const { page, requests, branch } = await openApart(WIDGET);
    for (const line of await page.locator(".usage code").allTextContents()) expect(line).toContain(branch.slice(0, -1));
    expect((await search(page, "hr"))[0]).toContain("HelmRelease");
    await page.getByRole("link", { name: "Check" }).click();
    await check(page, "apiVersion: toys/v1\nkind: Widget\nspec: {}");
    expect(await page.locator(".finding-path").allTextContents()).toEqual(["spec.size"]);
    const own = requests
      .map((request) => request.url())
      .filter((url) => url.startsWith("http") && !url.startsWith(branch));
    expect(own.map((url) => new URL(url).pathname)).toEqual(["/team/schemas/", "/team/schemas/_checker.js"]);
  });

  it.each([
    [429, "it limits how often it may be asked. Wait a few minutes"],
    [404, "If the site has just been updated, try again in five minutes"],
  ])("says what a %i means, and recovers", async (status, words) => {
    const answers = { "widget.json": status };
    const { page } = await openApart(WIDGET, answers);
    expect(await page.getByRole("alert").textContent()).toContain(words);
    answers["widget.json"] = undefined;
    await page.getByRole("button", { name: "Try again" }).click();
    await field(page, "spec.size").waitFor();
  });

  it("tells of no removal where a project's history is older than the root index, or not there yet", async () => {
    const path = lifecyclePath("deployer");
    const lifecycle = readJson(site, path);
    const kinds = lifecycle.kinds.map(({ removedIn, ...life }) => ({ ...life, last: "deployer@1.10.0" }));
    for (const answer of [Buffer.from(JSON.stringify({ ...lifecycle, kinds })), 404]) {
      const { page } = await openApart("#/deployer", { [path]: answer });
      await heading(page, "deployer 1.11.2");
      expect(await page.locator(".card h3").allTextContents()).toEqual(["helm.example.io/v11"]);
    }
  });
});

it("gives up on a host that hangs", async () => {
  const base = await host(site, (path) => (path.endsWith("widget.json") ? new Promise(() => {}) : undefined));
  // A false clock holds for a whole context, so these options are no other test's.
  const { page } = await openPage(base, "#/v1.21", { timezoneId: "UTC" });
  await page.clock.install();
  await Promise.all([page.waitForRequest(/widget.json/), page.evaluate((link) => location.assign(link), WIDGET)]);
  await page.clock.fastForward(20_000);
  await page.getByText("widget.json: no answer in 20 seconds").waitFor();
});

it("shows a cluster's kinds, and checks against them alone", async () => {
  const cluster = await mockCluster();
  expect((await cluster.gen()).status).toBe(0);
  const base = await host(cluster.site);
  const { page } = await openPage(base);
  await heading(page, "Cluster prod");
  expect(await page.locator(".usage code").nth(1).textContent()).toContain(`${base}prod{{.StrictSuffix}}/`);
  await page.locator("main").getByRole("link", { name: "Tenant" }).click();
  await field(page, "spec.values").getByText("free-form").waitFor();
  await page.getByRole("link", { name: "Check" }).click();
  await page.getByText("Against prod").waitFor();
  await check(page, "apiVersion: apps.example.com/v1\nkind: Tenant\nmetadata: {name: a}\nspec: {share: 0}");
  await page.getByRole("link", { name: "spec.share" }).click();
  await page.locator('[data-path="spec.share"][aria-selected=true]').waitFor();
});
