import { textAt } from "../../src/base/path.js";
import type { Schema } from "../../src/schema/types.js";
import { discover, type Manifest, type Resource } from "../agreement/judge.js";
import { samplesFor } from "../agreement/samples.js";
import { pruned, withValue } from "../agreement/values.js";
import { type ApiServer, servedSpec } from "../support/apiserver.js";

export interface Sample {
  resource: Resource;
  name: string;
  manifest: Manifest;
}

type Definitions = Record<string, Schema>;

export function definitionOfKind(definitions: Definitions, { apiVersion, kind }: Resource): string | undefined {
  const isOfKind = (each: Record<string, string>): boolean =>
    each.kind === kind && [each.group, each.version].filter(Boolean).join("/") === apiVersion;
  return Object.keys(definitions).find((name) =>
    ((definitions[name]?.["x-kubernetes-group-version-kind"] ?? []) as Record<string, string>[]).some(isOfKind),
  );
}

/** The samples of every kind that the server stores and updates, less the fields that it lacks. Newer versions come first. */
export async function updatableSamples(server: ApiServer): Promise<Sample[]> {
  const definitions: Definitions = JSON.parse(await servedSpec(server)).definitions;
  const resolve = (use: Schema): Schema => {
    const type = definitions[use.$ref?.replace("#/definitions/", "") ?? ""] ?? use;
    return type.properties ? { ...type, additionalProperties: false } : type;
  };
  const resources = (await discover(server)).filter(({ verbs }) => verbs.includes("patch") && verbs.includes("create"));
  return resources.flatMap((resource) =>
    samplesFor(resource).map((sample) => {
      const name = textAt(sample, "metadata", "name") ?? `${textAt(sample, "metadata", "generateName")}1`;
      const fitted = pruned(sample, { $ref: definitionOfKind(definitions, resource) ?? "" }, resolve);
      return { resource, name, manifest: withValue(fitted, ["metadata", "name"], name) as Manifest };
    }),
  );
}
