// The agreement of the built-in schemas with one server.

import { convertBuiltins } from "../../src/convert/builtin/convert.js";
import { readSpec } from "../../src/convert/openapi/spec.js";
import { renderCollection } from "../../src/convert/render/collection.js";
import { bytesOf } from "../../src/convert/render/fragments.js";
import { factsFor } from "../../src/facts/index.js";
import { apiVersionOf, type Schema } from "../../src/model/types.js";
import { type ApiServer, servedSpec } from "../support/apiserver.js";
import { compare, type Report, type Settings, type Subject } from "./compare.js";
import { discover, type Resource } from "./judge.js";
import { isSkippedByOldServers, samplesFor } from "./samples.js";
import { fileResolver, pathText, pruned } from "./values.js";

/** The strict schemas of the server's release, by resource. */
export async function releaseSchemas(server: ApiServer): Promise<(resource: Resource) => Schema> {
  // A release's tag holds the document that its server gives, less the enums.
  const lessEnums = (key: string, value: unknown): unknown =>
    key === "enum" && Array.isArray(value) ? undefined : value;
  const bytes = Buffer.from(JSON.stringify(JSON.parse(await servedSpec(server), lessEnums)));
  const { kinds } = renderCollection(
    convertBuiltins(readSpec([{ origin: server.url, bytes }]), factsFor(`v${server.version}`)),
  );
  return ({ apiVersion, kind }) => {
    const entry = kinds.find((each) => apiVersionOf(each.kind) === apiVersion && each.kind.kind === kind);
    if (!entry) throw new Error(`no schema for ${apiVersion} ${kind}`);
    return JSON.parse(bytesOf(entry.strict).toString());
  };
}

/** Goes through every kind that the server can create, or those that `kinds` matches. */
export async function compareBuiltins(server: ApiServer, settings: Settings, kinds = /./): Promise<Report> {
  const schemaOf = await releaseSchemas(server);
  const creatable = (await discover(server)).filter(({ verbs, kind }) => verbs.includes("create") && kinds.test(kind));
  const subjects = creatable.flatMap((resource): Subject[] => {
    const schema = schemaOf(resource);
    const samples = samplesFor(resource);
    if (samples.length === 0)
      throw new Error(`scripts/agreement/samples has no ${resource.apiVersion} ${resource.kind}`);
    return samples.map((sample) => ({ resource, schema, manifest: pruned(sample, schema, fileResolver(schema)) }));
  });
  // The sample Binding needs a Pod to bind.
  await server.call("/api/v1/namespaces/default/pods", {
    metadata: { name: "unbound" },
    spec: { containers: [{ name: "main", image: "main" }] },
  });
  const minor = Number(server.version.split(".")[1]);
  return compare(server, subjects, {
    ...settings,
    skip: ({ resource }, edit) =>
      isSkippedByOldServers(minor, resource.kind, pathText(edit.path)) ||
      // Servers refuse unknown fields from 1.25. Before, kubectl did.
      (minor < 25 && edit.class === "unknown field"),
  });
}
