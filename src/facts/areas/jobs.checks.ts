import { type Checks, type Report, reportUnknown, textsOf } from "../check.js";
import { type Field, quote } from "../field.js";
import { scheduleFault, zoneIn } from "../values/cron.js";
import { isDnsLabel } from "../values/names.js";
import { containersOf } from "../values/pod-spec.js";
import { describeRequirement, isMet, reportUnselected, requirementsOf } from "../values/selectors.js";
import { isTimeZone } from "../values/time-zones.js";

const INDEXED = { completionMode: "Indexed", completions: 2 };
const failOn = (onExitCodes: object) => ({
  rules: [{ action: "FailJob", onExitCodes: { operator: "In", ...onExitCodes } }],
});

/** Stands for a name or a UID that the server has yet to make up. No label can have it for a value. */
const GENERATED = "(generated)";

/** The labels that the server gives a Job's pods, unless its selector is manual. */
function generatedLabels(job: Field, prefixes: readonly string[]): Map<string, string> {
  // An exported Job has its UID, and can be applied again as it is.
  const [name, uid] = ["name", "uid"].map((key) => job.get("metadata", key).text || GENERATED) as [string, string];
  return new Map(
    prefixes.flatMap((prefix) => [
      [`${prefix}job-name`, name],
      [`${prefix}controller-uid`, uid],
    ]),
  );
}

function reportOwnLabels(job: Field, prefix: string, report: Report): void {
  if (job.get("spec", "manualSelector").isTrue) return;
  for (const [key, value] of generatedLabels(job, [prefix])) {
    const label = job.get("spec", "template", "metadata", "labels", key);
    if (!label.isPresent || label.text === value) continue;
    const wanted = value === GENERATED ? "a value that it makes up" : quote(value);
    const source = job.get("metadata", key.endsWith("name") ? "name" : "uid");
    report(label, `is ${label.quoted}, but the server must set this label to ${wanted}`, source);
  }
}

/** A Job with neither completions nor parallelism has one completion. */
function completionsOf(spec: Field): number | undefined {
  return spec.get("completions").number ?? (spec.get("parallelism").isSet ? undefined : 1);
}

function reportAboveCompletions(count: Field, spec: Field, report: Report): void {
  const completions = completionsOf(spec);
  if (completions === undefined || (count.number ?? 0) <= completions) return;
  report(count, `is ${count.number}, which is above the Job's ${completions} completions`, spec.get("completions"));
}

/** The intervals of a text such as "1,3-5"; undefined unless each lies beyond the one before. */
function parseIndexes(text: string): { count: number; last: number } | undefined {
  let [count, last] = [0, -1];
  for (const interval of text === "" ? [] : text.split(",")) {
    const [, start, end] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(interval) ?? [];
    const [from, to] = [Number(start), Number(end ?? start)];
    if (!(from > last) || (end !== undefined && to <= from)) return undefined;
    count += to - from + 1;
    last = to;
  }
  return { count, last };
}

function reportSucceededIndexes(rule: Field, spec: Field, report: Report): void {
  const [indexes, count] = [rule.get("succeededIndexes"), rule.get("succeededCount")];
  if (!indexes.isSet) return;
  const parsed = parseIndexes(indexes.text);
  const completions = completionsOf(spec) ?? Number.POSITIVE_INFINITY;
  if (!parsed) {
    report(indexes, `must list rising indexes and ranges, such as "1,3-5", not ${indexes.quoted}`);
  } else if (parsed.last >= completions) {
    const message = `has the index ${parsed.last}, but indexes must be below the Job's ${completions} completions`;
    report(indexes, message, spec.get("completions"));
  } else if ((count.number ?? 0) > parsed.count) {
    report(count, `is ${count.number}, but only ${parsed.count} indexes are listed`, indexes);
  }
}

