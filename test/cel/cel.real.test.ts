import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { type ApiServer, startApiServer } from "../../scripts/support/apiserver.js";
import { CEL_CASES, CEL_CRD, resourceFor } from "../support/cel-cases.js";

// test/cel/cel.test.ts holds validate to the same outcomes.

const RULES = "/apis/example.com/v1/rules";
let server: ApiServer;

beforeAll(async () => {
  server = await startApiServer("1.34.3", { gates: "default" });
  const { status, text } = await server.call("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", CEL_CRD);
  if (status !== 201)
    throw new Error(
      JSON.parse(text)
        .details.causes.map(({ field, message }) => `${field}: ${message}`)
        .join("\n"),
    );
  await vi.waitFor(async () => expect((await server.call(RULES)).status).toBe(200), { timeout: 60_000 });
});
afterAll(() => server?.stop());

it.each(CEL_CASES)("on kube-apiserver, $rule $outcome", async (each) => {
  const { status, text } = await server.call(`${RULES}?dryRun=All&fieldValidation=Strict`, resourceFor(each));
  const outcome =
    status === 201 ? "holds" : /evaluating rule/.test(text) ? "errs" : /it is false/.test(text) && "fails";
  expect(outcome, text).toBe(each.outcome);
});
