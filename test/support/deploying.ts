// Deploys small repositories in this process. Manifests are written as objects, which become YAML in block style.
import { inject } from "vitest";
import { stringify } from "yaml";
import { renderInputs } from "../../src/gitops/render-inputs.js";
import { resolveOptions } from "../../src/validate/options.js";
import { validateManifests } from "../../src/validate/validate.js";
import { scratch } from "./cli.js";

export const OURS = "https://git.example.com/team/shop.git";
export const THEIRS = "https://git.example.com/partner/shop.git";

/** Writes `#{NAME}` as Flux's own form, which JavaScript would take for a placeholder. */
export const dollars = (text) => text.replaceAll("#{", "${");

const asText = (content) =>
  dollars(
    typeof content === "string"
      ? content
      : [content]
          .flat()
          .map((each) => stringify(each, { lineWidth: 0, version: "1.1" }))
          .join("---\n"),
  );

function checkoutOf(files, remote) {
  const config = remote ? `[remote "origin"]\nurl = ${remote}\n` : "";
  const git = { ".git/HEAD": "ref: refs/heads/main\n", ".git/config": config, ".git/objects/x": "", ".git/refs/x": "" };
  const texts = Object.fromEntries(Object.entries(files).map(([path, content]) => [path, asText(content)]));
  return { top: scratch({ ...git, ...texts }), texts };
}

function optionsFor(top, { folder = ".", remote: _, ...options }) {
  const fixed = { site: inject("releaseSite"), version: "1.34", gitops: true, ignoreMissingSchemas: true };
  return { ...fixed, paths: [`${top}/${folder}`], cache: top, sourceLines: true, ...options };
}

/** The codes and fields of what `validate --gitops --base` says of a change. */
export async function toldOfChange(before, after) {
  const { results } = await told(after, { base: checkoutOf(before, OURS).top });
  const remarks = results.flatMap((each) => (each.type === "resource" ? [...each.findings, ...each.warnings] : []));
  return remarks.map(({ code, path }) => `${code} ${path}`);
}

/** What `validate --gitops` says, each as "code file: the line there". */
export async function told(files, options = {}) {
  const { top, texts } = checkoutOf(files, options.remote ?? OURS);
  const results = [];
  for await (const each of (await validateManifests(optionsFor(top, options))).results) results.push(each);
  const remarks = results.flatMap((each) => {
    if (each.type === "resource") return [...each.findings, ...each.warnings, ...each.unchecked];
    return each.type === "skipped" ? [] : [each];
  });
  const said = remarks.map(({ code, reason, file = "", line }) => {
    const path = file.replace(`${top}/`, "");
    return `${code ?? `unseen ${reason}`} ${path}: ${texts[path]?.split("\n")[line - 1]?.trim()}`;
  });
  const places = remarks
    .filter(({ code }) => code && code !== "unchecked")
    .map(({ file, line }) => `${file.replace(`${top}/`, "")}:${line}`);
  const resources = results.filter(({ type }) => type === "resource");
  return {
    said,
    places: places.sort(),
    results,
    messages: remarks.map(({ message }) => message).join("\n"),
    names: resources.map(({ name }) => name),
  };
}

/** The manifests themselves. */
export async function deployed(files, options = {}) {
  const { inputs, gitops } = resolveOptions(optionsFor(checkoutOf(files, OURS).top, options));
  const [{ items, pins }] = await renderInputs({ ...inputs, ...gitops }, undefined);
  const manifests = items
    .filter(({ type }) => type === "manifest")
    .map((each) => ({ ...each, ...each.document.value }));
  const ofKind = (kind) => manifests.filter((each) => each.kind === kind);
  const named = (name) => manifests.find(({ metadata }) => metadata.name === name);
  return { pins, ofKind, named, problems: items.filter(({ type }) => type !== "manifest" && type !== "skipped") };
}

const maker = (apiVersion, kind, namespace) => (name, spec, metadata) => ({
  apiVersion,
  kind,
  metadata: { name, namespace, ...metadata },
  spec,
});

export const configMap = (name, data, metadata = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace: "flux-system", ...metadata },
  data,
});

export const secret = (name, stringData) => ({ ...configMap(name), kind: "Secret", stringData });

export const fluxSource = (kind, name, spec) => maker("source.toolkit.fluxcd.io/v1", kind, "flux-system")(name, spec);

const HOME = { kind: "GitRepository", name: "flux-system" };

export const kustomization = (name, spec = {}) =>
  maker(
    "kustomize.toolkit.fluxcd.io/v1",
    "Kustomization",
    "flux-system",
  )(name, { path: `./${name}`, sourceRef: HOME, ...spec });

export const helmRelease = (name, spec = {}, template = {}) =>
  maker(
    "helm.toolkit.fluxcd.io/v2",
    "HelmRelease",
    "flux-system",
  )(name, {
    chart: { spec: { chart: "./chart", sourceRef: HOME, ...template } },
    ...spec,
  });

export const resourceSet = maker("fluxcd.controlplane.io/v1", "ResourceSet", "flux-system");
export const inputProvider = maker("fluxcd.controlplane.io/v1", "ResourceSetInputProvider", "flux-system");
export const appProject = maker("argoproj.io/v1alpha1", "AppProject", "argocd");

export const application = (name, source, spec = {}) =>
  maker(
    "argoproj.io/v1alpha1",
    "Application",
    "argocd",
  )(name, {
    project: "default",
    source: source && { repoURL: OURS, ...source },
    destination: { name: "in-cluster", namespace: "shop" },
    ...spec,
  });

export function applicationSet(generators, { metadata, spec }, more = {}) {
  const template = { metadata: { name: metadata.name, annotations: metadata.annotations }, spec };
  return maker("argoproj.io/v1alpha1", "ApplicationSet", "argocd")("set", { generators, template, ...more });
}

export const chart = (templates, values = "{}\n", folder = "chart") => ({
  [`${folder}/Chart.yaml`]: "apiVersion: v2\nname: chart\nversion: 1.0.0\n",
  [`${folder}/values.yaml`]: values,
  ...Object.fromEntries(Object.entries(templates).map(([name, text]) => [`${folder}/templates/${name}`, text])),
});

/** Its ConfigMap holds the values that it was given, as JSON. */
export const ECHO = {
  "echo.yaml":
    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\ndata:\n  values: {{ toJson .Values | quote }}\n",
};

export const echoed = ({ ofKind }) => JSON.parse(ofKind("ConfigMap").find(({ data }) => data.values).data.values);

export const SERVICE = {
  "service.yaml": `apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  sessionAffinity: {{ required "an affinity" .Values.affinity }}
  ports: [{port: 80}]
`,
};
