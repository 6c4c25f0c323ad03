import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { hasShared, startUpstream } from "../../scripts/support/shared.js";
import { silentLog } from "../../src/base/log.js";
import { writeCollection } from "../../src/generate/named.js";
import { writeSite } from "../../src/site/writer.js";
import { crd, host, projectVersion, succeed } from "../support/browser-site.js";
import { openPage, search } from "../support/chromium.js";
import { readJson, scratch } from "../support/cli.js";
import { smallSpec, sourceOf } from "../support/small-sites.js";

const RELEASES = 444;
const PROJECTS = 100;
const VERSIONS = ["1.16.5", "1.17.4", "1.18.2"];

/** Real specs where they are at hand. Otherwise small ones, in which kinds come and go as often as the real ones did. */
async function addReleases(site) {
  if (hasShared) {
    const upstream = await startUpstream();
    await succeed("gen", "--all", "--source", upstream.url, "--out", site).finally(upstream.stop);
    return;
  }
  const specs = Array.from({ length: RELEASES }, (_, position) => {
    const minor = Math.floor(position / 12);
    const kinds = Array.from({ length: 12 }, (_, kind) => `AdmissionConfiguration${minor * 10 + kind}`);
    return [`v1.${minor}.${position % 12}`, smallSpec(kinds)];
  });
  await succeed("gen", "--all", "--source", sourceOf(Object.fromEntries(specs)), "--out", site);
}

async function addProjects(site) {
  const projects = [];
  for (let number = 0; number < PROJECTS; number++) {
    const groups = [`config.operator-${number}.example.io`, `operator-${number}.example.io`];
    const crds = groups.flatMap((group) =>
      ["Cluster", "Backup", `Thing${number}`].map((kind) => crd(group, kind, ["v1"], {})),
    );
    projects.push(await projectVersion(`some-operator-${number}`, crds));
  }
  // A host keeps the newest version of most projects, as the shipped pipeline does.
  const versions = projects.flatMap((project, number) =>
    VERSIONS.slice(number % 11 === 0 ? 0 : -1).map((version) => ({ ...project, name: `${project.name}@${version}` })),
  );
  await writeSite(site, silentLog, async (writer) => versions.flatMap((version) => writeCollection(writer, version)));
}

it("loads its first view of 444 releases and 100 projects in under 300 kB, even uncompressed", async () => {
  const site = scratch();
  await addReleases(site);
  await addProjects(site);
  expect(readJson(site, "index.json").collections.length).toBeGreaterThanOrEqual(RELEASES + PROJECTS);

  const { page, requests } = await openPage(await host(site));
  await page.waitForLoadState("networkidle");
  expect(await page.locator(".projects li").count()).toBe(PROJECTS);
  const bodies = await Promise.all(requests.map(async (request) => (await request.response()).body()));
  const sizes = bodies.map((body) => body.length);
  console.log(`first view: ${sizes.join(" + ")} bytes, ${gzipSync(Buffer.concat(bodies)).length} with gzip`);
  expect.soft(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);

  // The search asks for one file, once, and from then on answers within the key's own event.
  expect((await search(page, "thing77"))[0]).toContain("in some-operator-77@1.18");
  const answers = await page.getByLabel("Search kinds").evaluate((input) =>
    ["t", "th", "thi", "thin", "thing", "thing4", "thing42"].map((value) => {
      const start = performance.now();
      Object.assign(input, { value }).dispatchEvent(new Event("input"));
      return { first: document.querySelector("#kinds b").textContent, ms: Math.round(performance.now() - start) };
    }),
  );
  console.log(`search: ${answers.map(({ ms }) => ms).join(", ")} ms a key`);
  expect([answers.at(-1).first, requests.length]).toEqual(["Thing42", bodies.length + 1]);
});
