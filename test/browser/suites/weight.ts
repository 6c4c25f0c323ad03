import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { shortDigest } from "../../../src/base/digest.js";
import { host } from "../../support/browser-site.js";
import { openPage, search } from "../../support/chromium.js";
import { readJson } from "../../support/cli.js";
import { site } from "./site.js";

const [RELEASES, PROJECTS, VERSIONS] = [444, 400, 10];

const numbers = (length) => Array.from({ length }, (_, position) => position);
const projectName = (number) => `some-operator-${number}`;
const groupsOf = (number) => [`config.operator-${number}.example.io`, `operator-${number}.example.io`];

/** Digests do not compress, so they are most of the index's weight. */
function summary(name, type, more = {}) {
  const digests = { contentDigest: shortDigest(name), inputDigest: shortDigest(name, "input") };
  return { name, type, kinds: 6, ...more, ...digests, recipe: shortDigest(type) };
}

/** The first view reads only the root index, so the collections that this one lists need not exist. */
function largeRoot() {
  const releases = numbers(RELEASES).map((n) => summary(`v1.${Math.floor(n / 13)}.${n % 13}`, "release"));
  const versions = numbers(PROJECTS).flatMap((project) =>
    numbers(VERSIONS).map((n) => {
      const groups = groupsOf(project);
      return summary(`${projectName(project)}@1.${Math.floor(n / 4)}.${n % 4}`, "project", {
        groups,
        ownGroups: groups,
      });
    }),
  );
  const collections = [...releases, ...versions];
  const aliases = collections.flatMap(({ name }) =>
    [name.replace(/\.\d+$/, ""), name.split("@")[0]].map((alias) => [alias, name]),
  );
  const gone = numbers(300).map((n) => ({
    apiVersion: `group${n % 20}.k8s.io/v1beta1`,
    kind: `AdmissionConfiguration${n}`,
    first: releases[n].name,
    last: releases[n + 100].name,
    removedIn: releases[n + 101].name,
  }));
  const live = readJson(site, "index.json").lifecycle.kinds.filter(({ last }) => last === "v1.34.3");
  const lasting = { first: releases[0].name, last: releases.at(-1).name };
  const lifecycle = { basis: "", kinds: [...gone, ...live.map((life) => ({ ...life, ...lasting }))] };
  return { formatVersion: 1, collections, aliases: Object.fromEntries(aliases), lifecycle };
}

function largeSearch() {
  const kinds = numbers(PROJECTS).flatMap((project) =>
    groupsOf(project).flatMap((group) =>
      ["Cluster", "Backup", `Thing${project}`].map((kind) => ({
        apiVersion: `${group}/v1`,
        kind,
        collection: `${projectName(project)}@1.2`,
      })),
    ),
  );
  return { formatVersion: 1, kinds };
}

it("loads its first view of 444 releases and 4,000 versions of projects in under 300 kB gzipped", async () => {
  const files = { [`${site}/index.json`]: largeRoot(), [`${site}/_search.json`]: largeSearch() };
  const { page, requests } = await openPage(
    await host(site, async (path) => files[path] && Buffer.from(JSON.stringify(files[path]))),
  );
  await page.waitForLoadState("networkidle");
  expect(await page.locator(".projects li").count()).toBe(PROJECTS);
  const bodies = await Promise.all(requests.map(async (request) => (await request.response()).body()));
  const sizes = bodies.map((body) => gzipSync(body).length);
  console.log(`first view: ${sizes.join(" + ")} bytes with gzip`);
  expect(sizes).toHaveLength(2);
  expect(sizes[0] + sizes[1]).toBeLessThan(300_000);

  // The search asks for one file, once, and from then on answers within the key's own event.
  expect((await search(page, "thing77"))[0]).toContain("in some-operator-77@1.2");
  const answers = await page.getByLabel("Search kinds").evaluate((input) =>
    ["t", "thi", "thing42"].map((value) => {
      const start = performance.now();
      Object.assign(input, { value }).dispatchEvent(new Event("input"));
      return { first: document.querySelector("#kinds b").textContent, ms: Math.round(performance.now() - start) };
    }),
  );
  console.log(`search: ${answers.map(({ ms }) => ms).join(", ")} ms a key`);
  expect([answers.at(-1).first, requests.length]).toEqual(["Thing42", bodies.length + 1]);
});
