import { expect, it, onTestFinished } from "vitest";
import { hasShared, sharedPath } from "../../scripts/support/shared.js";
import { serveSite } from "../../src/commands/serve/server.js";
import { openPage } from "../support/chromium.js";
import { CLI, readJson, run, scratch } from "../support/cli.js";

it.skipIf(!hasShared)("loads its first view of 444 releases in under 300 kB, even uncompressed", async () => {
  const site = scratch();
  const generate = [
    "sh",
    "-c",
    '"$@" --source "$UPSTREAM"',
    "sh",
    process.execPath,
    CLI,
    "gen",
    "--all",
    "--out",
    site,
  ];
  expect(await run(sharedPath("tools/upstream.mjs"), generate)).toMatchObject({ status: 0 });
  expect(readJson(site, "index.json").collections.length).toBeGreaterThanOrEqual(444);
  const server = await serveSite({ site });
  onTestFinished(() => server.close());

  const { page, requests } = await openPage(`${server.url}/`);
  await page.waitForLoadState("networkidle");
  expect(await page.locator("#kinds a").count()).toBeGreaterThan(80);
  const weight = { sent: 0, uncompressed: 0 };
  for (const request of requests) {
    weight.sent += (await request.sizes()).responseBodySize;
    weight.uncompressed += (await (await request.response()).body()).length;
  }
  console.log(
    `first view: ${requests.length} requests, ${weight.sent} bytes sent, ${weight.uncompressed} uncompressed`,
  );
  expect(weight.uncompressed).toBeLessThan(300_000);
});
