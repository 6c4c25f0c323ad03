// validate --gitops after one edit, beside its first run.
import { rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { helm, kustomize } from "../../scripts/support/programs.js";
import { scratch } from "../../scripts/support/scratch.js";
import { kubeschemas, time, timeInTurn } from "../measure.js";
import { type Row, timeRow } from "../rows.js";

const APPLICATIONS = 60;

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

export default async function renderings(): Promise<Row[]> {
  const [cwd, site, cache] = [repository(), scratch(), scratch()];
  await time({ argv: kubeschemas("gen", "--snapshot", "--version", "1.34.3", "--out", site) });
  const env = { PATH: [dirname(await helm()), dirname(await kustomize()), process.env.PATH].join(delimiter) };
  const argv = kubeschemas("validate", ".", "--gitops", "--site", site, "--version", "1.34", "--cache", cache);
  let replicas = 1;
  const edit = (): void =>
    writeFileSync(join(cwd, "apps/app-0/kustomization.yaml"), JSON.stringify(application("app-0", ++replicas)));
  const [first, again] = await timeInTurn(3, [
    { argv, cwd, env, before: () => rmSync(cache, { recursive: true, force: true }) },
    { argv, cwd, env, before: edit },
  ]);
  return [
    timeRow(`validate --gitops, ${APPLICATIONS} applications, after one edit`, again, "its first run", first, 0.25),
  ];
}
