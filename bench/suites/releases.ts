// gen beside flux-schema and openapi2jsonschema, and kubeconform on our files and the latter's.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SAMPLES } from "../../scripts/agreement/samples.js";
import { FLUX_SCHEMA, hasFluxSchema, kubeconform, openapi2jsonschema } from "../../scripts/support/programs.js";
import { SPEC_PATH } from "../../scripts/support/real-releases.js";
import { scratch } from "../../scripts/support/scratch.js";
import { SOURCE, SPEC, startGitHub, TAG, VERSION } from "../inputs.js";
import { type Command, kubeschemas, type Timing, time, timeInTurn, writing } from "../measure.js";
import { megabytes, type Row, seconds, timeRow, times } from "../rows.js";

const REPEATS = 5;

const COMMON_KINDS =
  `Deployment StatefulSet DaemonSet ReplicaSet Job CronJob Pod Service Ingress ConfigMap Secret Namespace
  ServiceAccount Role RoleBinding ClusterRole ClusterRoleBinding PersistentVolume PersistentVolumeClaim StorageClass NetworkPolicy
  HorizontalPodAutoscaler PodDisruptionBudget LimitRange ResourceQuota PriorityClass Endpoints IngressClass
  ValidatingWebhookConfiguration MutatingWebhookConfiguration`.split(/\s+/);

/** Starts Node, parses the spec, and writes as many bytes in as many files. */
const FLOOR = `const fs = require("node:fs"), [spec, out, files, bytes] = process.argv.slice(1);
  JSON.parse(fs.readFileSync(spec, "utf8"));
  fs.mkdirSync(out);
  const content = Buffer.alloc(bytes / files, "x");
  for (let file = 0; file < files; file++) fs.writeFileSync(out + "/" + file, content);`;

function gen(source: string, out: string): Command {
  return writing(out, kubeschemas("gen", "--version", TAG, "--source", source, "--out", out));
}

export default async function releases(): Promise<Row[]> {
  const [site, peerSite] = [scratch(), scratch()];
  const peer = await timeOpenapi2jsonschema(peerSite);
  return [
    ...(await oneRelease(site, peer)),
    await consumer(site, peerSite),
    ...(await everyRelease(peer)),
    await tenfold(),
  ];
}

async function timeOpenapi2jsonschema(cwd: string): Promise<Timing> {
  const argv = [await openapi2jsonschema(), "--kubernetes", "--expanded", "--stand-alone", SPEC];
  // With an absolute -o it silently leaves most kinds out.
  const plain = await time({ cwd, argv: [...argv, "-o", `${TAG}-standalone`] });
  const strict = await time({ cwd, argv: [...argv, "--strict", "-o", `${TAG}-standalone-strict`] });
  return { seconds: plain.seconds + strict.seconds, megabytes: Math.max(plain.megabytes, strict.megabytes) };
}

async function oneRelease(site: string, slowPeer: Timing): Promise<Row[]> {
  const command = gen(SOURCE, site);
  await time(command);
  const sizes = readdirSync(join(site, ".objects")).map((name) => statSync(join(site, ".objects", name)).size);
  const bytes = sizes.reduce((a, b) => a + b);
  const out = scratch();
  const [ours, floor, peer] = await timeInTurn(11, [
    command,
    writing(out, [process.execPath, "-e", FLOOR, SPEC, out, `${sizes.length}`, `${bytes}`]),
    ...(hasFluxSchema() ? [writing(out, [FLUX_SCHEMA, "extract", "k8s", SPEC, "--output-dir", out])] : []),
  ]);
  const what = "one release, both variants";
  return [
    timeRow(what, ours, `${FLUX_SCHEMA}, one variant`, peer, 1.2),
    timeRow(what, ours, "the floor", floor, 5),
    timeRow(what, ours, "openapi2jsonschema", slowPeer, 0.01),
  ];
}

