import { describe, expect, it } from "vitest";
import { kubeconform } from "../../../scripts/support/programs.js";
import { host, succeed } from "../../support/browser-site.js";
import { check, eventually, field, hashOf, heading, openPage, search } from "../../support/chromium.js";
import { run, scratch } from "../../support/cli.js";
import { MARKUP } from "../../support/tiny-releases.js";
import { server, site } from "./site.js";

const open = async (link = "", options = {}) => (await openPage(`${server.url}/`, link, options)).page;
const found = (page) => page.locator("#kinds a").allTextContents();

describe("search", () => {
  it("narrows as you type, by name, capitals and apiVersion", async () => {
    const page = await open();
    await page.getByLabel("Search kinds").pressSequentially("pod");
    expect((await found(page))[0]).toBe("Pod v1");
    expect(await search(page, "hpa")).toEqual([
      "HorizontalPodAutoscaler autoscaling/v2",
      "HorizontalPodAutoscaler autoscaling/v1",
    ]);
    expect(await search(page, "batch job")).toEqual(["Job batch/v1", "CronJob batch/v1"]);
    expect(await search(page, "<b>none")).toEqual([]);
    expect(await page.locator("#sidebar [role=status]").textContent()).toBe("No kind matches “<b>none”.");
  });

  it("finds a removed kind, and says what to use", async () => {
    const page = await open("#/v1.21");
    await page.getByLabel("Search kinds").fill("widget");
    expect(await found(page)).toEqual(["Widget toys/v1", "Widget toys/v1beta1 removed in 1.21"]);
    await page.locator("#kinds a").last().click();
    await eventually(() => page.locator(".notice").textContent()).toBe(
      "Removed in 1.21. Use toys/v1 Widget. See it in 1.20.",
    );
  });
});

describe("the field tree", () => {
  it("shows types, descriptions, required marks and enums, and follows a cycle", async () => {
    const page = await open("#/v1.21/toys/v1/Widget");
    const parts = (path) => field(page, path).locator(".head > *, .description").allTextContents();
    expect(await parts("spec.size")).toEqual(["size", "integer", "required", "How many."]);
    expect(await parts("spec.mode")).toEqual(["mode", "string", "Fast", "Slow", MARKUP]);
    await field(page, "spec.parts").getByText("list of object").click();
    await field(page, "spec.parts.parts").locator(".head").click();
    expect(await parts("spec.parts.parts.size")).toContain("required");
    await field(page, "spec.parts").locator(".arrow").click();
    expect(await field(page, "spec.parts.size").count()).toBe(0);
  });

  it("finds a field at any depth", async () => {
    const page = await open("#/latest/apps/v1/Deployment");
    await page.getByLabel("Find a field").fill("liveness grpc port");
    expect(await page.locator(".head b").first().textContent()).toBe(
      "spec.template.spec.containers.livenessProbe.grpc.port",
    );
  });

  it("keeps markup in a description as text", async () => {
    const page = await open("#/v1.21/toys/v1/Widget?field=spec.mode");
    expect(await page.locator(".lead").textContent()).toBe(MARKUP);
    expect(await page.locator("img, .description *").count()).toBe(0);
    expect(await page.title()).toBe("Widget · toys/v1 · v1.21.0 · kubeschemas");
  });
});

describe("deep links", () => {
  it("open a field, and follow the selection through a reload", async () => {
    const path = "spec.template.spec.containers.imagePullPolicy";
    const page = await open(`#/1.34/apps/v1/Deployment?field=${path}`);
    const selected = page.locator("[role=treeitem][aria-selected=true]");
    expect(await selected.getAttribute("data-path")).toBe(path);
    expect((await selected.boundingBox()).y).toBeLessThan(page.viewportSize().height);
    await field(page, "spec.replicas").click();
    await page.reload();
    expect(await selected.getAttribute("data-path")).toBe("spec.replicas");
  });

  it("keep the kind across a change of release, and the way back", async () => {
    const page = await open("#/v1.21/toys/v1/Widget");
    await page.getByLabel("Release or collection", { exact: true }).selectOption("1.20");
    await field(page, "spec.colour").waitFor();
    await page.getByLabel("Release or collection: patch").selectOption("v1.20.0");
    expect(hashOf(page)).toBe("#/v1.20.0/toys/v1/Widget");
    await page.goBack();
    await page.goBack();
    await field(page, "spec.weight").waitFor();
  });

  it.each([
    ["#/v1.9/v1/Pod", "This site has no v1.9. The nearest: v1.20.0."],
    ["#/minors:3", "This site has no minors:3. The nearest: v1.34.3."],
    ["#/v1.20?compare=constructor", "This site has no constructor. Go to v1.20.2."],
  ])("say what is wrong with %s", async (link, message) => {
    expect(await (await open(link)).locator(".notice").textContent()).toBe(message);
  });
});

