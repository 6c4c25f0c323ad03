import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

/** Without these, Chromium calls home as it starts. */
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

let launched: ReturnType<typeof chromium.launch> | undefined;
afterAll(async () => (await launched)?.close());

/** The program's path, from `variable` or from PATH. */
export function onPath(program, variable) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? paths.find(existsSync);
  if (!path) throw new Error(`${program} is not on PATH: install it, or set ${variable}`);
  return path;
}

const launch = () => chromium.launch({ executablePath: onPath("chromium", "CHROMIUM"), args: QUIET });

const contexts = new Map();

/** A context costs far more than a tab, and the page stores nothing outside its tab. */
async function contextWith(options) {
  launched ??= launch();
  const key = JSON.stringify(options);
  if (!contexts.has(key)) contexts.set(key, await (await launched).newContext(options));
  return contexts.get(key);
}

/** Opens `base` + `link`. The test fails if the page throws, breaks its policy or asks for anything outside `base` and `others`. */
export async function openPage(base, link = "", options = {}, others = []) {
  const page = await (await contextWith(options)).newPage();
  page.setDefaultTimeout(30_000);
  const [requests, faults] = [[], []];
  page.on("request", (request) => requests.push(request));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect([
      ...faults,
      ...requests
        .map((request) => request.url())
        .filter((url) => ![base, "blob:", ...others].some((start) => url.startsWith(start))),
    ]).toEqual([]);
  });
  await page.goto(base + link);
  await page.waitForSelector("main[aria-busy=false]");
  return { page, requests };
}

export const eventually = (read) => expect.poll(read, { timeout: 20_000 });
export const hashOf = (page) => new URL(page.url()).hash;
export const field = (page, path) => page.locator(`[data-path="${path}"] > .field`);
export const heading = (page, name) => page.getByRole("heading", { level: 1, name, exact: true }).waitFor();

/** Types into the site's search, and gives its whole answer. */
export async function search(page, query) {
  await page.getByLabel("Search kinds").fill(query);
  await page.getByText("Searching the whole site").waitFor({ state: "detached" });
  return page.locator("#kinds a").allTextContents();
}

/** Puts a text in the checker at once, as a paste does, and waits for its results. */
export async function check(page, text) {
  await page.getByLabel("Manifests").evaluate((area, value) => {
    Object.assign(area, { value }).dispatchEvent(new Event("input"));
  }, text);
  await page.locator(".results[aria-busy=false]").waitFor({ state: "attached", timeout: 120_000 });
}
