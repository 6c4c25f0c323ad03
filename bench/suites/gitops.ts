// validate --gitops after one edit and with a base, beside its first run, and its memory on a very large repository.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { helm, kustomize } from "../../scripts/support/programs.js";
import { scratch } from "../../scripts/support/scratch.js";
import { applications } from "../manifests.js";
import { type Command, kubeschemas, time, timeInTurn } from "../measure.js";
import { megabytes, type Row, timeRow, times } from "../rows.js";

const APPLICATIONS = 60;
const MOST_MEGABYTES = 250;

const deployment = (name: string, replicas: string): string => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "registry.example.com/web:1"}]}
`;

function application(name: string, replicas: number): Record<string, unknown> {
  const helmCharts = [{ name: "web", releaseName: name, valuesInline: { replicas } }];
  return { namespace: name, resources: ["../../base"], helmGlobals: { chartHome: "../../charts" }, helmCharts };
}

/** Each application is an overlay of one base, and installs one chart. */
function repository(): string {
  const names = Array.from({ length: APPLICATIONS }, (_, index) => `app-${index}`);
  return scratch({
    "base/kustomization.yaml": "resources: [worker.yaml]\n",
    "base/worker.yaml": deployment("worker", "1"),
    "charts/web/Chart.yaml": { apiVersion: "v2", name: "web", version: "1.0.0" },
    "charts/web/templates/web.yaml": deployment("{{ .Release.Name }}", "{{ .Values.replicas }}"),
    ...Object.fromEntries(names.map((name) => [`apps/${name}/kustomization.yaml`, application(name, 1)])),
  });
}

const [site, cache] = [scratch(), scratch()];
const env = { PATH: [dirname(await helm()), dirname(await kustomize()), process.env.PATH].join(delimiter) };

function gitops(cwd: string, before?: Command["before"], ...flags: string[]): Command {
  const argv = kubeschemas("validate", ".", "--gitops", "--site", site, "--cache", cache, ...flags);
  return { argv, cwd, env, before };
}

async function afterOneEdit(): Promise<Row[]> {
  const cwd = repository();
  const author = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "base"]])
    execFileSync("git", args, { cwd, stdio: "pipe" });
  let replicas = 1;
  const edit = (): void =>
    writeFileSync(join(cwd, "apps/app-0/kustomization.yaml"), JSON.stringify(application("app-0", ++replicas)));
  const forget = (): void => rmSync(cache, { recursive: true, force: true });
  const [first, again, firstWithBase, againWithBase] = await timeInTurn(3, [
    gitops(cwd, forget),
    gitops(cwd, edit),
    gitops(cwd, forget, "--base", "HEAD"),
    gitops(cwd, edit, "--base", "HEAD"),
  ]);
  return [
    timeRow(`validate --gitops, ${APPLICATIONS} applications, after one edit`, again, "its first run", first, 0.25),
    timeRow("with --base, from an empty cache", firstWithBase, "without", first, 1.3),
    timeRow("with --base, after one edit", againWithBase, "without", again, 1.3),
  ];
}

async function memory(what: string, isKustomized: boolean): Promise<Row> {
  const tenth = await time(gitops(applications(5000, { isKustomized })));
  const ours = await time(gitops(applications(50_000, { isKustomized })));
  return {
    what: `validate --gitops, 50,000 resources ${what}`,
    ours: megabytes(ours),
    beside: `5,000: ${megabytes(tenth)}`,
    result: times(ours.megabytes / tenth.megabytes),
    goal: `at most ${MOST_MEGABYTES} MB`,
    met: ours.megabytes <= MOST_MEGABYTES,
  };
}

export default async function benchmark(): Promise<Row[]> {
  await time({ argv: kubeschemas("gen", "--snapshot", "--version", "1.34.3", "--out", site) });
  return [
    ...(await afterOneEdit()),
    await memory("in plain files", false),
    await memory("in 500 kustomizations", true),
  ];
}
