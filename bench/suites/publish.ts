// Publishes the newest BENCH_RELEASES releases (10 by default) to a real MinIO, beside rclone sync.
// BENCH_PEER=off leaves rclone out: a bucket stores every key in full, and all releases take about 20 GB.
import { type Minio, startMinio } from "../../scripts/support/minio.js";
import { rclone } from "../../scripts/support/programs.js";
import { scratch } from "../../scripts/support/scratch.js";
import { EVERY_TAG, startGitHub } from "../inputs.js";
import { type Command, kubeschemas, type Timing, time, timeInTurn } from "../measure.js";
import { type Benchmark, type Row, seconds, times } from "../rows.js";

const RELEASES = Number(process.env.BENCH_RELEASES ?? 10);
const MEMORY_MB = 600;

const benchmark: Benchmark = async () => {
  const { site, count } = await buildSite();
  const minio = await startMinio();
  try {
    const publish = async (): Promise<Command> => ({
      argv: kubeschemas("publish", `s3://${await minio.newBucket()}`, "--site", site),
      env: minio.env,
    });
    const memory = (timing: Timing): Row => memoryRow(`publish ${count} releases to MinIO: peak memory`, timing);
    if (process.env.BENCH_PEER === "off") return [memory(await time(await publish()))];

    const [ours, theirs] = [intoNewBucket(publish), intoNewBucket(() => rcloneSync(minio, site))];
    const [first, theirFirst] = await timeInTurn(3, [ours, theirs]);
    const [repeat, theirRepeat] = await timeInTurn(3, [
      { ...ours, before: undefined },
      { ...theirs, before: undefined },
    ]);
    return [
      speedRow(`first publish of ${count} releases to MinIO`, first, theirFirst, 1),
      speedRow("the same publish again", repeat, theirRepeat, 5),
      memory(first),
    ];
  } finally {
    await minio.stop();
  }
};

/** A command that `make` aims at a new bucket before each run. */
function intoNewBucket(make: () => Promise<Command>): Command {
  const command: Command = { argv: [], before: async () => void Object.assign(command, await make()) };
  return command;
}

async function buildSite(): Promise<{ site: string; count: number }> {
  const { url: source, stop } = await startGitHub();
  try {
    const tags = EVERY_TAG.slice(-RELEASES);
    const site = scratch();
    const flags = ["--version", `>=${tags[0]}`, "--source", source, "--cache", scratch(), "--out", site];
    await time({ argv: kubeschemas("gen", ...flags) });
    return { site, count: tags.length };
  } finally {
    stop();
  }
}

/** With as many requests at once as kubeschemas makes, where rclone's default is 4. */
async function rcloneSync(minio: Minio, site: string): Promise<Command> {
  const flags = ["--exclude", "/.objects/**", "--transfers", "32", "--checkers", "32", "--config", ""];
  const store = ["--s3-provider", "Minio", "--s3-endpoint", minio.url, "--s3-env-auth"];
  return {
    argv: [await rclone(), "sync", site, `:s3:${await minio.newBucket()}`, ...flags, ...store],
    // rclone does not start with a bundle of certificates set, and nothing here uses TLS.
    env: { ...minio.env, AWS_CA_BUNDLE: "" },
  };
}

function speedRow(what: string, ours: Timing, theirs: Timing, goal: number): Row {
  const ratio = theirs.seconds / ours.seconds;
  return {
    what,
    ours: seconds(ours),
    beside: `rclone sync ${seconds(theirs)}`,
    result: `${times(ratio)} as fast`,
    goal: `${goal}× or more`,
    met: ratio >= goal,
  };
}

function memoryRow(what: string, ours: Timing): Row {
  const result = `${Math.round(ours.megabytes)} MB`;
  return { what, ours: seconds(ours), beside: "", result, goal: `${MEMORY_MB} MB`, met: ours.megabytes <= MEMORY_MB };
}

export default benchmark;
