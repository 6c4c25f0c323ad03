// validate beside flux-schema, kubeconform and an empty Node process.
import { readFileSync } from "node:fs";
import { stringify } from "yaml";
import { FLUX_SCHEMA, hasFluxSchema, kubeconform } from "../../scripts/support/programs.js";
import { scratch } from "../../scripts/support/scratch.js";
import { hasShared, sharedPath } from "../../scripts/support/shared.js";
import { packageFile } from "../../src/io/package-info.js";
import { SOURCE, SPEC, VERSION } from "../inputs.js";
import { type Command, kubeschemas, type Timing, time, timeInTurn } from "../measure.js";
import { megabytes, type Row, timeRow, times } from "../rows.js";

const DEPLOYMENT = packageFile("test/fixtures/validate/deployment.yaml");
const APPLICATION = packageFile("test/fixtures/validate/application.yaml");
const HEAP_MB = 32;
const [site, peerSite] = [scratch(), scratch()];

function folderOf(count: number, textOf: (number: number) => string | undefined): string {
  const files = Array.from({ length: count }, (_, n) => [`team-${Math.floor(n / 100)}/${n}.yaml`, textOf(n)]);
  return scratch(Object.fromEntries(files));
}

/** Each file is one resource of a small application, under a name of its own. */
function applications(count: number): string {
  const texts = [DEPLOYMENT, APPLICATION].flatMap((file) => readFileSync(file, "utf8").split("---\n"));
  return folderOf(count, (n) => texts[n % texts.length]?.replaceAll("web", `web-${n}`));
}

function publicManifests(count: number): string {
  const lines = readFileSync(sharedPath("cases/wild.jsonl"), "utf8").trim().split("\n");
  const texts = lines.map((line) => stringify(JSON.parse(line).object, { version: "1.1" }));
  return folderOf(count, (n) => texts[n % texts.length]);
}

const checking = (argv: string[]): Command => ({ argv, statuses: [0, 1] });

const validate = (path: string): Command =>
  checking(kubeschemas("validate", path, "--site", site, "--version", VERSION));

async function beside(what: string, folder: string): Promise<{ ours: Timing; rows: Row[] }> {
  const [ours, first, second] = await timeInTurn(7, [
    validate(folder),
    checking([await kubeconform(), "-strict", "-schema-location", site, "-kubernetes-version", VERSION, folder]),
    ...(hasFluxSchema() ? [checking([FLUX_SCHEMA, "validate", folder, "--schema-location", peerSite])] : []),
  ]);
  return { ours, rows: [timeRow(what, ours, FLUX_SCHEMA, second, 1), timeRow(what, ours, "kubeconform", first, 1)] };
}

export default async function benchmark(): Promise<Row[]> {
  await time({ argv: kubeschemas("gen", "--version", VERSION, "--source", SOURCE, "--out", site) });
  if (hasFluxSchema()) await time({ argv: [FLUX_SCHEMA, "extract", "k8s", SPEC, "--output-dir", peerSite] });

  const [one, node] = await timeInTurn(21, [validate(DEPLOYMENT), { argv: [process.execPath, "-e", ""] }]);
  const many = await beside("validate 5,000 manifests", applications(5000));
  const real = hasShared ? await beside("validate 5,000 public manifests", publicManifests(5000)) : undefined;
  const large = validate(applications(50_000));
  const tenfold = await time(large);
  // V8 collects late while it has room. This run fails if what is really held grows with the files.
  const capped = await time({ ...large, statuses: [0], env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` } });
  const growth = tenfold.megabytes / many.ours.megabytes;
  return [
    timeRow("validate one Deployment", one, "Node's start", node, 4),
    ...many.rows,
    ...(real?.rows ?? []),
    {
      what: "validate 50,000 manifests, peak memory",
      ours: megabytes(tenfold),
      beside: `5,000 manifests: ${megabytes(many.ours)}`,
      result: times(growth),
      goal: "flat: within 1.25×",
      met: growth <= 1.25,
    },
    {
      what: `the same, with the heap capped at ${HEAP_MB} MB`,
      ours: megabytes(capped),
      beside: `5,000 manifests: ${megabytes(many.ours)}`,
      result: times(capped.megabytes / many.ours.megabytes),
      goal: "it completes",
      met: true,
    },
  ];
}
