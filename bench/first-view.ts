import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { startRawHost } from "../scripts/support/git-host.js";
import { scratch } from "../scripts/support/scratch.js";
import { writeBrowserAlone } from "../src/site/browser-files.js";

/** What Chromium downloads, gzipped, until the home page of the branch `schemas` has come to rest. */
export async function firstViewBytes(repository: string): Promise<number> {
  const raw = await startRawHost(repository);
  const pages = scratch();
  writeBrowserAlone(pages, `${raw.url}/schemas`);
  const body = readFileSync(join(pages, "index.html"));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  try {
    const page = await browser.newPage();
    const home = `${raw.url}/schemas/`;
    await page.route(home, (route) => route.fulfill({ body, contentType: "text/html" }));
    await page.goto(home, { waitUntil: "networkidle", timeout: 0 });
    await page.waitForSelector("main[aria-busy=false]");
    const failed = raw.requests.find(({ status }) => status !== 200);
    if (failed) throw new Error(`${failed.path}: the browser got ${failed.status}`);
    return raw.requests.reduce((total, { bytes }) => total + bytes, gzipSync(body).length);
  } finally {
    await browser.close();
    raw.stop();
  }
}
