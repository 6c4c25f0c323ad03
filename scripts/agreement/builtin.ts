// The agreement of the built-in schemas, and of validate, with one server.

import { apiVersionOf } from "../../src/api/kind-name.js";
import { minorNumber } from "../../src/api/versions.js";
import { convertBuiltins } from "../../src/convert/builtin/convert.js";
import { readSpec } from "../../src/convert/openapi/spec.js";
import { renderCollection } from "../../src/convert/render/collection.js";
import { bytesOf } from "../../src/convert/render/fragments.js";
import { factsFor, type ReleaseFacts } from "../../src/facts/index.js";
import { restoreSpelling } from "../../src/schema/file-spelling.js";
import type { Schema } from "../../src/schema/types.js";
import { type ApiServer, taggedSpec } from "../support/apiserver.js";
import { validateChecker } from "./checkers.js";
import { compare, type Settings, type Subject } from "./compare.js";
import type { Edit } from "./edits.js";
import { discover, type Resource } from "./judge.js";
import { type Report, VALIDATE } from "./report.js";
import { isSkippedByOldServers, samplesFor } from "./samples.js";
import { fileResolver, pathText, pruned } from "./values.js";

type SchemaOf = (resource: Pick<Resource, "apiVersion" | "kind">) => Schema;

/** The strict schemas of the server's release, by resource. */
export async function releaseSchemas(server: ApiServer, facts?: ReleaseFacts): Promise<SchemaOf> {
  const spec = readSpec([{ origin: server.url, bytes: Buffer.from(await taggedSpec(server)) }]);
  const { kinds } = renderCollection(convertBuiltins(spec, facts ?? factsFor(`v${server.version}`)));
  return ({ apiVersion, kind }) => {
    const entry = kinds.find((each) => apiVersionOf(each.kind) === apiVersion && each.kind.kind === kind);
    if (!entry) throw new Error(`no schema for ${apiVersion} ${kind}`);
    return restoreSpelling(JSON.parse(bytesOf(entry.strict).toString())) as Schema;
  };
}

/** The samples of every kind that the server can create, or of those that `kinds` matches. */
export async function builtinSubjects(server: ApiServer, kinds = /./): Promise<Subject[]> {
  // The sample Binding needs a Pod to bind.
  await server.call("/api/v1/namespaces/default/pods", {
    metadata: { name: "unbound" },
    spec: { containers: [{ name: "main", image: "main" }] },
  });
  const schemaOf = await releaseSchemas(server);
  const creatable = (await discover(server)).filter(({ verbs, kind }) => verbs.includes("create") && kinds.test(kind));
  return creatable.flatMap((resource): Subject[] => {
    const schema = schemaOf(resource);
    const samples = samplesFor(resource);
    if (samples.length === 0)
      throw new Error(`scripts/agreement/samples has no ${resource.apiVersion} ${resource.kind}`);
    return samples.map((sample) => ({ resource, schema, manifest: pruned(sample, schema, fileResolver(schema)) }));
  });
}

/** Where the schemas differ from the server on purpose. */
export function isExempt(server: ApiServer, { resource }: Subject, edit: Edit): boolean {
  const minor = minorNumber(server.version);
  // Servers refuse unknown fields from 1.25. Before, kubectl did.
  if (minor < 25 && edit.class === "unknown field") return true;
  return isSkippedByOldServers(minor, resource.kind, pathText(edit.path));
}

export async function compareBuiltins(server: ApiServer, settings: Settings, kinds = /./): Promise<Report> {
  return compare(server, await builtinSubjects(server, kinds), {
    ...settings,
    checkers: { [VALIDATE]: await validateChecker(server), ...settings.checkers },
    skip: (subject, edit) => isExempt(server, subject, edit),
  });
}
