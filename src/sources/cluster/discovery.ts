import * as v from "valibot";
import { Failure } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { compareText } from "../../base/text.js";
import type { SourceDocument } from "../../schema/types.js";
import type { Connection } from "./connection.js";

// What a server says of itself: its release, and where its documents are.

export function parseAnswer<Schema extends v.GenericSchema>(
  schema: Schema,
  { origin, bytes }: SourceDocument,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, parseJson(bytes, origin));
  if (result.success) return result.output;
  throw new Failure(origin, "is not what a Kubernetes API server answers");
}

/** "v1.33.4" for "v1.33.4+k3s1" and "v1.33.4-eks-49a6c0": a vendor's suffix is no pre-release. */
export async function serverRelease(server: Connection): Promise<string | undefined> {
  const answer = await server.get("/version", [403, 404]);
  const { gitVersion = "" } = answer ? parseAnswer(v.object({ gitVersion: v.optional(v.string()) }), answer) : {};
  const number = /^v?(1\.\d{1,4}\.\d{1,4})(?!\d)/.exec(gitVersion)?.[1];
  return number && `v${number}`;
}

export interface GroupDocument {
  apiVersion: string;
  /** From the server's root, with the hash as its query. */
  path: string;
  hash?: string;
}

/** 1.23 lists bare paths. */
const V3Index = v.union([
  v.object({ paths: v.record(v.string(), v.object({ serverRelativeURL: v.optional(v.string(), "") })) }),
  v.pipe(
    v.object({ Paths: v.array(v.string()) }),
    v.transform(({ Paths }) => ({ paths: Object.fromEntries(Paths.map((path) => [path, { serverRelativeURL: "" }])) })),
  ),
]);

const API_PATH = /^(?:api|apis(?=\/[^/]+\/))\/((?:\w[\w.-]*\/)?\w[\w.-]*)$/;

/** The OpenAPI v3 documents, Kubernetes' own first. Undefined on a server that has none. */
export async function listGroupDocuments(server: Connection): Promise<GroupDocument[] | undefined> {
  const answer = await server.get("/openapi/v3", [403, 404]);
  const documents = Object.entries(answer ? parseAnswer(V3Index, answer).paths : {}).flatMap(
    ([path, { serverRelativeURL }]) => {
      const apiVersion = API_PATH.exec(path)?.[1];
      // Only the hash is taken from the server's URL, so that credentials go nowhere else.
      const hash = /[?&]hash=([^&#\s]+)/.exec(serverRelativeURL)?.[1];
      return apiVersion ? [{ apiVersion, path: `/openapi/v3/${path}${hash ? `?hash=${hash}` : ""}`, hash }] : [];
    },
  );
  const rank = ({ apiVersion }: GroupDocument): number => Number(!mayBeBuiltIn(apiVersion));
  return documents.length > 0 ? documents.sort((a, b) => rank(a) - rank(b) || compareText(a.path, b.path)) : undefined;
}

export const mayBeBuiltIn = (apiVersion: string): boolean => /^[^.]+$|\.k8s\.io\//.test(apiVersion);

const GroupList = v.object({
  groups: v.nullish(
    v.array(v.object({ versions: v.nullish(v.array(v.object({ groupVersion: v.string() })), []) })),
    [],
  ),
});

/** Every apiVersion outside the core group, whether or not it publishes a document. */
export async function listApiVersions(server: Connection): Promise<string[]> {
  const answer = await server.get("/apis", [403, 404]);
  const groups = answer ? parseAnswer(GroupList, answer).groups : [];
  return groups
    .flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion))
    .filter((each) => API_PATH.test(`apis/${each}`));
}
