// validate beside kubeconform on the same schema files, and beside an empty Node process.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kubeconform } from "../../scripts/support/programs.js";
import { packageFile } from "../../src/io/package-info.js";
import { SNAPSHOT_TAG } from "../../src/sources/releases.js";
import {
  type Benchmark,
  kubeschemas,
  type Row,
  scratch,
  seconds,
  type Timing,
  time,
  timeInTurn,
  times,
} from "../measure.js";

const DEPLOYMENT = packageFile("test/fixtures/validate/deployment.yaml");
const VERSION = SNAPSHOT_TAG.slice(1);

/** A folder of `count` files, each one resource of a small application under a name of its own. */
function manifests(count: number): string {
  const others = readFileSync(packageFile("test/fixtures/validate/application.yaml"), "utf8").split("---\n");
  const samples = [readFileSync(DEPLOYMENT, "utf8"), ...others];
  const root = scratch();
  for (let n = 0; n < count; n++) {
    const folder = join(root, `team-${Math.floor(n / 100)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${n}.yaml`), samples[n % samples.length]?.replaceAll("web", `web-${n}`) ?? "");
  }
  return root;
}

function timeRow(what: string, ours: Timing, peer: string, theirs: Timing, limit: number): Row {
  const ratio = ours.seconds / theirs.seconds;
  const beside = `${peer}: ${seconds(theirs)}`;
  return { what, ours: seconds(ours), beside, result: times(ratio), goal: `within ${limit}×`, met: ratio <= limit };
}

const benchmark: Benchmark = async () => {
  const site = scratch();
  await time({ argv: kubeschemas("gen", "--snapshot", "--out", site) });
  const validate = (path: string) => ({ argv: kubeschemas("validate", path, "--site", site, "--version", VERSION) });
  const folder = manifests(5000);
  const peer = [await kubeconform(), "-strict", "-schema-location", site, "-kubernetes-version", VERSION, folder];

  const [one, node] = await timeInTurn(9, [validate(DEPLOYMENT), { argv: [process.execPath, "-e", ""] }]);
  const [many, theirs] = await timeInTurn(5, [validate(folder), { argv: peer }]);
  const tenfold = await time(validate(manifests(50_000)));
  const growth = tenfold.megabytes / many.megabytes;
  return [
    timeRow("validate one Deployment", one, "Node's start", node, 10),
    timeRow("validate 5,000 manifests", many, "kubeconform", theirs, 3),
    {
      what: "validate 50,000 manifests, peak memory",
      ours: `${tenfold.megabytes.toFixed(0)} MB`,
      beside: `5,000 manifests: ${many.megabytes.toFixed(0)} MB`,
      result: times(growth),
      goal: "flat: within 1.25×",
      met: growth <= 1.25,
    },
  ];
};

export default benchmark;
