// `npm run measure`, with a stand-in for the downloads that serves a real kube-apiserver.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kubeApiserver } from "../../scripts/support/programs.js";
import { sha256 } from "../../src/base/digest.js";
import { packageFile } from "../../src/io/package-info.js";
import { run, scratch } from "../support/cli.js";
import { fakeGitHub } from "../support/fake-github.js";
import { serve } from "../support/http.js";

const DATA = ["facts/measured.json", "facts/verified.json", "api/deprecations.json"];
const OF_STOCK_SERVERS = ["facts/gates/gates.json", "facts/updates/verified.json", "facts/defaults/types.json"];
const contentsOf = (src) =>
  Object.fromEntries([...DATA, ...OF_STOCK_SERVERS].map((file) => [file, readFileSync(join(src, file), "utf8")]));
const SHIPPED = contentsOf(packageFile("src"));

/** Returns a function that runs the command on a copy of the data. */
async function measuring(program, hash = sha256(program)) {
  const downloads = await serve(({ url }, response) => response.end(url.endsWith(".sha256") ? hash : program));
  const data = scratch(SHIPPED);
  const measure = (...args) =>
    run(packageFile("node_modules/.bin/tsx"), [packageFile("scripts/measure-facts.ts"), "--data", data, ...args], {
      env: { KUBESCHEMAS_SERVER_DOWNLOADS: downloads.url },
    });
  return { measure, data, asked: () => downloads.requests.map(({ url }) => url) };
}

test("a minor that was removed from the data is restored to the same bytes", async () => {
  const { measure, data } = await measuring(readFileSync(await kubeApiserver("1.34.3")));
  await measure("--forget", "1.34");
  for (const file of Object.keys(SHIPPED)) expect(contentsOf(data)[file], file).not.toBe(SHIPPED[file]);

  const { stdout, stderr } = await measure("1.34.3", "--no-gates");
  expect(stdout, stderr).toMatch(/^## Kubernetes 1\.34\n\nIts server enforces .* Since 1\.33:/);
  for (const file of DATA) expect(contentsOf(data)[file].split("\n")).toEqual(SHIPPED[file].split("\n"));
});

test("only a new minor's newest patch is fetched, and one with a wrong hash is not run", async () => {
  const { measure, data, asked } = await measuring("#!/bin/sh\n", "0".repeat(64));
  const tags = { "v1.34.9": {}, "v1.99.0-rc.1": {} };
  const { url } = await fakeGitHub(tags);
  expect(await measure("--new-minors", "--remote", url)).toEqual({ status: 0, stdout: "", stderr: "" });

  Object.assign(tags, { "v1.99.0": {}, "v1.99.1": {} });
  expect(await measure("--new-minors", "--remote", url)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^http.*v1\.99\.1\/.*: does not have the SHA-256 that is published beside it\n$/),
  });
  expect(asked()).toHaveLength(2);
  expect(contentsOf(data)).toEqual(SHIPPED);
});
