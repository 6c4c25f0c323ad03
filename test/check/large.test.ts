import { expect, inject, test } from "vitest";
import { validateManifests } from "../../src/validate/validate.js";

const secret = (data) => ({ apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, data });
const misspelt = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "b" }, dta: {} };

async function findingsOf(...objects) {
  const { results } = await validateManifests({
    site: inject("releaseSite"),
    manifests: objects.map((content) => ({ content })),
  });
  const found = [];
  for await (const { findings } of results) found.push(findings.map(({ message }) => message).join());
  return found;
}

test.each([
  [1_000_000, /^$/],
  [3_000_000, /may hold at most 1048576/],
  [8_000_000, /takes no request of more than 3145728/],
])("a Secret's value of %d characters gets its own verdict, and so does the next document", async (length, verdict) => {
  expect(await findingsOf(secret({ key: "A".repeat(length) }), misspelt)).toEqual([
    expect.stringMatching(verdict),
    expect.stringContaining("unknown field"),
  ]);
});

test("so does a text that is too long for JavaScript's patterns", async () => {
  const named = { ...secret({}), metadata: { name: "a.".repeat(1_500_000) } };
  expect(await findingsOf(named, misspelt)).toEqual([
    expect.stringMatching(/^must /),
    expect.stringContaining("unknown field"),
  ]);
});