it("works by keyboard alone", async () => {
  const page = await open("#/v1.20");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("/", "w", "i");
  await page.getByText("Searching the whole site").waitFor({ state: "detached" });
  await press("ArrowDown", "Enter");
  await heading(page, "Widget");
  expect(hashOf(page)).toBe("#/v1.20/toys/v1beta1/Widget");
  await press("f", "ArrowDown", "End", "ArrowUp", "ArrowRight", "ArrowRight");
  expect(hashOf(page)).toBe("#/v1.20/toys/v1beta1/Widget?field=spec.parts.size");
  await press("ArrowLeft", "ArrowLeft");
  expect(await page.locator(":focus").getAttribute("aria-expanded")).toBe("false");
  await press("/", "Escape");
  expect(await found(page)).toHaveLength(4);
});

it("pictures the releases that serve each version", async () => {
  const page = await open("#/v1.20/toys/v1beta1/Widget");
  const rows = await page
    .locator(".timeline .row:not(.axis)")
    .evaluateAll((nodes) =>
      nodes.map((row) => [
        row.querySelector(".label").textContent,
        ...[...row.querySelectorAll(".track > *")].map((cell) => cell.title),
      ]),
    );
  expect(rows).toEqual([
    ["toys/v1beta1", "1.20: toys/v1beta1 Widget", "", ""],
    ["toys/v1", "1.20: toys/v1 Widget", "1.21: toys/v1 Widget", ""],
  ]);
  expect(await page.locator(".notice").textContent()).toBe("Removed in 1.21. Use toys/v1 Widget.");
});

it("compares two releases, with links to the fields", async () => {
  const page = await open("#/v1.21.0");
  await page.getByRole("link", { name: "Compare" }).click();
  await heading(page, "v1.20.2 → v1.21.0");
  expect(await page.locator(".changes li > :first-child").allTextContents()).toEqual([
    "toys/v1beta1 Gadget",
    "toys/v1beta1 Widget",
    "WidgetSpec.colour",
    "WidgetSpec.weight",
  ]);
  await page.locator("summary").first().click();
  await page.getByRole("link", { name: "toys/v1 Widget spec.colour" }).click();
  await page.locator('[data-path="spec.colour"][aria-selected=true]').waitFor();
});

