// Records what a server's Warning headers say of its deprecated kinds, in src/api/deprecations.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MeasuredDeprecation, MeasuredDeprecations } from "../../src/api/announcements.js";
import { compareText } from "../../src/base/text.js";
import { apiPath, type Caller, discover, type Resource } from "../agreement/judge.js";

/** As in "batch/v1beta1 CronJob is deprecated in v1.21+, unavailable in v1.25+; use batch/v1 CronJob". */
const WARNING = /(\S+ \w+) is deprecated in v1\.(\d+)\+(?:, unavailable in v1\.(\d+)\+)?(?:; use (\S+ \w+))?/;

export type Warning = Omit<MeasuredDeprecation, "minors">;

async function warningOf(server: Caller, { apiVersion, kind, name, verbs }: Resource): Promise<Warning | undefined> {
  const path = `${apiPath(apiVersion)}/${name}`;
  // A review cannot be listed. The header also comes with the refusal of an empty one.
  const answer = verbs.includes("list") ? server.call(`${path}?limit=1`) : server.call(`${path}?dryRun=All`, {});
  const [, , deprecatedIn, removedIn, successor] = WARNING.exec((await answer).warnings.join("\n")) ?? [];
  if (!deprecatedIn) return undefined;
  return {
    kind: `${apiVersion} ${kind}`,
    deprecatedIn: Number(deprecatedIn),
    ...(removedIn && { removedIn: Number(removedIn) }),
    ...(successor && { successor }),
  };
}

/** The warnings of a running server. */
export async function deprecationsOf(server: Caller): Promise<Warning[]> {
  const warnings: (Warning | undefined)[] = [];
  for (const resource of await discover(server)) warnings.push(await warningOf(server, resource));
  return warnings.filter((warning) => warning !== undefined);
}

/** Minors that say the same of a kind share an entry. */
function withMinor(measured: MeasuredDeprecations, minor: number, warnings?: Warning[]): MeasuredDeprecations {
  const byWarning = new Map<string, number[]>();
  for (const { minors, ...warning } of measured.deprecations) {
    byWarning.set(
      JSON.stringify(warning),
      minors.filter((each) => each !== minor),
    );
  }
  for (const key of (warnings ?? []).map((warning) => JSON.stringify(warning))) {
    byWarning.set(key, [...(byWarning.get(key) ?? []), minor]);
  }
  const ascending = (minors: number[]): number[] => [...new Set(minors)].sort((a, b) => a - b);
  const deprecations = [...byWarning]
    .filter(([, minors]) => minors.length > 0)
    .map(([key, minors]): MeasuredDeprecation => ({ ...JSON.parse(key), minors: ascending(minors) }))
    .sort((a, b) => compareText(a.kind, b.kind) || (a.minors[0] ?? 0) - (b.minors[0] ?? 0));
  const probed = ascending([...measured.probed, minor]).filter((each) => warnings || each !== minor);
  return { formatVersion: 1, probed, deprecations };
}

/** Replaces what is recorded for `minor` below the folder `src`. Without `warnings`, it forgets that minor. */
export function recordDeprecations(src: string, minor: number, warnings?: Warning[]): void {
  const file = join(src, "api/deprecations.json");
  const { probed, deprecations } = withMinor(JSON.parse(readFileSync(file, "utf8")), minor, warnings);
  const lines = deprecations.map((each) => `    ${JSON.stringify(each)}`).join(",\n");
  const head = `  "formatVersion": 1,\n  "probed": ${JSON.stringify(probed)}`;
  writeFileSync(file, `{\n${head},\n  "deprecations": [\n${lines}\n  ]\n}\n`);
}