async function consumer(site: string, peerSite: string): Promise<Row> {
  const manifests = join(scratch(), "manifests.yaml");
  const samples = COMMON_KINDS.map((kind) => SAMPLES.find((sample) => sample.kind === kind));
  writeFileSync(manifests, samples.map((manifest) => JSON.stringify(manifest)).join("\n---\n"));
  const program = await kubeconform();
  // Some samples have fields that are newer than the release.
  const check = (location: string): Command => ({
    argv: [program, "-strict", "-kubernetes-version", VERSION, "-schema-location", location, manifests],
    statuses: [0, 1],
  });
  const [ours, theirs] = await timeInTurn(21, [check(site), check(peerSite)]);
  const what = `kubeconform on ${samples.length} common kinds`;
  return timeRow(what, ours, "with openapi2jsonschema's files", theirs, 1.3);
}

async function everyRelease(peer: Timing): Promise<Row[]> {
  const { url, requests, stop } = await startGitHub();
  const folder = scratch();
  const command = {
    argv: kubeschemas("gen", "--all", "--source", url, "--out", join(folder, "site"), "--cache", join(folder, "cache")),
  };

  const first = await time(command);
  const disk = (Number.parseInt(execFileSync("du", ["-sk", folder], { encoding: "utf8" }), 10) * 1024) / 1e9;
  writeFileSync(join(folder, "mark"), "");
  const askedBefore = requests();
  const [second] = await timeInTurn(REPEATS, [command]);
  const asked = (requests() - askedBefore) / REPEATS;
  const rewritten =
    execFileSync("find", [join(folder, "site"), "-type", "f", "-cnewer", join(folder, "mark")], {
      encoding: "utf8",
    }).split("\n").length - 1;
  const count = JSON.parse(readFileSync(join(folder, "site/index.json"), "utf8")).collections.length - 1;
  stop();
  rmSync(folder, { recursive: true });

  const faster = first.seconds / second.seconds;
  return [
    {
      what: `gen --all: ${count} releases and master, empty cache`,
      ours: `${seconds(first)}, ${megabytes(first)}, ${disk.toFixed(2)} GB of disk`,
      beside: `openapi2jsonschema for one release, ${seconds(peer)}`,
      result: `${times(first.seconds / peer.seconds)} its time`,
      goal: "under 1×, 600 MB, 2 GB",
      met: first.seconds < peer.seconds && first.megabytes <= 600 && disk <= 2,
    },
    {
      what: "gen --all again",
      ours: `${seconds(second)}, ${asked} requests, ${rewritten} files written`,
      beside: "the first run",
      result: `${times(faster)} faster`,
      goal: "20×, 3 requests, no file",
      met: faster >= 20 && asked <= 3 && rewritten === 0,
    },
  ];
}

/** Ten copies of every definition and path, each copy with groups of its own. */
async function tenfold(): Promise<Row> {
  const text = readFileSync(SPEC, "utf8");
  const large = JSON.parse(text);
  for (let copy = 1; copy < 10; copy++) {
    const renamed = text
      .replaceAll("io.k8s.", `io.k8s${copy}.`)
      .replaceAll('"group": "', `"group": "c${copy}`)
      .replace(/"\/(apis?)\//g, `"/$1/c${copy}`);
    const { definitions, paths } = JSON.parse(renamed);
    Object.assign(large.definitions, definitions);
    Object.assign(large.paths, paths);
  }
  const source = scratch({ [`${TAG}/${SPEC_PATH}`]: JSON.stringify(large, null, 2) });

  const [one, ten] = await timeInTurn(3, [gen(SOURCE, scratch()), gen(source, scratch())]);
  const [slower, larger] = [ten.seconds / one.seconds, ten.megabytes / one.megabytes];
  return {
    what: "a spec ten times the size",
    ours: `${seconds(ten)}, ${megabytes(ten)}`,
    beside: `the spec itself, ${seconds(one)}, ${megabytes(one)}`,
    result: `${times(slower)} the time, ${times(larger)} the memory`,
    goal: "at most 12×",
    met: slower <= 12 && larger <= 12,
  };
}
