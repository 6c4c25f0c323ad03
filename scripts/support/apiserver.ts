// A real kube-apiserver and etcd on loopback.
import { type ChildProcess, spawn } from "node:child_process";
import { generateKeyPairSync, randomBytes } from "node:crypto";
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, request } from "undici";
import { freePorts } from "./free-port.js";
import { etcd, kubeApiserver } from "./programs.js";

export interface Answer {
  status: number;
  text: string;
  /** Its Warning headers. */
  warnings: string[];
}

export interface ApiServer {
  version: string;
  gates: "all" | "default";
  url: string;
  token: string;
  /** The client URL of its own etcd. */
  etcd: string;
  /** Paths of files that last until `stop`. */
  kubeconfig: string;
  certificateAuthority: string;
  /** Sends `body` as JSON. The method is POST if there is a body, else GET. */
  call(path: string, body?: unknown, method?: string, contentType?: string): Promise<Answer>;
  stop(): Promise<void>;
}

export interface ServerOptions {
  /** "all" switches on every alpha and beta gate; "default" leaves them as the release ships. */
  gates?: "all" | "default";
  /** The same for API versions, which follow `gates` unless this is given. */
  apis?: "all" | "default";
  flags?: string[];
}

/** Without a token, for a server behind `kubectl proxy`. */
export function callerAt(
  url: string,
  { dispatcher, token }: { dispatcher?: Agent; token?: string } = {},
): Pick<ApiServer, "call"> {
  return {
    async call(path, body, method = body === undefined ? "GET" : "POST", contentType = "application/json") {
      const headers = { ...(token && { authorization: `Bearer ${token}` }), "content-type": contentType };
      const text = typeof body === "string" ? body : JSON.stringify(body);
      const response = await request(new URL(path, url), { dispatcher, method, headers, body: text });
      const warnings = [response.headers.warning ?? []].flat();
      return { status: response.statusCode, text: await response.body.text(), warnings };
    },
  };
}

export async function startApiServer(
  version: string,
  { gates = "all", apis = gates, flags = [] }: ServerOptions = {},
): Promise<ApiServer> {
  const [etcdProgram, serverProgram] = [await etcd(), await kubeApiserver(version)];
  const folder = mkdtempSync(join(tmpdir(), "kubeschemas-apiserver-"));
  const file = (name: string): string => join(folder, name);
  const [port, clientPort, peerPort] = await freePorts(3);
  const [url, store, peer] = [
    `https://127.0.0.1:${port}`,
    `http://127.0.0.1:${clientPort}`,
    `http://127.0.0.1:${peerPort}`,
  ];
  const token = randomBytes(16).toString("hex");
  const certificateAuthority = file("certs/apiserver.crt");

  writeFileSync(
    file("signing.key"),
    generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs1", format: "pem" }),
  );
  writeFileSync(file("tokens.csv"), `${token},admin,1,system:masters\n`);
  writeFileSync(file("kubeconfig"), JSON.stringify(kubeconfigFor(url, certificateAuthority, token)));

  const launch = (
    program: string,
    log: string,
    settings: Record<string, unknown>,
    more: string[] = [],
  ): ChildProcess => {
    const output = openSync(file(log), "w");
    const args = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    return spawn(program, [...args, ...more], { stdio: ["ignore", output, output] });
  };
  const children = [
    launch(etcdProgram, "etcd.log", {
      "data-dir": file("etcd"),
      "unsafe-no-fsync": true,
      "listen-client-urls": store,
      "advertise-client-urls": store,
      "listen-peer-urls": peer,
      "initial-advertise-peer-urls": peer,
      "initial-cluster": `default=${peer}`,
    }),
    launch(
      serverProgram,
      "server.log",
      {
        "etcd-servers": store,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "secure-port": port,
        "endpoint-reconciler-type": "none",
        "cert-dir": file("certs"),
        "token-auth-file": file("tokens.csv"),
        "service-account-key-file": file("signing.key"),
        "service-account-signing-key-file": file("signing.key"),
        "service-account-issuer": "https://127.0.0.1",
        "service-cluster-ip-range": "10.96.0.0/16",
        "disable-admission-plugins": "ServiceAccount",
        "allow-privileged": true,
        ...(apis === "all" && { "runtime-config": "api/all=true" }),
        ...(gates === "all" && { "feature-gates": "AllAlpha=true,AllBeta=true" }),
      },
      flags,
    ),
  ];
  const kill = (): void => {
    for (const child of children) child.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once("exit", kill);

  let dispatcher: Agent | undefined;
  const server: ApiServer = {
    version,
    gates,
    url,
    token,
    etcd: store,
    kubeconfig: file("kubeconfig"),
    certificateAuthority,
    async call(...args) {
      dispatcher ??= new Agent({ connect: { ca: readFileSync(certificateAuthority) } });
      return callerAt(url, { dispatcher, token }).call(...args);
    },
    async stop() {
      process.off("exit", kill);
      await dispatcher?.destroy();
      kill();
    },
  };

  const isUp = async (path: string): Promise<boolean> =>
    (await server.call(path).catch(() => undefined))?.status === 200;
  for (let tries = 0; tries < 720 && children.every((child) => child.exitCode === null); tries++) {
    // The key is written after the certificate, so the certificate is whole by then.
    if (
      existsSync(file("certs/apiserver.key")) &&
      (await isUp("/readyz")) &&
      (await isUp("/api/v1/namespaces/default"))
    )
      return server;
    await sleep(250);
  }
  const lastLines = readFileSync(file("server.log"), "utf8").trim().split("\n").slice(-5).join("\n");
  await server.stop();
  throw new Error(`kube-apiserver ${version} did not become ready:\n${lastLines}`);
}

function kubeconfigFor(server: string, certificateAuthority: string, token: string): object {
  return {
    apiVersion: "v1",
    kind: "Config",
    "current-context": "test",
    contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
    clusters: [{ name: "test", cluster: { server, "certificate-authority": certificateAuthority } }],
    users: [{ name: "test", user: { token } }],
  };
}

/** The server's OpenAPI v2 document, once the parts that join it after start-up are in. */
export async function servedSpec(server: Pick<ApiServer, "call">): Promise<string> {
  for (let tries = 0; tries < 120; tries++) {
    const { text } = await server.call("/openapi/v2");
    if (text.includes('.CustomResourceDefinition"') && text.includes('.APIService"')) return text;
    await sleep(250);
  }
  throw new Error("kube-apiserver serves no whole OpenAPI document");
}

/** What the release's tag holds: the served document, less the enums. */
export async function taggedSpec(server: Pick<ApiServer, "call">): Promise<string> {
  const lessEnums = (key: string, value: unknown): unknown =>
    key === "enum" && Array.isArray(value) ? undefined : value;
  return JSON.stringify(JSON.parse(await servedSpec(server), lessEnums), null, 2);
}
