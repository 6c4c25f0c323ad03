// Asks a real API server whether it would create an object.
import type { Answer, ApiServer } from "../support/apiserver.js";

export interface Manifest {
  apiVersion: string;
  kind: string;
  [field: string]: unknown;
}

export interface Resource {
  apiVersion: string;
  kind: string;
  name: string;
  namespaced: boolean;
  verbs: string[];
  shortNames?: string[];
}

export interface Verdict {
  /** "unknown" where the answer depends on the cluster's state, and not on the object. */
  verdict: "accept" | "reject" | "unknown";
  /** One line for each fault that the server found. */
  causes: string[];
  warnings: string[];
}

export type Caller = Pick<ApiServer, "call">;

export const apiPath = (apiVersion: string): string => `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;

async function listApiVersions(server: Caller): Promise<string[]> {
  const { groups } = JSON.parse((await server.call("/apis")).text) as {
    groups: { versions: { groupVersion: string }[] }[];
  };
  return ["v1", ...groups.flatMap(({ versions }) => versions.map((each) => each.groupVersion))];
}

/** Every resource that the server has now, less subresources; or only those of `apiVersions`. */
export async function discover(server: Caller, apiVersions?: readonly string[]): Promise<Resource[]> {
  const resources: Resource[] = [];
  for (const apiVersion of apiVersions ?? (await listApiVersions(server))) {
    const { status, text } = await server.call(apiPath(apiVersion));
    const listed: Resource[] = status === 200 ? JSON.parse(text).resources : [];
    resources.push(
      ...listed.filter(({ name }) => !name.includes("/")).map((resource) => ({ ...resource, apiVersion })),
    );
  }
  return resources;
}

/** Refusals that follow from where the manifest was sent: the namespace, its labels, and the cluster's addresses. */
const OF_THE_CLUSTER =
  /namespace sent on the request|label on the containing namespace|failed to allocate IP|not configured for dual-stack/;

const collectionPath = ({ apiVersion, namespaced, name }: Resource): string =>
  `${apiPath(apiVersion)}/${namespaced ? "namespaces/default/" : ""}${name}`;

/** Undefined where there is no answer: a few odd objects make an old server drop the connection. */
export function dryRun(server: Caller, resource: Resource, manifest: unknown): Promise<Answer | undefined> {
  return server.call(`${collectionPath(resource)}?dryRun=All&fieldValidation=Strict`, manifest).catch(() => undefined);
}

export async function judge(server: Caller, resource: Resource, manifest: unknown): Promise<Verdict> {
  return readVerdict(await dryRun(server, resource, manifest));
}

/** What it creates, it deletes again. */
export async function judgeRealCreate(server: Caller, resource: Resource, manifest: unknown): Promise<Verdict> {
  const answer = await server.call(`${collectionPath(resource)}?fieldValidation=Strict`, manifest);
  const name = answer.status === 201 && JSON.parse(answer.text).metadata.name;
  if (name) await server.call(`${collectionPath(resource)}/${encodeURIComponent(name)}`, undefined, "DELETE");
  return readVerdict(answer);
}

export function readVerdict(answer: Answer | undefined): Verdict {
  const warnings = answer?.warnings ?? [];
  if (answer && answer.status < 300) return { verdict: "accept", causes: [], warnings };
  // An invalid Binding gets a 500.
  const isInvalid =
    answer?.status === 422 || (answer?.status === 500 && /: (Required|Unsupported) value/.test(answer.text));
  const dependsOnCluster = OF_THE_CLUSTER.test(answer?.text ?? "");
  if (!answer || (answer.status !== 400 && !isInvalid) || dependsOnCluster)
    return { verdict: "unknown", causes: [answer?.text ?? "no answer"], warnings };
  const { message, details } = JSON.parse(answer.text) as {
    message: string;
    details?: { causes?: { field: string; message: string }[] };
  };
  const causes = details?.causes?.map((cause) => `${cause.field}: ${cause.message}`) ?? [message];
  // Servers before 1.34 print Go's pointers, so that one fault would read differently each time.
  return { verdict: "reject", causes: causes.map((cause) => cause.replace(/\(0x[0-9a-f]+\)/g, "")), warnings };
}
