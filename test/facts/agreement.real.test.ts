import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compareBuiltins, releaseSchemas } from "../../scripts/agreement/builtin.js";
import { apiPath, discover } from "../../scripts/agreement/judge.js";
import { falseRejectsOf, formatReport, totalOf, VALIDATE } from "../../scripts/agreement/report.js";
import { startApiServer } from "../../scripts/support/apiserver.js";
import { compile } from "../support/ajv.js";

describe.each(["1.25.3", "1.34.3"])("kube-apiserver %s", (version) => {
  let server = null;
  beforeAll(async () => {
    server = await startApiServer(version);
  });
  afterAll(() => server?.stop());

  test("every object of a fresh server passes, as exported", async () => {
    // A server records events of its own only after a while. One made through the core API is listed in both.
    const event = { metadata: { name: "system:node.1" }, involvedObject: { kind: "Node", name: "a" } };
    expect((await server.call("/api/v1/namespaces/default/events", event)).status).toBe(201);
    const schemaOf = await releaseSchemas(server);
    const faults = [];
    let objects = 0;
    for (const resource of (await discover(server)).filter(({ verbs }) => verbs.includes("list"))) {
      const { apiVersion, kind, name } = resource;
      const list = JSON.parse((await server.call(`${apiPath(apiVersion)}/${name}`)).text);
      if (!list.items?.length) continue;
      const [validateList, validateItem] = [list.kind, kind].map((each) =>
        compile(schemaOf({ apiVersion, kind: each })),
      );
      if (!validateList(list)) faults.push([list.kind, validateList.errors]);
      for (const item of list.items)
        if (!validateItem({ apiVersion, kind, ...item })) faults.push([kind, validateItem.errors]);
      objects += list.items.length;
    }
    console.log(`${version}: ${objects} objects exported`);
    expect(objects).toBeGreaterThan(50);
    expect(faults).toEqual([]);
  });

  test("edits of every creatable kind get no false reject", async () => {
    const report = await compareBuiltins(server, { seed: 1, edits: 45 });
    console.log(formatReport(report));
    expect(report.refused).toEqual([]);
    expect(falseRejectsOf(report)).toEqual([]);
    const [schemas, validate] = [totalOf(report), totalOf(report, VALIDATE)];
    expect(schemas.caught / schemas.rejected).toBeGreaterThan(0.9);
    expect(validate.caught).toBeGreaterThan(schemas.caught);
  });
});
