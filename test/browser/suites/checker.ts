import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { hasShared, sharedPath } from "../../../scripts/support/shared.js";
import { FLAG_REMEDIES } from "../../../src/check/remedies.js";
import { packageFile } from "../../../src/io/package-info.js";
import { crd, host } from "../../support/browser-site.js";
import { check, eventually, hashOf, heading, openPage } from "../../support/chromium.js";
import { kubeschemas, scratch } from "../../support/cli.js";
import { base, site } from "./site.js";

const yamlOf = (...objects) => objects.map((object) => stringify(object, { version: "1.1" })).join("---\n");
const fixture = (name) => readFileSync(packageFile(`test/fixtures/validate/${name}`), "utf8");

const POD = `apiVersion: v1
kind: Pod
metadata:
  name: a
spec:
  containers:
    - name: a
      image: a
      imagePullPolicy: Allways
`;

/** What the page shows, one line for each finding or warning. */
const shown = (page) =>
  page.locator(".result li").evaluateAll((items) =>
    items.map((item) => {
      const text = (selector) => item.querySelector(selector)?.textContent ?? "";
      return [item.dataset.place, text(".badge"), item.dataset.code, text(".finding-path"), text(".message")].join(
        " | ",
      );
    }),
  );

/** What the command prints for the same text, in the same form. */
async function told(text, ...args) {
  const cwd = scratch({ manifest: text });
  const { stdout } = await kubeschemas(["validate", "manifest", "--site", site, "--json", ...args], { cwd });
  // Where the command names its own flags, the page has other words. A kind without a schema is only not checked.
  const worded = stdout
    .replaceAll(" (--gitops fills in variables)", "")
    .replaceAll(FLAG_REMEDIES.noCrd, "paste its CRD too, to have it checked")
    .replaceAll(FLAG_REMEDIES.otherVersion, "you can choose another above");
  const { findings, warnings, unchecked } = JSON.parse(worded);
  const lines = (list, label) =>
    list.map(({ line, column, code, path, message }) =>
      [
        `${line}:${column}`,
        code === "no-schema" ? "not checked" : label,
        code,
        path,
        message.replace(/`([^`]+)`/g, "$1"),
      ].join(" | "),
    );
  return [...lines(findings, "error"), ...lines(warnings, "warning"), ...lines(unchecked, "not checked")];
}

async function expectAgreement(link, text, ...args) {
  const { page } = await openPage(base, link);
  const [expected] = await Promise.all([told(text, ...args), check(page, text)]);
  expect((await shown(page)).sort()).toEqual(expected.sort());
  return expected;
}

it("loads its code only when it is used, sends the text nowhere, and links a finding to its line and field", async () => {
  const { page, requests } = await openPage(base, "#/v1.34");
  await page.getByRole("link", { name: "Check" }).click();
  await heading(page, "Check a manifest");
  const checkerRequests = () => requests.filter((request) => request.url().includes("_checker.js"));
  expect(checkerRequests()).toEqual([]);

  await check(page, POD);
  expect(checkerRequests()).toHaveLength(1);
  expect(new Set(requests.map((request) => request.method()))).toEqual(new Set(["GET"]));
  expect(requests.map((request) => request.url()).join()).not.toContain("Allways");
  expect(await page.locator(".summary").textContent()).toBe("1 resource: 0 valid, 1 invalid.");
  expect(await page.locator(".gutter mark").allTextContents()).toEqual(["9\n"]);
  await page.getByRole("button", { name: "line 9" }).click();
  const selection = (area) => area.value.slice(area.selectionStart, area.selectionEnd);
  expect(await page.getByLabel("Manifests").evaluate(selection)).toBe("      imagePullPolicy: Allways");

  await page.getByRole("link", { name: "spec.containers[0].imagePullPolicy" }).click();
  await page.locator('[data-path="spec.containers.imagePullPolicy"][aria-selected=true]').waitFor();
  await page.goBack();
  expect(await page.getByLabel("Manifests").inputValue()).toBe(POD);
});

it("gives the command's findings for built-in kinds, the site's CRDs, pasted CRDs and bad YAML", async () => {
  const named = (apiVersion, kind, spec) => ({ apiVersion, kind, metadata: { name: "a" }, spec });
  const resources = yamlOf(
    named("example.com/v1", "Widget", { min: 20, code: "b", note: "a" }),
    named("helm.example.io/v1", "HelmRelease", { chart: "a", install: { retries: -2 } }),
    named("nobody.example.io/v1", "Thing", {}),
    named("v1", "Endpoints", undefined),
    crd("bad.example.io", "Bad", ["v1"], { properties: { a: { type: "strnig" } } }),
  );
  const text = [POD, POD, resources, fixture("widget-crd.yaml"), fixture("application.yaml"), "a: [\n"].join("---\n");
  const codes = (await expectAgreement("#/v1.34?check", text, "--version", "1.34")).map((line) => line.split(" | ")[2]);
  expect(codes).toEqual(expect.arrayContaining(["bad-value", "cel-rule", "duplicate-resource", "no-schema", "syntax"]));
});

it.skipIf(!hasShared)("gives the command's findings for a manifest that breaks each rule", async () => {
  const cases = readFileSync(sharedPath("cases/rules.jsonl"), "utf8").trim().split("\n");
  const text = yamlOf(...cases.map((line) => JSON.parse(line).object));
  const lines = await expectAgreement("#/v1.34?check", text, "--version", "1.34");
  console.log(`${cases.length} manifests: the same ${lines.length} findings and warnings`);
  expect(lines.length).toBeGreaterThan(cases.length / 4);
});

it("checks a span, and keeps the text when the releases change", async () => {
  const text = "apiVersion: toys/v1\nkind: Widget\nspec: {size: 1, colour: red}\n";
  const { page } = await openPage(base, "#/v1.20?check");
  await check(page, text);
  expect(await page.locator(".summary").textContent()).toBe("1 resource: 1 valid, 0 invalid.");
  await page.getByLabel("End of the span").selectOption("and each minor up to 1.21");
  await eventually(() => page.locator(".result h2").allTextContents()).toEqual(["Widget invalid from 1.21"]);
  expect(hashOf(page)).toBe("#/v1.20?check=v1.21.0");
  expect(await shown(page)).toEqual(await told(text, "--version", "1.20..1.21"));
  await check(page, text.replace("colour: red", "weight: 1"));
  expect(await page.locator(".result h2").allTextContents()).toEqual(["Widget invalid in 1.20"]);
});

it("checks against the version of a project that is shown", async () => {
  const text =
    "apiVersion: helm.example.io/v1\nkind: HelmRelease\nmetadata: {name: a}\nspec: {chart: a, timeout: 1m}\n";
  const lines = await expectAgreement("#/deployer@1.10?check", text, "--with", "deployer@1.10");
  expect(lines).toEqual([expect.stringContaining("unknown-field | spec.timeout")]);
  const forced = text.replace("timeout", "force");
  const span = await expectAgreement("#/deployer@1.10?check=deployer@1.11", forced, "--with", "deployer@1.10..1.11");
  expect(span).toEqual([expect.stringContaining("unknown-field | spec.force")]);
});

it("takes dropped and chosen files, however they were saved", async () => {
  const { page } = await openPage(base, "#/v1.34?check");
  const expected = await told(POD, "--version", "1.34");
  const saved = Buffer.from(`\ufeff${POD.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.locator("[type=file]").setInputFiles(join(scratch({ "pod.yaml": saved }), "pod.yaml"));
  await eventually(() => shown(page)).toEqual(expected);

  await check(page, "");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`\ufeff${text}`], "pod.yaml"));
    return transfer;
  }, POD);
  await page.getByLabel("Manifests").dispatchEvent("drop", { dataTransfer });
  await eventually(() => shown(page)).toEqual(expected);
});

