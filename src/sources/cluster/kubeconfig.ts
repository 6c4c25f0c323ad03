import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import * as v from "valibot";
import { Failure } from "../../base/errors.js";
import { readIfPresent } from "../../io/files.js";
import { placeOf, readDocuments, type YamlDocument, YamlFailure } from "../../yaml/documents.js";

// A kubeconfig holds secrets, so no message here quotes a value from one, but for the names of its entries.

const Text = v.nullish(v.string());
const Name = v.pipe(v.union([v.string(), v.number()]), v.transform(String));

const Cluster = v.object({
  server: Text,
  "certificate-authority": Text,
  "certificate-authority-data": Text,
  "insecure-skip-tls-verify": v.nullish(v.boolean()),
  "tls-server-name": Text,
  "proxy-url": Text,
  extensions: v.nullish(v.array(v.object({ name: Text, extension: v.optional(v.unknown()) }))),
});

const Exec = v.object({
  apiVersion: v.string(),
  command: v.string(),
  args: v.nullish(v.array(v.string())),
  env: v.nullish(v.array(v.object({ name: v.string(), value: v.string() }))),
  installHint: Text,
  interactiveMode: Text,
  provideClusterInfo: v.nullish(v.boolean()),
});

const User = v.object({
  token: Text,
  tokenFile: Text,
  username: Text,
  password: Text,
  "client-certificate": Text,
  "client-certificate-data": Text,
  "client-key": Text,
  "client-key-data": Text,
  as: Text,
  "as-uid": Text,
  "as-groups": v.nullish(v.array(v.string())),
  exec: v.nullish(Exec),
  "auth-provider": v.nullish(v.object({ name: Text, config: v.nullish(v.object({ "id-token": Text })) })),
});

const Kubeconfig = v.object({
  "current-context": v.nullish(Name),
  contexts: v.nullish(
    v.array(
      v.object({ name: Name, context: v.nullish(v.object({ cluster: v.nullish(Name), user: v.nullish(Name) })) }),
    ),
    [],
  ),
  clusters: v.nullish(v.array(v.object({ name: Name, cluster: v.nullish(Cluster, {}) })), []),
  users: v.nullish(v.array(v.object({ name: Name, user: v.nullish(User, {}) })), []),
});

/** An entry, and the kubeconfig that its relative paths start from. */
type Located<Schema extends v.GenericSchema> = v.InferOutput<Schema> & { file: string };
export type ClusterEntry = Located<typeof Cluster> & { server: string };
export type UserEntry = Located<typeof User>;
export type ExecPlugin = v.InferOutput<typeof Exec>;

export interface KubeconfigSettings {
  /** By default the files that KUBECONFIG lists, or ~/.kube/config. */
  kubeconfig?: string;
  context?: string;
}

export const pathIn = ({ file }: { file: string }, path: string): string => resolve(dirname(file), path);

/** Merges as kubectl does: missing files are skipped, and the first to give a value or a name wins. */
export function readContext(settings: KubeconfigSettings): { cluster: ClusterEntry; user: UserEntry } {
  const listed = process.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const paths = settings.kubeconfig
    ? [settings.kubeconfig]
    : listed.length > 0
      ? listed
      : [join(homedir(), ".kube", "config")];
  const configs = paths.flatMap(readKubeconfig);
  const fail = (reason: string): never => {
    throw new Failure(paths.join(delimiter), reason);
  };
  if (configs.length === 0) fail("there is no such kubeconfig; name one with --kubeconfig or KUBECONFIG");

  const contexts = configs.flatMap((config) => config.contexts);
  const known = `its contexts are: ${[...new Set(contexts.map(({ name }) => name))].join(", ") || "none"}`;
  const chosen =
    settings.context ||
    configs.find((config) => config["current-context"])?.["current-context"] ||
    fail(`has no current context; ${known}`);
  const { context } = contexts.find(({ name }) => name === chosen) ?? fail(`has no context ${chosen}; ${known}`);

  const clusters = configs.flatMap(({ clusters, file }) =>
    clusters.map(({ name, cluster }) => ({ ...cluster, name, file })),
  );
  const users = configs.flatMap(({ users, file }) => users.map(({ name, user }) => ({ ...user, name, file })));
  const cluster =
    clusters.find(({ name }) => name === context?.cluster) ?? fail(`has no cluster for the context ${chosen}`);
  const server = cluster.server || fail(`has no server for the cluster ${cluster.name}`);
  return {
    cluster: { ...cluster, server },
    user: users.find(({ name }) => name === context?.user) ?? { file: cluster.file },
  };
}

function readKubeconfig(file: string): Located<typeof Kubeconfig>[] {
  const bytes = readIfPresent(file);
  if (!bytes) return [];
  const document = readWithoutQuoting(file, bytes);
  const result = v.safeParse(Kubeconfig, document?.value ?? {}, { abortEarly: true });
  if (result.success) return [{ ...result.output, file }];
  const path = (result.issues[0].path ?? []).map(({ key }) => String(key));
  const reason = path.length > 0 ? `${path.join(".")} is missing or has the wrong type` : "is no kubeconfig";
  throw new Failure(document ? placeOf(document, path) : file, reason);
}

/** The parser's own words may quote the text: an unquoted token that starts with * reads as an alias. */
function readWithoutQuoting(file: string, bytes: Buffer): YamlDocument | undefined {
  try {
    return readDocuments({ origin: file, bytes })[0];
  } catch (error) {
    if (!(error instanceof YamlFailure)) throw error;
    throw new YamlFailure(file, error.position, "is not valid YAML; a value that starts with a sign may need quotes");
  }
}
