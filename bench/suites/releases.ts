// gen beside openapi2jsonschema, and kubeconform on the files of each.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SAMPLES } from "../../scripts/agreement/samples.js";
import { kubeconform, openapi2jsonschema } from "../../scripts/support/programs.js";
import { corpusPath, hasShared, startUpstream } from "../../scripts/support/shared.js";
import {
  type Command,
  kubeschemas,
  type Row,
  scratch,
  seconds,
  type Timing,
  time,
  timeInTurn,
  times,
} from "../measure.js";

const REPEATS = 5;
const TAG = "v1.33.12";
const SPEC = "api/openapi-spec/swagger.json";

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

const megabytes = ({ megabytes: value }: Timing): string => `${value.toFixed(0)} MB`;

/** A gen into a folder that is emptied before each run. */
function gen(source: string, out: string): Command {
  return {
    argv: kubeschemas("gen", "--version", TAG, "--source", source, "--out", out),
    before: () => rmSync(out, { recursive: true, force: true }),
  };
}

export default async function releases(): Promise<Row[]> {
  if (!hasShared) throw new Error("the benchmark needs the folder of real specs: see docs/development.md");
  const [site, peerSite] = [scratch(), scratch()];
  const peer = await timePeer(peerSite);
  return [
    ...(await oneRelease(site, peer)),
    await consumer(site, peerSite),
    ...(await everyRelease(peer)),
    await tenfold(),
  ];
}

async function timePeer(cwd: string): Promise<Timing> {
  const argv = [
    await openapi2jsonschema(),
    "--kubernetes",
    "--expanded",
    "--stand-alone",
    corpusPath(`releases/${TAG}/${SPEC}`),
  ];
  // With an absolute -o it silently leaves most kinds out.
  const plain = await time({ cwd, argv: [...argv, "-o", `${TAG}-standalone`] });
  const strict = await time({ cwd, argv: [...argv, "--strict", "-o", `${TAG}-standalone-strict`] });
  return { seconds: plain.seconds + strict.seconds, megabytes: Math.max(plain.megabytes, strict.megabytes) };
}

async function oneRelease(site: string, peer: Timing): Promise<Row[]> {
  const command = gen(corpusPath("releases"), site);
  await time(command);
  const sizes = readdirSync(join(site, ".objects")).map((name) => statSync(join(site, ".objects", name)).size);
  const out = join(scratch(), "floor");
  const argv = [
    process.execPath,
    "-e",
    FLOOR,
    corpusPath(`releases/${TAG}/${SPEC}`),
    out,
    `${sizes.length}`,
    `${sizes.reduce((a, b) => a + b)}`,
  ];
  const [ours, floor] = await timeInTurn(9, [
    command,
    { argv, before: () => rmSync(out, { recursive: true, force: true }) },
  ]);
  const [what, ratio] = ["one release, both variants", peer.seconds / ours.seconds];
  return [
    {
      what,
      ours: seconds(ours),
      beside: `openapi2jsonschema, ${seconds(peer)}`,
      result: `${times(ratio)} faster`,
      goal: "100×",
      met: ratio >= 100,
    },
    {
      what,
      ours: seconds(ours),
      beside: `the floor, ${seconds(floor)}`,
      result: `${times(ours.seconds / floor.seconds)} its time`,
      goal: "",
      met: true,
    },
  ];
}

async function consumer(site: string, peerSite: string): Promise<Row> {
  const manifests = join(scratch(), "manifests.yaml");
  const samples = COMMON_KINDS.map((kind) => SAMPLES.find((sample) => sample.kind === kind));
  writeFileSync(manifests, samples.map((manifest) => JSON.stringify(manifest)).join("\n---\n"));
  const program = await kubeconform();
  const check = (location: string): Command => ({
    argv: [program, "-strict", "-kubernetes-version", TAG.slice(1), "-schema-location", location, manifests],
  });
  const [ours, theirs] = await timeInTurn(41, [check(site), check(peerSite)]);
  const ratio = ours.seconds / theirs.seconds;
  const beside = `with openapi2jsonschema's files, ${seconds(theirs)}`;
  return {
    what: `kubeconform on ${samples.length} common kinds`,
    ours: seconds(ours),
    beside,
    result: `${times(ratio)} its time`,
    goal: "at most 1×",
    met: ratio <= 1,
  };
}

async function everyRelease(peer: Timing): Promise<Row[]> {
  const { url, stop } = await startUpstream();
  const requests = async (): Promise<number> =>
    ((await (await fetch(`${url}/_stats`)).json()) as { requests: number }).requests;
  const folder = scratch();
  const command = {
    argv: kubeschemas("gen", "--all", "--source", url, "--out", join(folder, "site"), "--cache", join(folder, "cache")),
  };

  const first = await time(command);
  const disk = (Number.parseInt(execFileSync("du", ["-sk", folder], { encoding: "utf8" }), 10) * 1024) / 1e9;
  writeFileSync(join(folder, "mark"), "");
  await requests();
  const [second] = await timeInTurn(REPEATS, [command]);
  const asked = (await requests()) / REPEATS;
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
  const text = readFileSync(corpusPath(`releases/${TAG}/${SPEC}`), "utf8");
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
  const source = scratch();
  mkdirSync(dirname(join(source, TAG, SPEC)), { recursive: true });
  writeFileSync(join(source, TAG, SPEC), JSON.stringify(large, null, 2));

  const [one, ten] = await timeInTurn(3, [gen(corpusPath("releases"), scratch()), gen(source, scratch())]);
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
