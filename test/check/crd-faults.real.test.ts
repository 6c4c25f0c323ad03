import { afterAll, beforeAll, expect, it } from "vitest";
import { type ApiServer, startApiServer } from "../../scripts/support/apiserver.js";
import { COSTLY, CRD_FAULTS } from "../support/crd-faults.js";

// test/check/crd-faults.test.ts holds validate to the same verdicts.

const CREATE = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All&fieldValidation=Strict";
let server: ApiServer;

beforeAll(async () => {
  server = await startApiServer("1.34.3", { gates: "default" });
});
afterAll(() => server?.stop());

it.each([...CRD_FAULTS, ...COSTLY])("on kube-apiserver, case %#: $line", async ({ crd, isRefused }) => {
  const { status, text } = await server.call(CREATE, crd);
  expect(status, text).toBe(isRefused ? 422 : 201);
});
