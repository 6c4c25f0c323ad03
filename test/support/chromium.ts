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

function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: QUIET });
}

/** Opens `base` + `link`. The test fails if the page throws, breaks its policy or asks for anything outside `base`. */
export async function openPage(base, link = "", options = {}) {
  launched ??= launch();
  const context = await (await launched).newContext(options);
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const [requests, faults] = [[], []];
  page.on("request", (request) => requests.push(request));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect([...faults, ...requests.map((request) => request.url()).filter((url) => !url.startsWith(base))]).toEqual([]);
  });
  await page.goto(base + link);
  await page.waitForSelector("main[aria-busy=false]");
  return { page, requests };
}
