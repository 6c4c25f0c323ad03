// docs/checks.md: every code, named check and rule for updates, from the code itself.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { compareText } from "../src/base/text.js";
import { FINDINGS, WARNINGS } from "../src/check/codes.js";
import { APPLY_RULES } from "../src/check/updates/apply.js";
import { METADATA_RULES } from "../src/check/updates/metadata.js";
import { convertBuiltins } from "../src/convert/builtin/convert.js";
import { readSpec } from "../src/convert/openapi/spec.js";
import { CHECKS } from "../src/facts/checks.js";
import { factsFor } from "../src/facts/index.js";
import { UPDATE_RULES } from "../src/facts/updates/index.js";
import { packageFile } from "../src/io/package-info.js";
import type { ApiSurface, Schema } from "../src/schema/types.js";
import { resolve } from "../src/schema/walk.js";
import { snapshotFile, snapshotSource } from "../src/sources/releases.js";

const cell = (text: string): string => text.replaceAll("|", "\\|").replaceAll("<", "&lt;");
const code = (text: string): string => `\`${text}\``;

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
}

/** The shortest way to each named check in each kind that has it. */
type Places = Map<string, Map<string, string>>;

function addPlaces(places: Places, { kinds, definitions }: ApiSurface): void {
  for (const { kind, definition } of kinds.filter(({ scope }) => scope)) {
    const seen = new Set<Schema>();
    const waiting: [Schema, string][] = [[{ $ref: definition }, ""]];
    for (const [use, path] of waiting) {
      const target = resolve(use, definitions);
      for (const name of [use, target].flatMap((schema) => schema["x-kubeschemas-checks"] ?? [])) {
        const byKind = places.get(name) ?? new Map();
        places.set(name, byKind.has(kind) ? byKind : byKind.set(kind, path.replace(/^\./, "")));
      }
      if (seen.has(target)) continue;
      seen.add(target);
      for (const [field, schema] of Object.entries(target.properties ?? {})) waiting.push([schema, `${path}.${field}`]);
      if (target.items) waiting.push([target.items, `${path}[*]`]);
      if (typeof target.additionalProperties === "object") waiting.push([target.additionalProperties, `${path}.*`]);
    }
  }
}

const MOST_KINDS = 40;
const WITH_PODS = /^(Pod|PodTemplate|ReplicationController|ReplicaSet|Deployment|DaemonSet|StatefulSet|Job|CronJob)$/;
const [EVERY_KIND, PODS, OLD] = ["Every kind", "Pods, and the templates of workloads", "Kinds of earlier releases"];

type Row = [heading: string, cells: string[]];

function namedRows(places: Places): Row[] {
  return [...CHECKS].flatMap(([name, { at, summary, warning }]) => {
    const byKind = places.get(name) ?? new Map([[OLD, at]]);
    const codes = warning ? code(warning) : "`bad-value`, `condition`";
    const row = (heading: string, path = ""): Row => [heading, [codes, path && code(path), summary]];
    if (byKind.size > MOST_KINDS) return [row(EVERY_KIND, byKind.get("Pod"))];
    const isOfPods = byKind.has("Pod") && byKind.has("Deployment");
    const others = [...byKind].filter(([kind]) => !isOfPods || !WITH_PODS.test(kind));
    return [...(isOfPods ? [row(PODS, byKind.get("Pod"))] : []), ...others.map(([kind, path]) => row(kind, path))];
  });
}

function metadataRows(): Row[] {
  return Object.values(METADATA_RULES).map(({ fields, summary }) => [
    EVERY_KIND,
    [code("immutable-field"), fields.map((field) => code(`metadata.${field}`)).join(", "), summary],
  ]);
}

function updateRows(): Row[] {
  const rules = Object.values(UPDATE_RULES).filter(({ verdict }) => verdict !== "allowed");
  return rules.map(({ kind, at, summary, verdict }) => [
    kind.replace(/.*\//, ""),
    [code(verdict === "refused" ? "immutable-field" : "risky-change"), at.map(code).join(", "), summary],
  ]);
}

function sections(rows: Row[]): string[] {
  const rank = (title: string): number => ({ [EVERY_KIND]: 2, [PODS]: 1, [OLD]: -1 })[title] ?? 0;
  const titles = [...new Set(rows.map(([title]) => title))].sort((a, b) => rank(b) - rank(a) || compareText(a, b));
  return titles.map((title) => {
    const own = rows.filter(([each]) => each === title).map(([, cells]) => cells);
    return `### ${title}\n\n${table(["code", "field", "rule"], own)}`;
  });
}

export async function checksPage(): Promise<string> {
  const places: Places = new Map();
  for (const tag of (await snapshotSource().list()).toReversed()) {
    const bytes = gunzipSync(readFileSync(packageFile(snapshotFile(tag))));
    addPlaces(places, convertBuiltins(readSpec([{ origin: tag, bytes }]), factsFor(tag)).strict);
  }
  const codes = (meanings: object): string =>
    table(
      ["code", "meaning"],
      Object.entries(meanings).map(([name, meaning]) => [code(name), meaning]),
    );
  return `${[
    "# Checks and warnings",
    "<!-- `npm run generated` writes this page. -->",
    "Every finding and warning of `validate` has a code. To ignore one, name its code, kind or field in [`.kubeschemas.yaml`](validate.md):",
    "```yaml\nformatVersion: 1\nignore:\n  - { code: deprecated-field, kind: Service, field: spec.externalIPs, reason: the load balancer needs it }\n```",
    "## Findings",
    "These fail the run.",
    codes(FINDINGS),
    "## Warnings",
    "These fail it only with `--fail-on-warnings`. What could not be judged has the code `unchecked`, and neither passes nor fails.",
    codes(WARNINGS),
    "## Ways of applying",
    "These follow from `--apply`, or from the controller that deploys a resource.",
    Object.values(APPLY_RULES)
      .map(({ summary }) => `- ${summary}`)
      .join("\n"),
    "## By kind",
    "These are the rules that a schema cannot say; `explain` shows those that it can. Each holds in the releases whose servers [were seen to enforce it](measuring.md). A finding stands at the field or within it. Its code is `condition` where two values were compared. `immutable-field` and `risky-change` need `--base`.",
    ...sections([...namedRows(places), ...metadataRows(), ...updateRows()]),
  ].join("\n\n")}\n`;
}
