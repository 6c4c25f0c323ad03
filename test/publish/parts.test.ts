import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { pick } from "../../src/api/versions.js";
import { silentLog } from "../../src/base/log.js";
import { parseBudget } from "../../src/publish/budget.js";
import { withLease } from "../../src/publish/lease.js";
import { withoutDescriptions } from "../../src/publish/selection.js";
import { cacheControlOf } from "../../src/publish/stores/bucket.js";
import { Folder } from "../../src/publish/stores/folder.js";
import { scratch } from "../support/cli.js";

test.each([
  ['{"description":"a","properties":{"description":{"description":"b"}}}', '{"properties":{"description":{}}}'],
  ['{"allOf":[{"if":{"description":"a"}}],"items":{"description":"b"}}', '{"allOf":[{"if":{}}],"items":{}}'],
  ['{"default":{"description":"kept"},"enum":[{"description":"kept"}]}', undefined],
  ['{"maximum":9223372036854775807,"minimum":-9223372036854775808,"multipleOf":0.12345678901234568}', undefined],
  ['{"pattern":"\\":9223372036854775807,"}', undefined],
])("without descriptions: %s", (schema, bare) => {
  expect(withoutDescriptions(Buffer.from(schema)).toString()).toBe(bare ?? schema);
});

test.each([
  ["latest:2", ["v1.10.1", "v1.11.0"]],
  ["latest:9", ["v1.9.3", "v1.10.1", "v1.11.0"]],
  ["minors:2", ["v1.10.0", "v1.10.1", "v1.11.0"]],
  ["1.10", ["v1.10.1"]],
  ["~1.10", ["v1.10.0", "v1.10.1"]],
  ["x", ["x"]],
  ["master", ["master"]],
  ["flux", []],
])("%s picks %j", (text, names) => {
  expect(pick(text, ["v1.11.0", "v1.10.1", "v1.10.0", "v1.9.3", "v1.12.0-rc.1", "master", "x"])).toEqual(names);
});

test.each([
  ["v1.33.12-standalone-strict/pod-v1.json", "public, max-age=86400"],
  ["v1.36.0-rc.1-strict/v1/pod.json", "public, max-age=86400"],
  ["v1.33-strict/v1/pod.json", "public, max-age=300"],
  ["search/search.example.com-v1/index.json", "public, max-age=300"],
  ["v1.33.12/index.json", "no-cache"],
  ["cert-manager@1.18.2-strict/all.json", "public, max-age=86400"],
  ["cert-manager@1.18-strict/all.json", "public, max-age=300"],
  ["_catalog/cert-manager.io/issuer_v1.json", "public, max-age=300"],
  ["_search.json", "no-cache"],
  ["index.html", "no-cache"],
])("%s is cached as %s", (path, header) => {
  expect(cacheControlOf(path)).toBe(header);
});

test("sizes", () => {
  expect(["1GB", "1.5 GiB", "500m", "12", "none"].map(parseBudget)).toEqual([1e9, 1.5 * 2 ** 30, 5e8, 12, Infinity]);
});

test("a lock from another machine is waited for until it expires", async () => {
  const lock = ".kubeschemas/elsewhere-1-abc.lock";
  const folder = scratch({ [lock]: "" });
  const work = vi.fn(async () => {});
  const leased = withLease(new Folder(folder), silentLog, work);
  await sleep(100);
  expect(work).not.toHaveBeenCalled();
  utimesSync(join(folder, lock), new Date(0), new Date(0));
  await leased;
  expect([work.mock.calls.length, readdirSync(join(folder, ".kubeschemas"))]).toEqual([1, []]);
});

test("a publish that slept past its lock's expiry stops", async () => {
  onTestFinished(() => void vi.useRealTimers());
  const leased = withLease(new Folder(scratch()), silentLog, async (check) => {
    check();
    vi.setSystemTime(Date.now() + 60_000);
    check();
  });
  await expect(leased).rejects.toThrow(/could not be renewed in time/);
});
