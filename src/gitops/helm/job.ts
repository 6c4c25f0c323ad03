import { Failure } from "../../base/errors.js";
import { type FieldPath, valuesIn } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import { type Item, unrendered, unseen } from "../../inputs/manifest.js";
import { OUTSIDE } from "../../io/boundary.js";
import { type Job, writtenOut } from "../../io/confined.js";
import { REQUIREMENTS_FILE } from "../../sources/charts/description.js";
import type { RenderSettings } from "../rendering.js";
import { capabilitiesFor, FIRST_TEMPLATE, narrowingTemplate, withPrintableVersion } from "./capabilities.js";
import { CHART_FILE, type Chart, SCHEMA_FILE, startOfFile, VALUES_FILE } from "./chart.js";
import { downloadsOf } from "./downloads.js";
import { mergedValues } from "./parameters.js";
import type { Release } from "./release.js";
import { type BundledSchema, bundleSchema, type Gap } from "./schema.js";

/** The files that Helm itself would parse. It gets what we made of them, or nothing. */
const PARSED_FILES = [CHART_FILE, VALUES_FILE, SCHEMA_FILE, REQUIREMENTS_FILE, "Chart.lock", "requirements.lock"];

const RELEASE_NAME = /^(?=.{1,53}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;

/** Why Helm is not given the release's name or namespace. They are all of a repository's text that becomes an argument. */
export function namingFault({ name, namespace }: Release): string | undefined {
  if (name && !RELEASE_NAME.test(name))
    return `the release's name ${JSON.stringify(name)} must be a DNS name of at most 53 characters`;
  const isOdd = namespace && /^-|[^ -~]|^.{254}/.test(namespace);
  return isOdd ? `${JSON.stringify(namespace)} is no name of a namespace` : undefined;
}

/** All that Helm gets for a release. `problems` are the parts of schemas that it does not get. */
export async function jobFor(
  chart: Chart,
  release: Release,
  settings: RenderSettings,
): Promise<Job & { problems: Item[] }> {
  const values = mergedValues(release.values);
  const files = new Map<string, string | Uint8Array>([["values.json", writtenOut(values)]]);
  const problems: Item[] = [];
  const folders = foldersOf(chart, "chart");
  for (const [folder, each] of folders) {
    for (const [path, bytes] of each.files)
      if (!PARSED_FILES.includes(path) && path !== ".helmignore") files.set(`${folder}/${path}`, bytes);
    files.set(`${folder}/${CHART_FILE}`, writtenOut(each.description));
    files.set(`${folder}/${VALUES_FILE}`, writtenOut(mergedValues(each.defaults)));
    const schema = release.skipsSchema ? undefined : await schemaOf(each, problems, settings);
    if (schema) files.set(`${folder}/${SCHEMA_FILE}`, schema);
  }

  const capabilities = capabilitiesFor(files.values(), settings);
  for (const [folder, each] of capabilities.only ? folders : []) {
    for (const [path, bytes] of each.files)
      if (path.startsWith("templates/")) files.set(`${folder}/${path}`, withPrintableVersion(bytes));
    files.set(`${folder}/${FIRST_TEMPLATE}`, narrowingTemplate(capabilities.only ?? 0));
  }
  const options = [...switchesOf(release), ...capabilities.args, "--values=values.json", ...integersIn(values)];
  return { args: ["template", ...options, "--", release.name || "release", "./chart"], files, problems };
}

/** Helm knows a subchart by the name in its Chart.yaml, so its folder needs none of the repository's text. */
function foldersOf(chart: Chart, folder: string): [string, Chart][] {
  return [[folder, chart], ...chart.subcharts.flatMap((each, index) => foldersOf(each, `${folder}/charts/${index}`))];
}

function switchesOf({ namespace, skipsCrds, skipsTests, skipsHooks }: Release): string[] {
  return [
    `--namespace=${namespace || "default"}`,
    ...(skipsCrds ? [] : ["--include-crds"]),
    ...(skipsTests ? ["--skip-tests"] : []),
    ...(skipsHooks ? ["--no-hooks"] : []),
  ];
}

/** A number in a file is a float, and a million prints as 1e+06. Only `--set` makes an integer. */
function integersIn(values: unknown): string[] {
  const keyOf = (path: FieldPath): string =>
    path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step.replace(/[\\.,=[]/g, "\\$&")}`)).join("");
  const isSpellable = (step: string | number): boolean => /^[ -~]+$/.test(String(step));
  return [...valuesIn(values)].flatMap(([path, value]) =>
    typeof value === "bigint" && value < 2n ** 63n && path.every(isSpellable)
      ? `--set=${keyOf(path).slice(1)}=${value}`
      : [],
  );
}

async function schemaOf(chart: Chart, problems: Item[], settings: RenderSettings): Promise<string | undefined> {
  const bytes = chart.files.get(SCHEMA_FILE);
  if (!bytes?.length) return undefined;
  const place = startOfFile(chart, SCHEMA_FILE, settings);
  const problemOf = ({ type, message }: Gap): Item => {
    if (type === "outside") return unrendered(place, `${SCHEMA_FILE} refers to ${message}, which ${OUTSIDE}`);
    if (type === "failed") return unseen(place, "cluster", `a part of ${SCHEMA_FILE} cannot be downloaded: ${message}`);
    return unrendered(place, `${SCHEMA_FILE} refers to ${message}, which is remote; --allow-remote fetches it`);
  };
  try {
    const { text, gaps } = await bundledOnce(bytes, settings.allowRemote)(settings);
    const firstOfType = gaps.filter((gap, index) => gaps.findIndex(({ type }) => type === gap.type) === index);
    problems.push(...firstOfType.map(problemOf));
    return text;
  } catch (error) {
    if (!(error instanceof Failure || error instanceof RangeError)) throw error;
    problems.push(unrendered(place, error instanceof Failure ? error.message : `${SCHEMA_FILE} is nested too deeply`));
    return undefined;
  }
}

/** Many releases share a downloaded chart. */
const bundledOnce = remembered((bytes: Uint8Array, mayDownload: boolean) => {
  let bundled: Promise<BundledSchema> | undefined;
  return (settings: RenderSettings): Promise<BundledSchema> => {
    const fetch = async (url: string): Promise<Uint8Array> => (await downloadsOf(settings)).file(url);
    bundled ??= bundleSchema(SCHEMA_FILE, bytes, mayDownload ? fetch : undefined);
    return bundled;
  };
});