async function copied(page, label) {
  await page.getByLabel(`Copy: ${label}`).click();
  await page.getByLabel(`Copy: ${label}`).getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function runCopied(command, manifest) {
  expect(command).toContain(`-schema-location ${server.url}`);
  const cwd = scratch({ "manifest.yaml": manifest });
  return run("sh", ["-c", command.replace("kubeconform", await kubeconform())], { cwd });
}

it("copies a URL, a modeline and a command that work", async () => {
  const page = await open("#/v1.21/toys/v1/Widget", CLIPBOARD);
  const url = `${server.url}/v1.21.0-strict/toys-v1/widget.json`;
  expect(await copied(page, "Schema URL")).toBe(url);
  expect((await fetch(url)).status).toBe(200);
  expect(await copied(page, "Editor modeline")).toBe(
    `# yaml-language-server: $schema=${server.url}/v1.21.0-strict/all.json`,
  );

  const manifest = { apiVersion: "toys/v1", kind: "Widget", spec: { size: 1, typo: 2 } };
  expect((await runCopied(await copied(page, "kubeconform"), manifest)).stdout).toContain("typo");
  await page.getByLabel("Strict").uncheck();
  expect(await runCopied(await copied(page, "kubeconform"), manifest)).toMatchObject({ status: 0 });
});

it("shows a set of CRDs, with its rules and a command that works", async () => {
  const page = await open("", CLIPBOARD);
  await page.getByLabel("Release or collection", { exact: true }).selectOption("kites");
  await page.locator("main").getByRole("link", { name: "Kite" }).click();
  await field(page, "spec.tail").click();
  expect(await field(page, "spec.tail").locator(".rules div").allInnerTexts()).toEqual([
    'default "long"',
    "at most 9 characters",
    "CEL rule\nself != 'x'",
  ]);
  await field(page, "status").locator(".head").click();
  expect(await field(page, "status.heights").locator(".type").textContent()).toBe("list of integer");
  const kite = { apiVersion: "example.com/v1", kind: "Kite", metadata: { name: "a" }, spec: { tail: "long" } };
  const namespace = { apiVersion: "v1", kind: "Namespace", metadata: { name: "a" } };
  const both = [kite, namespace].map((each) => JSON.stringify(each)).join("\n---\n");
  expect(await runCopied(await copied(page, "kubeconform"), both)).toMatchObject({ status: 0 });
});

it("works on a published copy with one release and no descriptions", async () => {
  const copy = scratch();
  await succeed("publish", copy, "--site", site, "--select", "1.21", "--no-descriptions");
  const { page } = await openPage(await host(copy));
  await page.locator("main").getByRole("link", { name: "Widget" }).click();
  expect(await field(page, "spec.size").locator(".head").textContent()).toBe("sizeintegerrequired");
  expect(await page.locator(".description").count()).toBe(0);
  expect(await page.locator(".timeline .span").allTextContents()).toEqual(["1.21"]);
  expect(await search(page, "top")).toEqual(["SpinningTop toys/v1"]);
  await page.getByRole("link", { name: "Check" }).click();
  await check(page, "apiVersion: toys/v1\nkind: Widget\nspec: {}");
  expect(await page.locator(".finding-path").allTextContents()).toEqual(["spec.size"]);
});

it("fits a phone, in light and in dark", async () => {
  const backgrounds = new Set();
  for (const [colorScheme, link] of [
    ["light", ""],
    ["dark", "#/latest/batch/v1/CronJob?field=spec.jobTemplate.spec.template.spec.containers.env.valueFrom.fieldRef"],
    ["light", "#/v1.20?compare=latest"],
  ]) {
    const page = await open(link, { colorScheme, viewport: { width: 360, height: 740 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor));
    await page.getByLabel("Search kinds").fill("spinning");
    await page.locator("#kinds a").click();
    await heading(page, "SpinningTop");
    expect(await page.locator("#kinds").isVisible()).toBe(false);
  }
  expect(backgrounds.size).toBe(2);
});

it("closes the list of kinds on a phone, after a tap outside it", async () => {
  const page = await open("#/v1.21", { viewport: { width: 360, height: 740 }, hasTouch: true });
  await page.getByLabel("Search kinds").tap();
  expect(await page.locator("#kinds").isVisible()).toBe(true);
  await page.locator("h1").tap();
  expect(await page.locator("#kinds").isVisible()).toBe(false);
});

it("leads from a file that serve lacks to the nearest that the site has", async () => {
  const page = await open();
  expect((await page.goto(`${server.url}/v1.21.7-strict/toys-v1/widget.json`)).status()).toBe(404);
  await page.getByRole("link").click();
  await page.getByRole("link", { name: "v1.21.0" }).click();
  await field(page, "spec.size").waitFor();
});

it("works under a base path", async () => {
  const base = await host(site);
  const { page } = await openPage(base, "index.html#/v1.21/toys/v1/Widget");
  expect(await page.locator(".usage code").first().textContent()).toBe(`${base}v1.21.0-strict/toys-v1/widget.json`);
  expect(await field(page, "spec.size").isVisible()).toBe(true);
});

it("names a file that it cannot get, and tries again", async () => {
  let isDown = true;
  const base = await host(site, async (path) => (isDown && path.endsWith("widget.json") ? 503 : undefined));
  const { page } = await openPage(base, "#/v1.21/toys/v1/Widget");
  expect(await page.getByRole("alert").textContent()).toContain("toys-v1/widget.json: the host answered 503");
  isDown = false;
  await page.getByRole("button", { name: "Try again" }).click();
  await eventually(() => field(page, "spec.size").count()).toBe(1);
});
