// validate --gitops with the real kustomize, kubectl and helm.
import { existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { helm, kubectl, kustomize } from "../../scripts/support/programs.js";
import { kubeschemas, run, scratch } from "../support/cli.js";
import { told } from "../support/deploying.js";
import { REPOSITORY } from "../support/gitops-repository.js";
import { serve } from "../support/http.js";
import { exampleSite } from "../support/manifests.js";
import { usePrograms } from "../support/rendering.js";

let site: string;
let PATH: string;
beforeAll(async () => {
  site = await exampleSite();
  await usePrograms();
  PATH = [dirname(await kustomize()), dirname(await helm())].join(delimiter);
});

async function validate(files, args = [], env = {}) {
  const cwd = scratch({ ".git/HEAD": "", ...files });
  const flags = [
    "--gitops",
    "--json",
    "--site",
    site,
    "--version",
    "1.34",
    "--with",
    "widgets",
    "--ignore-missing-schemas",
  ];
  const { status, stdout, stderr } = await kubeschemas(["validate", ".", ...flags, ...args], {
    cwd,
    env: { PATH, ...env },
  });
  expect(stderr).toBe("");
  return { status, cwd, ...JSON.parse(stdout) };
}

const placesOf = (findings) => findings.map(({ file, line }) => `${file}:${line}`).sort();

/** The repository with each `[file, right, wrong]`, and the places of the mistakes. */
function withMistakes(mistakes) {
  const files = { ...REPOSITORY };
  const places = mistakes.map(([file, right, wrong]) => {
    expect(files[file]).toContain(right);
    const line = files[file].slice(0, files[file].indexOf(right)).split("\n").length;
    files[file] = files[file].replace(right, wrong);
    return `${file}:${line}`;
  });
  return { files, places: places.sort() };
}

const configMap = (name, more = "") => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${more}`;
const CHART = "apiVersion: v2\nname: shop\nversion: 0.1.0\n";

describe("a repository with two clusters", () => {
  it("passes, though its files are incomplete, and nothing is written to it", async () => {
    const report = await validate(REPOSITORY);
    expect(report).toMatchObject({ status: 0, findings: [], warnings: [], unrendered: [] });
    expect(report.summary).toMatchObject({ valid: 12, invalid: 0, waived: 5 });
    const files = readdirSync(report.cwd, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    expect(files.length).toBe(Object.keys(REPOSITORY).length + 1);
  });

  it("has each mistake reported once, at the line to edit", async () => {
    const { files, places } = withMistakes([
      ["apps/base/web.yaml", "imagePullPolicy: Always", "imagePullPolicy: always"],
      ["apps/base/service.yaml", "targetPort:", "targetPrt:"],
      ["apps/prod/resources.yaml", "memory: 1Gi", "memory: 1 GB"],
      ["apps/prod/kustomization.yaml", "minReadySeconds", "minReady"],
      ["apps/staging/kustomization.yaml", "stage: staging", "stage: not for sale"],
      ["apps/components/probe/kustomization.yaml", "periodSeconds:", "period:"],
      ["clusters/prod/apps.yaml", "revisionHistoryLimit:", "historyLimit:"],
      ["clusters/staging/settings.yaml", 'REPLICAS: "1"', "REPLICAS: one"],
      ["charts/shop/templates/settings.yaml", "data:", "datta:"],
      ["charts/shop/values.yaml", "sessionAffinity: None", "sessionAffinity: Sticky"],
      ["loose/account.yaml", "automountServiceAccountToken", "automount"],
    ]);
    const { status, findings } = await validate(files);
    expect(placesOf(findings)).toEqual(places);
    expect(status).toBe(1);
  });

  it("is built by kubectl where there is no kustomize", async () => {
    const { files, places } = withMistakes([["apps/prod/resources.yaml", "memory: 1Gi", "memory: 1 GB"]]);
    const env = { PATH: [dirname(await kubectl()), dirname(await helm())].join(delimiter) };
    expect(placesOf((await validate(files, [], env)).findings)).toEqual(places);
  });

  it("is not passed where the programs are missing", async () => {
    const { status, unrendered } = await validate(REPOSITORY, [], { PATH: scratch() });
    expect(status).toBe(1);
    expect(new Set(unrendered.map(({ message }) => message))).toEqual(
      new Set(["needs kustomize or kubectl, and neither is on PATH", "needs helm, which is not on PATH"]),
    );
  });

  it("gives the same with a byte-order mark and CRLF", async () => {
    const { files, places } = withMistakes([["apps/prod/kustomization.yaml", "minReadySeconds", "minReady"]]);
    const saved = Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
    expect((await told(Object.fromEntries(saved))).places).toEqual(places);
  });

  it.each([
    ["a base that does not parse", ["apps/base/service.yaml", "  ports:", "\tports:"]],
    ["a file that does not exist", ["apps/prod/kustomization.yaml", "path: resources.yaml", "path: resource.yaml"]],
    ["a Flux path that does not exist", ["clusters/prod/apps.yaml", "./apps/prod", "./apps/production"]],
    ["a misspelt key of a kustomization", ["apps/base/kustomization.yaml", "labels:", "lables:"]],
    ["a patch with no target", ["apps/prod/resources.yaml", "apiVersion: apps/v1", "apiVersion: apps/v2"]],
    ["a template that fails", ["charts/shop/templates/settings.yaml", ".Values.greeting", ".Values.no.greeting"]],
  ])("names %s once", async (_, mistake) => {
    const { files, places } = withMistakes([mistake]);
    expect((await told(files)).places).toEqual(places);
  });
});

describe("what is remote or a plugin", () => {
  it("is fetched only with --allow-remote, and the rest is checked meanwhile", async () => {
    const { url, requests } = await serve((_, response) => {
      response.end(configMap("far", "datta: {}\n"));
    });
    const files = {
      "kustomization.yaml": `resources:\n- near.yaml\n- ${url}/far.yaml\n`,
      "near.yaml": configMap("near"),
    };
    expect(await validate(files)).toMatchObject({
      status: 1,
      summary: { valid: 1, unrendered: 1 },
      unrendered: [{ file: "kustomization.yaml", line: 3, message: expect.stringContaining("--allow-remote") }],
    });
    expect(requests).toEqual([]);
    expect(await validate(files, ["--allow-remote"])).toMatchObject({
      findings: [{ file: "kustomization.yaml", name: "far", path: "datta" }],
      unrendered: [],
    });
  });

  it("runs only with --allow-plugins", async () => {
    const folder = scratch({ "generate.sh": `#!/bin/sh\n: > "$0.ran"\nprintf '${configMap("made")}'\n` });
    const script = join(folder, "generate.sh");
    await run("chmod", ["+x", script]);
    const annotations = { "config.kubernetes.io/function": `exec: {path: ${script}}` };
    const files = {
      "kustomization.yaml": "resources: [near.yaml]\ngenerators: [generator.yaml]\n",
      "near.yaml": configMap("near"),
      "generator.yaml": { apiVersion: "example.com/v1", kind: "Generator", metadata: { name: "g", annotations } },
    };
    expect(await validate(files)).toMatchObject({ status: 1, summary: { valid: 1, unrendered: 1 } });
    expect(existsSync(`${script}.ran`)).toBe(false);
    expect(await validate(files, ["--allow-plugins"])).toMatchObject({ status: 0, summary: { valid: 2 } });
  });
});