const editorText = (page) => page.getByLabel("Manifests").inputValue();

it("loses no text to Back, to opened files or to a reload", async () => {
  const { page } = await openPage(base, "#/v1.20?check");
  await check(page, "a: older");
  await page.getByLabel("Release or collection", { exact: true }).selectOption("1.34");
  await page.getByText("Against v1.34.3").waitFor();
  await check(page, POD);
  await page.goBack();
  await page.getByText("Against v1.20.2").waitFor();
  expect(await editorText(page)).toBe(POD);
  await page.goForward();
  await page.getByText("Against v1.34.3").waitFor();

  const folder = scratch({ "b.yaml": POD.replace("name: a", "name: b"), "c.json": '{"apiVersion": "v1"}' });
  const openFiles = () =>
    page.locator("[type=file]").setInputFiles(["b.yaml", "c.json"].map((name) => join(folder, name)));
  const places = () => page.locator(".result button").allTextContents();
  await openFiles();
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await editorText(page)).toBe(POD);
  await openFiles();
  await eventually(places).toEqual(["line 9", "b.yaml:9", "c.json:1"]);
  await page.reload();
  await eventually(places).toEqual(["line 9", "b.yaml:9", "c.json:1"]);
  expect(await page.locator(".gutter mark").allTextContents()).toEqual(["9\n", "19\n", "21\n"]);
});

