import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readOpenApiSet } from "../../src/generate/openapi.js";
import { listInputs } from "../../src/io/inputs.js";
import { scratch } from "../support/cli.js";
import { widgetSpec } from "../support/specs.js";

test("a link that points at itself is one unreadable file, and the rest of its folder is listed", async () => {
  const folder = scratch({ "z.yaml": "a: 1" });
  symlinkSync("loop", join(folder, "loop"));
  symlinkSync("loop.yaml", join(folder, "loop.yaml"));
  const read = await Promise.allSettled([...listInputs([folder])].map((input) => input.read()));
  expect(read).toMatchObject([
    { reason: { message: expect.stringContaining("loop.yaml: too many symbolic links") } },
    { value: { origin: join(folder, "z.yaml") } },
  ]);
});

test("an empty OpenAPI input fails its collection, whatever the other inputs hold", async () => {
  const folder = scratch({ "a.json": widgetSpec(), "b.json": "" });
  const inputs = [join(folder, "a.json"), join(folder, "b.json")];
  await expect(readOpenApiSet({ name: "a", inputs })).rejects.toThrow("b.json: has no OpenAPI document");
});

test("an OpenAPI document whose types name no kinds says why it has none", async () => {
  const object = { type: "object", properties: { kind: { type: "string" }, metadata: { type: "object" } } };
  const definitions = { "io.k8s.apimachinery.pkg.apis.meta.v1.Status": object, "org.example.v1.Teapot": object };
  const folder = scratch({ "a.json": { swagger: "2.0", paths: {}, definitions } });
  await expect(readOpenApiSet({ name: "a", inputs: [folder] })).rejects.toThrow(
    "org.example.v1.Teapot looks like one, but has neither x-kubernetes-group-version-kind nor a path",
  );
});
