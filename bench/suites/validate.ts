// validate beside flux-schema, kubeconform and an empty Node process.
import { FLUX_SCHEMA, hasFluxSchema, kubeconform } from "../../scripts/support/programs.js";
import { scratch } from "../../scripts/support/scratch.js";
import { hasShared } from "../../scripts/support/shared.js";
import { SOURCE, SPEC, VERSION } from "../inputs.js";
import { applications, DEPLOYMENT, publicManifests } from "../manifests.js";
import { type Command, kubeschemas, type Timing, time, timeInTurn } from "../measure.js";
import { megabytes, type Row, timeRow, times } from "../rows.js";

const HEAP_MB = 32;
const [site, peerSite] = [scratch(), scratch()];

const checking = (argv: string[]): Command => ({ argv, statuses: [0, 1] });

const validate = (...args: string[]): Command =>
  checking(kubeschemas("validate", ...args, "--site", site, "--version", VERSION));

const fluxSchema = (folder: string): Command[] =>
  hasFluxSchema() ? [checking([FLUX_SCHEMA, "validate", folder, "--schema-location", peerSite])] : [];

const conform = async (folder: string): Promise<Command> =>
  checking([await kubeconform(), "-strict", "-schema-location", site, "-kubernetes-version", VERSION, folder]);

async function beside(what: string, folder: string, runs: number, goal: number): Promise<[Timing, Row[]]> {
  const [ours, first, second] = await timeInTurn(runs, [
    validate(folder),
    await conform(folder),
    ...fluxSchema(folder),
  ]);
  return [ours, [timeRow(what, ours, FLUX_SCHEMA, second, goal), timeRow(what, ours, "kubeconform", first, 1)]];
}

/** Among them are policies and LimitRanges, which neither peer applies. */
async function publicRows(): Promise<Row[]> {
  const folder = publicManifests(5000);
  const commands = [validate(folder), validate(folder, "--no-admission"), await conform(folder)] as const;
  const [admitted, ours, first, second] = await timeInTurn(7, [...commands, ...fluxSchema(folder)]);
  const large = publicManifests(50_000);
  const [tenfold, theirs] = await timeInTurn(3, [validate(large, "--no-admission"), ...fluxSchema(large)]);
  const what = "validate 5,000 public manifests";
  return [
    timeRow(what, admitted, FLUX_SCHEMA, second, 1),
    timeRow(`${what}, --no-admission`, ours, FLUX_SCHEMA, second, 1),
    timeRow(`${what}, --no-admission`, ours, "kubeconform", first, 1),
    timeRow("validate 50,000 public manifests, --no-admission", tenfold, FLUX_SCHEMA, theirs, 0.7),
  ];
}

export default async function benchmark(): Promise<Row[]> {
  await time({ argv: kubeschemas("gen", "--version", VERSION, "--source", SOURCE, "--out", site) });
  if (hasFluxSchema()) await time({ argv: [FLUX_SCHEMA, "extract", "k8s", SPEC, "--output-dir", peerSite] });

  const [one, node] = await timeInTurn(21, [validate(DEPLOYMENT), { argv: [process.execPath, "-e", ""] }]);
  const [many, manyRows] = await beside("validate 5,000 manifests", applications(5000), 7, 1);
  const real = hasShared ? await publicRows() : [];
  const large = applications(50_000);
  const [tenfold, tenfoldRows] = await beside("validate 50,000 manifests", large, 5, 0.7);
  // This run fails if what must be held grows with the files.
  const capped = await time({
    ...validate(large),
    statuses: [0],
    env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` },
  });
  const memoryRow = (what: string, ours: Timing): Row => ({
    what,
    ours: megabytes(ours),
    beside: `5,000 manifests: ${megabytes(many)}`,
    result: times(ours.megabytes / many.megabytes),
    goal: "flat: within 1.25×",
    met: ours.megabytes <= 1.25 * many.megabytes,
  });
  return [
    timeRow("validate one Deployment", one, "Node's start", node, 4),
    ...manyRows,
    ...real,
    ...tenfoldRows,
    memoryRow("validate 50,000 manifests, peak memory", tenfold),
    memoryRow(`the same, with each heap capped at ${HEAP_MB} MB`, capped),
  ];
}
