// Renders charts and kustomizations in this process, with the real programs.
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { vi } from "vitest";
import { condaProgram, helm, kustomize } from "../../scripts/support/programs.js";
import { renderChart } from "../../src/gitops/helm/render.js";
import { readKustomization } from "../../src/gitops/kustomize/kustomization.js";
import { renderKustomization } from "../../src/gitops/kustomize/render.js";
import { Repository } from "../../src/gitops/repository.js";
import { Boundary } from "../../src/io/boundary.js";
import { scratch } from "./cli.js";

/** 3.18.5 changed the library that checks values.schema.json, and with it the wording. */
export const HELMS = { "Helm 4": helm, "Helm 3": () => condaProgram("kubernetes-helm=3.14", "helm") };

const USERS_PATH = process.env.PATH;

export async function usePrograms(installHelm = helm) {
  vi.stubEnv("PATH", [dirname(await installHelm()), dirname(await kustomize()), USERS_PATH].join(delimiter));
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"]) vi.stubEnv(name, "");
}

export const OUTSIDE_TEXT = "only-outside-knows";
/** Also in base64, by itself or after `TOKEN=`. */
export const OUTSIDE_FORMS = new RegExp(`${OUTSIDE_TEXT}|${btoa(OUTSIDE_TEXT)}`);

export const configMap = (name, more = "") => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${more}`;

export const chartFile = (name, more = "") => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;

export const link = (target) => ({ link: target });

/** Files to be kept from a repository. Each would show OUTSIDE_TEXT if it were used. */
const OUTSIDE_FILES = {
  "outside/token": `TOKEN=${OUTSIDE_TEXT}\n`,
  "outside/map.yaml": configMap(OUTSIDE_TEXT),
  "outside/schema.json": { required: [OUTSIDE_TEXT] },
  "outside/base/kustomization.yaml": `configMapGenerator: [{name: ${OUTSIDE_TEXT}}]\n`,
  "outside/chart/Chart.yaml": chartFile("chart"),
  "outside/chart/templates/a.yaml": configMap(OUTSIDE_TEXT),
  "repo/.git/config": `TOKEN=${OUTSIDE_TEXT}\n`,
};

/** The top of a new repository, which has `../outside` beside it. */
export function repositoryOf(files) {
  const entries = Object.entries(files).map(([path, content]) => [`repo/${path}`, content]);
  const isLink = ([, content]) => typeof content.link === "string";
  const disk = realpathSync(
    scratch({ ...OUTSIDE_FILES, ...Object.fromEntries(entries.filter((each) => !isLink(each))) }),
  );
  for (const [path, content] of entries.filter(isLink)) {
    mkdirSync(dirname(join(disk, path)), { recursive: true });
    symlinkSync(content.link, join(disk, path));
  }
  return join(disk, "repo");
}

/** Nothing is kept unless `more` names a cache: one within the repository is not used. */
export function settingsFor(top, more = {}) {
  const boundary = new Boundary([top]);
  const defaults = { allowRemote: false, allowPlugins: false, kubeVersion: "v1.34.3", apiVersions: ["v1"] };
  return { repository: new Repository(true, boundary), boundary, cache: top, onRender() {}, ...defaults, ...more };
}

/** What a rendering says, with places as `file:line` from the top. */
function told(rendered, top) {
  const at = ({ file, line }) => `${file.replace(`${top}/`, "")}:${line}`;
  const resources = [...rendered.documents, ...rendered.partial];
  const problems = rendered.problems.flatMap((each) => each.findings ?? each);
  return {
    ...rendered,
    top,
    values: resources.map(({ value }) => value),
    names: resources.map(({ value }) => value.metadata?.name),
    said: problems.map((each) => `${at(each)} ${each.type ?? each.code}: ${each.message.replaceAll(`${top}/`, "")}`),
    placeOf: (...path) => at(resources[0].locate(path)),
  };
}

export async function buildIn(top, more = {}, rules = {}, resources = []) {
  const settings = settingsFor(top, more);
  const root = readKustomization(top, settings.repository);
  if (Array.isArray(root)) return told({ documents: [], partial: [], problems: root }, top);
  return told(await renderKustomization({ ...root, resources }, settings, rules), top);
}

export const build = (files, more = {}, rules = {}) => buildIn(repositoryOf(files), more, rules);

/** Renders the folder `chart`, or `release.chart`. A file release.yaml is what names it, and holds its values. */
export async function installIn(top, release = {}, more = {}) {
  const settings = settingsFor(top, more);
  const file = join(top, "release.yaml");
  const values = release.hasFile ? settings.repository.read(file).documents : [];
  const place = release.hasFile ? settings.repository.startOf(file) : undefined;
  return told(await renderChart({ chart: join(top, "chart"), values, place, ...release }, settings), top);
}

export const install = (files, release = {}, more = {}) =>
  installIn(repositoryOf(files), { hasFile: "release.yaml" in files, ...release }, more);
