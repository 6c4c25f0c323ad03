import { afterAll, beforeAll, expect, inject, test, vi } from "vitest";
import { apiPath, discover } from "../../../scripts/agreement/judge.js";
import { comparePodSecurity } from "../../../scripts/agreement/pod-security.js";
import { startApiServer } from "../../../scripts/support/apiserver.js";
import { CASES } from "./cases.js";

let server: Awaited<ReturnType<typeof startApiServer>>;
let resources: Awaited<ReturnType<typeof discover>>;

function create(object, query = "") {
  const { apiVersion, kind, metadata } = object;
  const { name } = resources.find((each) => each.apiVersion === apiVersion && each.kind === kind);
  const namespace = metadata.namespace ? `namespaces/${metadata.namespace}/` : "";
  return server.call(`${apiPath(apiVersion)}/${namespace}${name}${query}`, object);
}

beforeAll(async () => {
  server = await startApiServer("1.34.3", { gates: "default" });
  resources = await discover(server);
  for (const object of CASES.flatMap(({ given }) => given)) expect((await create(object)).status).toBe(201);
  // Policies come into force in the order of their writing, and then their params are looked for.
  const last = CASES.findLast(({ said }) => said.startsWith("policy"));
  await vi.waitFor(async () => expect((await create(last.object, "?dryRun=All")).text).toContain("failed expression"), {
    timeout: 120_000,
    interval: 250,
  });
});
afterAll(() => server?.stop());

test.each(CASES.map((each) => [each.name, each]))("%s", async (_name, { object, said }) => {
  const { status, warnings } = await create(object, "?dryRun=All&fieldValidation=Strict");
  const [code] = said.split(" ");
  const wanted = { "": "accepted", "admission-warning": "warned", "pods-refused": "warned" }[code] ?? "refused";
  expect(status >= 400 ? "refused" : warnings.length > 0 ? "warned" : "accepted").toBe(wanted);
});

test("random Pods get the server's verdict at each level", async () => {
  const { accepted, refused, differences } = await comparePodSecurity(server, inject("releaseSite"), 600, 1);
  expect(differences).toEqual([]);
  expect(Math.min(accepted, refused)).toBeGreaterThan(150);
});