it("keeps a release and an operator's version, wherever a finding leads", async () => {
  const { page } = await openPage(base, "#/v1.21?check");
  await page.getByLabel("Add an operator").selectOption("deployer");
  await page.getByLabel("Version of deployer").selectOption("1.10.0");
  const choice = "#/v1.21?check&with=deployer@1.10.0";
  await eventually(() => page.getByLabel("Version of deployer").inputValue()).toBe("deployer@1.10.0");
  await check(
    page,
    "apiVersion: helm.example.io/v1\nkind: HelmRelease\nmetadata: {name: a}\nspec: {chart: a, timeout: 1m}",
  );
  await page.getByRole("link", { name: "spec.timeout" }).click();
  await heading(page, "HelmRelease");
  await page.getByRole("link", { name: "Check", exact: true }).click();
  await eventually(() => shown(page)).toEqual([expect.stringContaining("unknown-field")]);
  expect(hashOf(page)).toBe(choice);
  await page.getByLabel("Take out deployer").click();
  await page.getByText("1 resource: 1 valid, 0 invalid.").waitFor();
});

it("says what it does not check and what it assumes, in sight on a phone", async () => {
  const { page } = await openPage(base, "#/v1.34?check", { viewport: { width: 360, height: 640 } });
  const named = (apiVersion, kind) => ({ apiVersion, kind, metadata: { name: "a" } });
  await page.getByLabel("Manifests").evaluate((area) => area.scrollIntoView());
  await check(page, yamlOf(named("certs.exmaple.io/v1", "Certificate"), named("nobody.example.org/v1", "Thing")));
  expect(await page.locator(".summary").textContent()).toBe("2 resources: 0 valid, 0 invalid, 2 not checked.");
  const { y, height } = await page.locator(".summary").boundingBox();
  expect([y >= 0, y + height < 320]).toEqual([true, true]);
  expect(await page.locator(".message").allTextContents()).toEqual([
    "no schema for certs.exmaple.io/v1 Certificate; did you mean certs.example.io/v1?",
    "no schema for nobody.example.org/v1 Thing: paste its CRD too, to have it checked",
  ]);
  expect(await page.locator(".coverage").first().textContent()).toMatch(/default feature gates.*webhooks/);

  await check(page, `${POD.replace("imagePullPolicy: Allways", "lifecycle: {stopSignal: SIGINT}")}  os: {name: linux}`);
  expect(await shown(page)).toEqual([expect.stringContaining("dropped-field")]);
  await page.getByLabel("Feature gates").selectOption("all");
  await page.getByText("1 resource: 1 valid, 0 invalid.").waitFor();
});

it.each(["_checker.js", "pod.json"])("names %s when it cannot get it, and tries again", async (name) => {
  let status = 503;
  const { page } = await openPage(
    await host(site, async (path) => (path.endsWith(name) ? status : undefined)),
    "#/?check",
  );
  await check(page, POD);
  expect(await page.locator(".results .notice").textContent()).toMatch(new RegExp(`${name}.*: the host answered 503`));
  status = undefined;
  await page.getByRole("button", { name: "Try again" }).click();
  await eventually(() => shown(page)).toHaveLength(1);
});
