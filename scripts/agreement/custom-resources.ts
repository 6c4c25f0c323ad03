// The agreement of the schemas made from CRDs with a server that has those CRDs.
import { setTimeout as sleep } from "node:timers/promises";
import { apiVersionOf } from "../../src/api/kind-name.js";
import { stringifyJson } from "../../src/base/json.js";
import { silentLog } from "../../src/base/log.js";
import { convertCustomKinds } from "../../src/convert/crd/custom-kind.js";
import { readCrd } from "../../src/convert/crd/read-crd.js";
import { renderCollection } from "../../src/convert/render/collection.js";
import { bytesOf } from "../../src/convert/render/fragments.js";
import { restoreSpelling } from "../../src/schema/file-spelling.js";
import type { Schema } from "../../src/schema/types.js";
import { readDocuments } from "../../src/yaml/documents.js";
import { compare, type Settings, type Subject, seededRandom } from "./compare.js";
import { randomCrd, randomResource } from "./custom-resources-random.js";
import { acceptedSample } from "./custom-resources-samples.js";
import { apiPath, type Caller, judge, type Resource } from "./judge.js";
import type { Report } from "./report.js";

export interface Crd {
  metadata: { name: string };
  spec: { names: { plural: string }; [field: string]: unknown };
}

/** A served version of an installed CRD. */
export interface Installed {
  resource: Resource;
  /** As the CRD has it. */
  declared: Schema;
  /** The strict schema file. */
  schema: Schema;
}

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/** Creates a CRD. Gives the server's reason if it refuses. */
export async function installCrd(server: Caller, crd: Crd): Promise<string | undefined> {
  // There is no webhook to convert between versions.
  const { status, text } = await server.call(CRDS, stringifyJson({ ...crd, spec: { ...crd.spec, conversion: null } }));
  return status === 201 ? undefined : text;
}

/** Converts a CRD, and waits until the server serves each of its versions. */
export async function servedVersions(server: Caller, crd: Crd): Promise<Installed[]> {
  const documents = readDocuments({ origin: crd.metadata.name, bytes: Buffer.from(stringifyJson(crd)) });
  const installed: Installed[] = [];
  for (const custom of documents.flatMap((document) => readCrd(document, silentLog))) {
    const [file] = renderCollection(convertCustomKinds([custom])).kinds;
    const [apiVersion, name] = [apiVersionOf(custom), crd.spec.names.plural];
    const resource = { apiVersion, kind: custom.kind, name, namespaced: custom.scope === "Namespaced", verbs: [] };
    for (let tries = 0; (await server.call(`${apiPath(apiVersion)}/${name}`)).status !== 200; tries++) {
      if (tries > 600) throw new Error(`${apiVersion} ${custom.kind} is not served`);
      await sleep(100);
    }
    const schema = file && (restoreSpelling(JSON.parse(bytesOf(file.strict).toString())) as Schema);
    if (schema) installed.push({ resource, declared: custom.schema, schema });
  }
  return installed;
}

/** Installs real CRDs, makes a resource of each version that the server accepts, and edits it. */
export async function compareCustomResources(
  server: Caller,
  crds: readonly Crd[],
  settings: Settings,
): Promise<Report> {
  for (const crd of crds) {
    const refusal = await installCrd(server, crd);
    if (refusal) throw new Error(`the server refuses ${crd.metadata.name}: ${refusal}`);
  }
  const random = seededRandom(settings.seed);
  const subjects: Subject[] = [];
  for (const crd of crds) {
    for (const { resource, declared, schema } of await servedVersions(server, crd)) {
      const isAccepted = async (manifest: unknown) => (await judge(server, resource, manifest)).verdict === "accept";
      subjects.push({ resource, schema, manifest: await acceptedSample(resource, declared, random, isAccepted) });
    }
  }
  return compare(server, subjects, settings);
}

/** Made-up CRDs mix defaults, nulls, branches and pruning more densely than real ones do. */
export async function compareRandomCrds(
  server: Caller,
  seed: number,
  count: number,
  resourcesEach: number,
): Promise<Report> {
  const random = seededRandom(seed);
  const crds: Crd[] = [];
  for (let tries = 0; crds.length < count; tries++) {
    const crd = randomCrd(`r${seed}x${tries}.example.com`, random);
    const refusal = await installCrd(server, crd);
    if (!refusal) crds.push(crd);
    else if (tries > 20 * count) throw new Error(`the server refuses nearly every CRD: ${refusal}`);
  }
  const subjects: Subject[] = [];
  for (const crd of crds) {
    for (const { resource, declared, schema } of await servedVersions(server, crd)) {
      for (let made = 0; made < resourcesEach; made++)
        subjects.push({ resource, schema, manifest: randomResource(resource, declared, random) });
    }
  }
  return compare(server, subjects, { seed, edits: 0 });
}
