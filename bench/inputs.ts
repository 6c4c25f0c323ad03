// What the benchmarks run on. All of it comes from one real server's spec and the project's samples.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { stringify } from "yaml";
import { answerAsGitHub } from "../scripts/support/github.js";
import { realReleases, SPEC_PATH } from "../scripts/support/real-releases.js";
import { scratch } from "../scripts/support/scratch.js";
import { readSpec } from "../src/convert/openapi/spec.js";
import { type Definitions, type Schema, typeName } from "../src/schema/types.js";
import { mapSubschemas, resolve } from "../src/schema/walk.js";

export const VERSION = "1.33.4";
export const TAG = `v${VERSION}`;

/** A folder for `gen --source`, and the spec in it. */
export const SOURCE = await realReleases(VERSION);
export const SPEC = join(SOURCE, TAG, SPEC_PATH);

/** Earlier minors have their spec in another form. */
const FIRST_MINOR = 5;
const [MINORS, PATCHES] = [33, 14];

/** About as many as Kubernetes has had, oldest first. */
export const EVERY_TAG = Array.from(
  { length: MINORS * PATCHES },
  (_, position) => `v1.${FIRST_MINOR + Math.floor(position / PATCHES)}.${position % PATCHES}`,
);

/** GitHub on loopback. Each minor has a spec of its own: the real one, with the minor in its commonest description. */
export async function startGitHub(): Promise<{ url: string; requests(): number; stop(): void }> {
  const text = readFileSync(SPEC, "utf8");
  const specs = new Map<string, Buffer>();
  const specOf = (tag: string): Buffer | undefined => {
    const minor = tag.replace(/\.\d+$/, "");
    if (!specs.has(minor)) specs.set(minor, Buffer.from(text.replaceAll("Annotations is", `In ${minor}, this is`)));
    return specs.get(minor);
  };
  for (const tag of EVERY_TAG) specOf(tag);

  let requests = 0;
  const server = createServer(answerAsGitHub(() => EVERY_TAG, specOf)).on("request", () => requests++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: () => requests,
    stop: () => server.close().closeAllConnections(),
  };
}

const OPERATORS = 3;

/** Operators embed Kubernetes' own types, so these CRDs do: one for each `…Spec` of the core, apps and batch groups. */
export function madeUpCrds(): string {
  const { definitions } = readSpec([{ origin: SPEC, bytes: readFileSync(SPEC) }]);
  const types = [...definitions.keys()].filter((name) => /\.(core|apps|batch)\.v1\.\w+Spec$/.test(name));
  const files = Array.from({ length: OPERATORS }, (_, number) => `operator-${number}.example.com`).flatMap((group) =>
    types.map((name) => {
      const crd = crdOf(group, typeName(name), structural({ $ref: name }, definitions));
      return [`${group}/${typeName(name)}.yaml`, stringify(crd, { aliasDuplicateObjects: false })];
    }),
  );
  return scratch(Object.fromEntries(files));
}

/** The type as controller-gen writes it. */
function structural(use: Schema, definitions: Definitions): Schema {
  const description = use.description ?? resolve(use, definitions).description;
  if (/\.(IntOrString|Quantity)$/.test(use.$ref ?? "")) {
    return { description, anyOf: [{ type: "integer" }, { type: "string" }], "x-kubernetes-int-or-string": true };
  }
  if (use.$ref?.endsWith(".ObjectMeta")) return { description, type: "object" };
  const { type, format, required, properties, items, additionalProperties } = resolve(use, definitions);
  const own = { description, type, format, required, properties, items, additionalProperties };
  return mapSubschemas(JSON.parse(JSON.stringify(own)), (child) => structural(child, definitions));
}

export function crdOf(group: string, kind: string, spec: Schema): object {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  };
}
