// Installs the real programs that tests and benchmarks run, on first use, outside the checkout.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { minorNumber } from "../../src/api/versions.js";
import { silentLog } from "../../src/base/log.js";
import { lockFolder } from "../../src/site/lock.js";
import { downloadApiServer } from "./server-download.js";

const FOLDER = process.env.KUBESCHEMAS_TOOLS ?? join(tmpdir(), "kubeschemas-tools");

/** Installs into a folder of its own, once, even when several tests ask at the same time. */
export async function installedFolder(name: string, install: (prefix: string) => Promise<void>): Promise<string> {
  const home = join(FOLDER, name.replace(/[^\w.-]+/g, "-"));
  const prefix = join(home, "prefix");
  const marker = join(home, "complete");
  if (!existsSync(marker)) {
    mkdirSync(home, { recursive: true });
    const lock = await lockFolder(home, silentLog);
    try {
      if (!existsSync(marker)) await install(prefix);
      writeFileSync(marker, "");
    } finally {
      lock.release();
    }
  }
  return prefix;
}

async function installed(name: string, program: string, install: (prefix: string) => Promise<void>): Promise<string> {
  return join(await installedFolder(name, install), "bin", program);
}

async function run(command: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  await promisify(execFile)(command, args, { env: { ...process.env, ...env }, maxBuffer: 2 ** 26 });
}

/** A program from conda-forge, through micromamba. */
export function condaProgram(spec: string, program: string, ...flags: string[]): Promise<string> {
  return installed(spec, program, (prefix) =>
    run("micromamba", ["create", "-y", "-q", ...flags, "-p", prefix, "-c", "conda-forge", spec]),
  );
}

/** A program built by `go install`. */
export function goProgram(module: string, program: string): Promise<string> {
  return installed(module, program, (prefix) => run("go", ["install", module], { GOBIN: join(prefix, "bin") }));
}

/** A program from PyPI, in a virtual environment. `needs` takes the place of the dependencies that it declares. */
export function pythonProgram(spec: string, program: string, needs?: string[]): Promise<string> {
  return installed(spec, program, async (prefix) => {
    await run("python3", ["-m", "venv", prefix]);
    if (needs) await run(join(prefix, "bin", "pip"), ["install", "-q", ...needs]);
    await run(join(prefix, "bin", "pip"), ["install", "-q", ...(needs ? ["--no-deps"] : []), spec]);
  });
}

export const kubeconform = (): Promise<string> =>
  goProgram("github.com/yannh/kubeconform/cmd/kubeconform@v0.7.0", "kubeconform");
export const kubectl = (): Promise<string> => condaProgram("kubernetes-client=1.33", "kubectl");
export const etcd = (): Promise<string> => condaProgram("etcd", "etcd");
/** The newest minor that conda-forge has a server of, and which the tests can therefore run. */
const NEWEST_PACKAGED_MINOR = 34;
export function kubeApiserver(version: string): Promise<string> {
  const program = "kube-apiserver";
  const isPackaged = minorNumber(version) <= NEWEST_PACKAGED_MINOR && !process.env.KUBESCHEMAS_SERVER_DOWNLOADS;
  if (isPackaged) return condaProgram(`kubernetes-server=${version}`, program, "--no-deps");
  return installed(`${program}-${version}`, program, (prefix) =>
    downloadApiServer(version, join(prefix, "bin", program)),
  );
}
export const minio = (): Promise<string> => condaProgram("minio-server", "minio");
export const rclone = (): Promise<string> => condaProgram("rclone", "rclone");
export const helm = (): Promise<string> => condaProgram("kubernetes-helm", "helm");
export const kustomize = (): Promise<string> => condaProgram("kustomize", "kustomize");
export const actionlint = (): Promise<string> => condaProgram("actionlint", "actionlint");
// The PyYAML that it pins no longer builds.
export const openapi2jsonschema = (): Promise<string> =>
  pythonProgram("openapi2jsonschema==0.9.1", "openapi2jsonschema", [
    "pyyaml>=6",
    "jsonref>=0.2,<0.3",
    "click>=7,<8",
    "colorama",
  ]);

/** The fastest peer. It is used where it is on the PATH, and never installed. */
export const FLUX_SCHEMA = "flux-schema";
export const hasFluxSchema = (): boolean => spawnSync(FLUX_SCHEMA, ["--help"]).status === 0;
