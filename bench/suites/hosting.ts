// Nights on a git branch over smart HTTP, each from an empty site and cache, as on a new runner.
// BENCH_HOSTING=releases or projects runs one half. BENCH_PROJECTS (400) is how many projects have ten versions each.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "yaml";
import { bareRepository, type GitHost, startGitHost } from "../../scripts/support/git-host.js";
import { scratch } from "../../scripts/support/scratch.js";
import { packageFile } from "../../src/io/package-info.js";
import { firstViewBytes } from "../first-view.js";
import { EVERY_TAG, startGitHub } from "../inputs.js";
import { startMadeUpProjects } from "../made-up-projects.js";
import { kubeschemas, type Measured, time } from "../measure.js";
import { type Benchmark, megabytes, type Row, seconds } from "../rows.js";

const PROJECTS = Number(process.env.BENCH_PROJECTS ?? 400);
const MEMORY_MB = 600;
const LATER_NIGHTS_SHARE = 0.1;

const shipped = parse(readFileSync(packageFile("pipeline/pipeline.yaml"), "utf8"));

const benchmark: Benchmark = async () => {
  const half = process.env.BENCH_HOSTING;
  const github = await startGitHub();
  try {
    return [
      ...(half === "projects" ? [] : await releaseRows(github.url)),
      ...(half === "releases" ? [] : await projectRows(github.url)),
    ];
  } finally {
    github.stop();
  }
};

async function releaseRows(source: string): Promise<Row[]> {
  const what = `${EVERY_TAG.length} releases`;
  const { rows, pushes } = await nights(what, { ...shipped, projects: undefined }, source, EVERY_TAG.at(-1) ?? "");
  return [...rows, sizeRow(`${what}: all pushes`, sum(pushes), 300e6)];
}

async function projectRows(source: string): Promise<Row[]> {
  const { entries, versions, stop } = await startMadeUpProjects(PROJECTS);
  const what = `${versions.length} versions of projects`;
  const pipeline = { ...shipped, releases: "latest", projects: entries };
  const { rows, pushes, repository } = await nights(what, pipeline, source, versions.at(-1) ?? "").finally(stop);
  const rootIndex = repository.git("show", "schemas:index.json");
  return [
    ...rows,
    sizeRow(`${what}: the largest of ${pushes.length} pushes`, Math.max(...pushes), 2e9, `all: ${shown(sum(pushes))}`),
    sizeRow(`${what}: the root index, gzipped`, gzipSync(rootIndex).length, 300e3, `plain: ${shown(rootIndex.length)}`),
    sizeRow(`${what}: the browser's first view, gzipped`, await firstViewBytes(repository.folder), 300e3),
  ];
}

/** A first night, a quiet one, and one after `patch` was taken out, so that it is new. */
async function nights(what: string, pipeline: object, source: string, patch: string) {
  const repository = bareRepository();
  const host = await startGitHost(repository.folder);
  const targets = [{ to: host.url, branch: "schemas" }];
  const file = join(scratch({ "pipeline.yaml": { ...pipeline, targets } }), "pipeline.yaml");
  const night = (): Promise<Measured> =>
    time({ argv: kubeschemas("run", file, "--source", source, "--out", scratch(), "--cache", scratch()) });
  try {
    const first = await night();
    const pushes = host.traffic.pushes.splice(0);
    const quiet = await night();
    await time({ argv: kubeschemas("remove", patch, "--from", host.url, "--branch", "schemas") });
    const withPatch = await night();
    const rows = [
      firstNightRow(`${what}: the first night`, first),
      laterNightRow(`${what}: a quiet night`, quiet, first),
      laterNightRow(`${what}: a night with one new patch, which pushes ${lastPush(host)}`, withPatch, first),
    ];
    return { rows, pushes, repository };
  } finally {
    host.stop();
  }
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const shown = (bytes: number): string =>
  bytes < 2e6 ? `${Math.round(bytes / 1e3)} kB` : `${Math.round(bytes / 1e6)} MB`;
const lastPush = ({ traffic }: GitHost): string => shown(traffic.pushes.at(-1) ?? 0);
const timed = (timing: Measured): string => `${seconds(timing)}, ${timing.cpuSeconds.toFixed(1)} s of CPU`;

function firstNightRow(what: string, night: Measured): Row {
  const met = night.megabytes <= MEMORY_MB;
  return { what, ours: timed(night), beside: "", result: megabytes(night), goal: `${MEMORY_MB} MB`, met };
}

function laterNightRow(what: string, night: Measured, first: Measured): Row {
  const share = night.seconds / first.seconds;
  return {
    what,
    ours: timed(night),
    beside: `the first night: ${seconds(first)}`,
    result: `${(share * 100).toFixed(1)}% of its time`,
    goal: `under ${LATER_NIGHTS_SHARE * 100}%`,
    met: share < LATER_NIGHTS_SHARE,
  };
}

function sizeRow(what: string, bytes: number, limit: number, beside = ""): Row {
  return { what, ours: "", beside, result: shown(bytes), goal: `under ${shown(limit)}`, met: bytes < limit };
}

export default benchmark;
