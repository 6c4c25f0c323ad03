import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CreateBucketCommand, PutBucketPolicyCommand, S3Client } from "@aws-sdk/client-s3";
import { freePorts } from "./free-port.js";
import { minio } from "./programs.js";

const credentials = { accessKeyId: "kubeschemas", secretAccessKey: "only-for-tests" };

export interface Minio {
  url: string;
  client: S3Client;
  /** Points the SDK at this server and at nothing else. */
  env: Record<string, string>;
  /** Makes a bucket that anyone may read, and gives its name. */
  newBucket(): Promise<string>;
  stop(): Promise<void>;
}

/** The policy that docs/publishing.md gives. */
const publicPolicy = (bucket: string) => ({
  Version: "2012-10-17",
  Statement: [
    { Effect: "Allow", Principal: "*", Action: "s3:GetObject", Resource: `arn:aws:s3:::${bucket}/*` },
    { Effect: "Allow", Principal: "*", Action: "s3:ListBucket", Resource: `arn:aws:s3:::${bucket}` },
  ],
});

/** Starts a real MinIO on loopback, with an empty store. */
export async function startMinio(): Promise<Minio> {
  const [program, [port]] = await Promise.all([minio(), freePorts(1)]);
  const folder = mkdtempSync(join(tmpdir(), "kubeschemas-minio-"));
  const url = `http://127.0.0.1:${port}`;
  const flags = ["--quiet", "--address", `127.0.0.1:${port}`, "--certs-dir", join(folder, "certs")];
  const server = spawn(program, ["server", ...flags, join(folder, "data")], {
    stdio: "ignore",
    env: {
      PATH: process.env.PATH,
      HOME: folder,
      MINIO_ROOT_USER: credentials.accessKeyId,
      MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
      MINIO_UPDATE: "off",
      MINIO_BROWSER: "off",
    },
  });
  const kill = (): boolean => server.kill("SIGKILL");
  const exited = once(server, "exit");
  process.once("exit", kill);
  await untilReady(url, () => server.exitCode === null);

  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const client = new S3Client({ endpoint: url, region: "us-east-1", forcePathStyle: true, credentials });
  let buckets = 0;
  return {
    url,
    client,
    env: clientEnvironment(url, folder),
    async newBucket() {
      const Bucket = `schemas-${++buckets}`;
      await client.send(new CreateBucketCommand({ Bucket }));
      await client.send(new PutBucketPolicyCommand({ Bucket, Policy: JSON.stringify(publicPolicy(Bucket)) }));
      return Bucket;
    },
    async stop() {
      client.destroy();
      kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

function clientEnvironment(url: string, folder: string): Record<string, string> {
  return {
    AWS_ENDPOINT_URL: url,
    AWS_ENDPOINT_URL_S3: url,
    AWS_ACCESS_KEY_ID: credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    AWS_SESSION_TOKEN: "",
    AWS_PROFILE: "",
    AWS_CONFIG_FILE: join(folder, "no-config"),
    AWS_SHARED_CREDENTIALS_FILE: join(folder, "no-credentials"),
    AWS_EC2_METADATA_DISABLED: "true",
  };
}

async function untilReady(url: string, isRunning: () => boolean): Promise<void> {
  for (let tries = 0; tries < 600 && isRunning(); tries++) {
    const answer = await fetch(`${url}/minio/health/cluster`).catch(() => undefined);
    if (answer?.ok) return;
    await sleep(100);
  }
  throw new Error(`MinIO did not start at ${url}`);
}