describe("a chart", () => {
  it("that nothing installs is rendered with its own values, its local dependencies and the release's version", async () => {
    const { findings, summary } = await validate({
      "shop/Chart.yaml": `${CHART}dependencies:\n- {name: db, version: 0.1.0, repository: "file://../db"}\n- {name: far, version: 1.0.0, repository: "http://127.0.0.1:1"}\n`,
      "shop/templates/a.yaml": configMap("a", "minor{{ .Capabilities.KubeVersion.Minor }}: x\n"),
      "db/Chart.yaml": CHART.replace("shop", "db"),
      "db/templates/b.yaml": configMap("{{ .Release.Name }}", "datta: {}\n"),
    });
    expect(findings.map(({ file, path }) => `${file} ${path}`).sort()).toEqual([
      "db/templates/b.yaml datta",
      "shop/templates/a.yaml minor34",
    ]);
    expect(summary.unseen).toBe(1);
    expect(summary.resources).toBe(2);
  });

  it("gets the values of the Argo CD Application that installs it", async () => {
    const source = { path: "shop", helm: { parameters: [{ name: "name", value: "from-argo" }] } };
    const report = await validate({
      "shop/Chart.yaml": CHART,
      "shop/templates/a.yaml": configMap('{{ required "a name" .Values.name }}', "datta: {}\n"),
      "app.yaml": {
        apiVersion: "argoproj.io/v1alpha1",
        kind: "Application",
        metadata: { name: "shop" },
        spec: { source },
      },
    });
    expect(report).toMatchObject({
      findings: [{ file: "shop/templates/a.yaml", line: 5, name: "from-argo" }],
      unrendered: [],
    });
  });

  it("that Kustomize inflates has its mistake reported in the template", async () => {
    const { findings } = await validate({
      "kustomization.yaml": "helmCharts:\n- {name: shop, releaseName: one}\n",
      "charts/shop/Chart.yaml": CHART,
      "charts/shop/values.yaml": "{}\n",
      "charts/shop/templates/a.yaml": configMap("{{ .Release.Name }}", "datta: {}\n"),
    });
    expect(placesOf(findings)).toEqual(["charts/shop/templates/a.yaml:5"]);
  });
});