export const JOBS: Checks = {
  "manual-selector-matches-template": {
    summary: "A manual selector matches the template's labels.",
    at: "batch.Job",
    witness: { spec: { manualSelector: true, selector: { matchLabels: { absent: "label" } } } },
    run(job, report) {
      const spec = job.get("spec");
      if (!spec.get("manualSelector").isTrue) return;
      reportUnselected(requirementsOf(spec.get("selector")), spec.get("template"), report);
    },
  },
  "generated-selector": {
    summary: "Unless it is manual, the selector asks only for the labels that the server adds.",
    at: "batch.Job",
    witness: {
      spec: {
        selector: { matchExpressions: [{ key: "a", operator: "Exists" }] },
        template: { metadata: { labels: { a: "b" } } },
      },
    },
    run(job, report) {
      const manual = job.get("spec", "manualSelector");
      if (manual.isTrue) return;
      const labels = generatedLabels(job, ["", "batch.kubernetes.io/"]);
      const unmet = requirementsOf(job.get("spec", "selector")).find((each) => !isMet(each, labels.get(each.key)));
      if (!unmet) return;
      const message = `selects ${describeRequirement(unmet)}, but the server makes the selector unless it is manual`;
      report(unmet.field, message, manual);
    },
  },
  "job-labels": {
    summary: "The labels job-name and controller-uid are left to the server.",
    at: "batch.Job",
    witness: { spec: { template: { metadata: { labels: { "job-name": "another" } } } } },
    run: (job, report) => reportOwnLabels(job, "", report),
  },
  "prefixed-job-labels": {
    summary: "The labels batch.kubernetes.io/job-name and controller-uid are left to the server.",
    at: "batch.Job",
    witness: { spec: { template: { metadata: { labels: { "batch.kubernetes.io/job-name": "another" } } } } },
    run: (job, report) => reportOwnLabels(job, "batch.kubernetes.io/", report),
  },
  "indexed-host-names": {
    summary: "An indexed Job's name, with an index added, is a DNS label.",
    at: "batch.Job",
    witness: { metadata: { name: "a".repeat(62) }, spec: INDEXED },
    run(job, report) {
      const [name, spec] = [job.get("metadata", "name"), job.get("spec")];
      const completions = completionsOf(spec) ?? 0;
      if (spec.get("completionMode").text !== "Indexed" || completions < 1 || name.text === "") return;
      const hostName = `${name.text}-${completions - 1}`;
      if (isDnsLabel(hostName)) return;
      const message = `must have no dots and at most 63 characters with the last index added, as in ${quote(hostName)}`;
      report(name, message, spec.get("completions"));
    },
  },
  "failed-indexes-within-completions": {
    summary: "maxFailedIndexes is at most completions.",
    at: "batch.JobSpec",
    witness: { ...INDEXED, backoffLimitPerIndex: 1, maxFailedIndexes: 3 },
    run: (spec, report) => reportAboveCompletions(spec.get("maxFailedIndexes"), spec, report),
  },
  "succeeded-count-within-completions": {
    summary: "A success rule's count is at most completions.",
    at: "batch.JobSpec",
    witness: { ...INDEXED, successPolicy: { rules: [{ succeededCount: 3 }] } },
    run(spec, report) {
      const counts = spec.get("successPolicy", "rules").each("succeededCount");
      for (const count of counts) reportAboveCompletions(count, spec, report);
    },
  },
  "succeeded-indexes": {
    summary: "A success rule's indexes rise, stay below completions and are enough for its count.",
    at: "batch.JobSpec",
    witness: { ...INDEXED, successPolicy: { rules: [{ succeededIndexes: "0-2" }] } },
    run(spec, report) {
      for (const rule of spec.get("successPolicy", "rules").items) reportSucceededIndexes(rule, spec, report);
    },
  },
  "exit-code-container": {
    summary: "A rule for exit codes names one of the template's containers.",
    at: "batch.JobSpec",
    witness: { podFailurePolicy: failOn({ containerName: "absent", values: [1] }) },
    run(spec, report) {
      const pod = spec.get("template", "spec");
      for (const name of spec.get("podFailurePolicy", "rules").each("onExitCodes", "containerName")) {
        const names = textsOf(containersOf(pod).map((container) => container.get("name")));
        reportUnknown(
          name,
          { noun: "container", names, lists: [pod.get("containers"), pod.get("initContainers")] },
          report,
        );
      }
    },
  },
  "exit-codes-in-order": {
    summary: "The exit codes rise.",
    at: "batch.PodFailurePolicyOnExitCodesRequirement.values",
    witness: [2, 1],
    run({ items }, report) {
      for (const [position, code] of items.entries()) {
        const before = items[position - 1];
        if (before?.number === undefined || code.number === undefined || before.number <= code.number) continue;
        report(code, `exit codes must rise, but ${code.number} comes after ${before.number}`, before);
      }
    },
  },
  "many-indexed-pods": {
    summary: "An indexed Job should not have both over 100,000 completions and over 10,000 pods at a time.",
    at: "batch.JobSpec",
    warning: "suspect-value",
    witness: { ...INDEXED, completions: 100_001, parallelism: 10_001 },
    run(spec, report) {
      const [completions, parallelism] = [spec.get("completions"), spec.get("parallelism")];
      const isHuge = (completions.number ?? 0) > 100_000 && (parallelism.number ?? 0) > 10_000;
      if (!isHuge || spec.get("completionMode").text !== "Indexed") return;
      const message = `the Job's status may be unable to track ${completions.number} indexes, ${parallelism.number} at a time`;
      report(completions, message, parallelism);
    },
  },
  "cron-schedule": {
    summary: "The schedule is valid cron, with each number in its range.",
    at: "batch.CronJobSpec.schedule",
    witness: "0 24 * * *",
    run(schedule, report) {
      const fault = schedule.text && scheduleFault(schedule.text);
      if (fault) report(schedule, `is not a cron schedule: ${fault}`);
    },
  },
  "unsupported-zone-in-schedule": {
    summary: "The schedule should name no time zone.",
    at: "batch.CronJobSpec.schedule",
    warning: "deprecated-field",
    witness: "TZ=UTC 0 0 * * *",
    run(schedule, report) {
      if (zoneIn(schedule.text) !== undefined)
        report(schedule, "has a time zone, which 1.29 refuses here: use timeZone");
    },
  },
  "time-zone": {
    summary: "The time zone is in the tz database.",
    at: "batch.CronJobSpec.timeZone",
    witness: "Europe/Atlantis",
    run(zone, report) {
      if (zone.text === "" || isTimeZone(zone.text)) return;
      report(zone, `${zone.quoted} is not a time zone of the tz database, such as Europe/Berlin or Etc/UTC`);
    },
  },
};
