import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as v from "valibot";
import { errorCode, Failure, reasonOf } from "../../base/errors.js";
import { type ClusterEntry, type ExecPlugin, pathIn, type UserEntry } from "./kubeconfig.js";

export interface Credentials {
  headers: Record<string, string>;
  cert?: Buffer | string;
  key?: Buffer | string;
}

type PemKey = "certificate-authority" | "client-certificate" | "client-key";
type WithPem<Key extends PemKey> = Partial<Record<Key | `${Key}-data`, string | null>> & { file: string };

/** A PEM that a kubeconfig gives inline, in base64, or as a file. */
export function pemOf<Key extends PemKey>(entry: WithPem<Key>, key: Key): Buffer | undefined {
  const data = entry[`${key}-data`];
  if (data) return Buffer.from(data, "base64");
  const path = entry[key];
  return path ? readNamedFile(entry, key, path) : undefined;
}

/** The path is in no message: people paste a key or a token in its place. */
function readNamedFile(entry: { file: string }, key: string, path: string): Buffer {
  try {
    return readFileSync(pathIn(entry, path));
  } catch (error) {
    const reason = error instanceof Error && "syscall" in error ? reasonOf(error) : "it is no path";
    const inlineKey = key === "tokenFile" ? "token" : `${key}-data`;
    const hint = `the content itself goes under ${inlineKey}`;
    throw new Failure(entry.file, `the file that ${key} names cannot be read: ${reason}; ${hint}`);
  }
}

export function credentialsOf(user: UserEntry, cluster: ClusterEntry): Credentials {
  const cert = pemOf(user, "client-certificate");
  const key = pemOf(user, "client-key");
  const authorization = storedAuthorization(user);
  const issued = user.exec && !authorization && !cert ? runPlugin(user.exec, user, cluster) : undefined;
  const headers = {
    authorization: authorization ?? bearer(issued?.token),
    "impersonate-user": user.as,
    "impersonate-uid": user["as-uid"],
    // The HTTP client sends a list as one header for each member.
    "impersonate-group": user["as-groups"] as unknown as string | undefined,
  };
  return {
    headers: Object.fromEntries(Object.entries(headers).flatMap(([name, value]) => (value ? [[name, value]] : []))),
    cert: cert ?? (issued?.clientCertificateData || undefined),
    key: key ?? (issued?.clientKeyData || undefined),
  };
}

const bearer = (token?: string | null): string | undefined => (token?.trim() ? `Bearer ${token.trim()}` : undefined);

function storedAuthorization(user: UserEntry): string | undefined {
  if (user.tokenFile) return bearer(readNamedFile(user, "tokenFile", user.tokenFile).toString());
  const token = user.token || providerToken(user);
  if (token) return bearer(token);
  return user.username
    ? `Basic ${Buffer.from(`${user.username}:${user.password ?? ""}`).toString("base64")}`
    : undefined;
}

/** Of the providers that kubectl once had built in, only OIDC is left. Its token is used as it stands. */
function providerToken({ file, "auth-provider": provider }: UserEntry): string | undefined {
  if (!provider) return undefined;
  const token = provider.config?.["id-token"];
  if (token) return token;
  throw new Failure(file, `the auth-provider ${provider.name} has no id-token; use an exec plugin instead`);
}

const Text = v.nullish(v.string());
const ExecCredential = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ status: v.object({ token: Text, clientCertificateData: Text, clientKeyData: Text }) }),
);

/** What the plugin prints is secret, so it is in no message. Its prompts and errors go straight to the terminal. */
function runPlugin(
  plugin: ExecPlugin,
  user: UserEntry,
  cluster: ClusterEntry,
): v.InferOutput<typeof ExecCredential>["status"] {
  // Arguments that were written into the command by mistake may be secret.
  const [program] = plugin.command.split(/\s/);
  const fail = (reason: string): never => {
    throw new Failure(user.file, `the exec plugin ${program} ${reason}`);
  };
  const interactive = plugin.interactiveMode !== "Never" && Boolean(process.stdin.isTTY);
  if (plugin.interactiveMode === "Always" && !interactive) fail("needs a terminal");
  const spec = { interactive, ...(plugin.provideClusterInfo && { cluster: clusterInfo(cluster) }) };
  const command = /[/\\]/.test(plugin.command) ? pathIn(user, plugin.command) : plugin.command;
  const { error, status, signal, stdout } = spawnSync(command, plugin.args ?? [], {
    encoding: "utf8",
    stdio: [interactive ? "inherit" : "ignore", "pipe", "inherit"],
    env: {
      ...process.env,
      ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ kind: "ExecCredential", apiVersion: plugin.apiVersion, spec }),
    },
  });
  if (errorCode(error) === "ENOENT") fail(`is not installed. ${plugin.installHint ?? ""}`.trim());
  if (error) fail(`did not run: ${reasonOf(error)}`);
  if (status !== 0) fail(`ended with ${signal ?? `status ${status}`}`);
  const result = v.safeParse(ExecCredential, stdout);
  const issued = result.success ? result.output.status : undefined;
  return issued?.token || issued?.clientCertificateData
    ? issued
    : fail("printed no ExecCredential with a token or a certificate");
}

function clusterInfo(cluster: ClusterEntry): object {
  const authority = pemOf(cluster, "certificate-authority");
  return {
    server: cluster.server,
    "tls-server-name": cluster["tls-server-name"],
    "insecure-skip-tls-verify": cluster["insecure-skip-tls-verify"],
    "certificate-authority-data": authority?.toString("base64"),
    "proxy-url": cluster["proxy-url"],
    config: cluster.extensions?.find(({ name }) => name === "client.authentication.k8s.io/exec")?.extension,
  };
}
