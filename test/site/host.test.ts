import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readCollectionIndex, readListed, readRootIndex } from "../../src/indexes/site-files.js";
import { openSite } from "../../src/site/read.js";
import { verifySite } from "../../src/site/verify.js";
import { scratch } from "../support/cli.js";
import { serve } from "../support/http.js";
import { siteOf, smallSpec } from "../support/small-sites.js";

const folder = await siteOf({ "v1.32.0": smallSpec(), "v1.33.0": smallSpec() });
const WIDGET = "v1.33.0-strict/example.k8s.io-v1/widget.json";

/** Serves the site. `answers` may put a text or a status in a path's place. */
async function host(answers = {}) {
  return serve(({ url }, response) => {
    const answer = answers[url.slice(1)] ?? (existsSync(folder + url) ? readFileSync(folder + url) : 404);
    if (typeof answer === "number") response.writeHead(answer, { "retry-after": 3600 }).end();
    else response.end(answer);
  });
}

async function readWidget(url, settings, release = "v1.33.0") {
  const site = openSite(url, settings);
  await readRootIndex(site);
  return readListed(site, (await readCollectionIndex(site, release)).kinds[0].strict);
}

test("a file that is not the one in its index is refused and never kept, and a sound one is downloaded once", async () => {
  const answers = { [WIDGET]: "{}" };
  const [{ url, requests }, cache] = [await host(answers), scratch()];
  await expect(readWidget(url, { cache })).rejects.toThrow(`${url}/${WIDGET}: is not the file that its index names`);
  answers[WIDGET] = undefined;
  expect(await readWidget(url, { cache })).toEqual(readFileSync(join(folder, WIDGET)));
  requests.length = 0;
  await readWidget(url, { cache });
  expect(requests.map((request) => request.url)).toEqual(["/index.json"]);
});

test("a host that throttles is read from the cache with a warning, and one that refuses is not", async () => {
  const [answers, warnings] = [{}, []];
  const { url } = await host(answers);
  const settings = { cache: scratch(), log: { warn: (line) => warnings.push(line) } };
  const widget = await readWidget(url, settings);
  answers["index.json"] = 429;
  expect(await readWidget(url, settings)).toEqual(widget);
  expect(warnings).toEqual([expect.stringMatching(/429.*60 minutes; going on with the copy in the cache/)]);
  await expect(readWidget(url, { ...settings, cache: scratch() })).rejects.toThrow("429");
  answers["index.json"] = 401;
  await expect(readWidget(url, settings)).rejects.toThrow("401");
});

test("a cache that cannot be written stops nothing", async () => {
  const cache = join(scratch({ file: "" }), "file");
  expect(await readWidget((await host()).url, { cache })).toEqual(readFileSync(join(folder, WIDGET)));
});

test("verify asks a host for every file, or for those of a selection", async () => {
  const { url } = await host({ [WIDGET]: "{}", "v1.32/all.json": 404 });
  expect((await verifySite(url)).problems).toEqual([
    expect.stringContaining(`${url}/${WIDGET}: has 2 bytes`),
    `${url}/v1.32/all.json: is missing`,
  ]);
  expect(await verifySite(url, ["1.32", "latest"])).toMatchObject({ collections: 2, problems: [] });
  await expect(verifySite(url, ["1.34"])).rejects.toThrow("no release matches 1.34");
});
