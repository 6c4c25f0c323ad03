import type { Schema } from "../../schema/types.js";
import {
  atLeastOne,
  defaultsTo,
  exactlyOne,
  forbidden,
  has,
  having,
  is,
  lacks,
  unlike,
  when,
  within,
} from "../conditions.js";
import { DOMAIN_PATH, grammar, LABEL_REFERENCE } from "../grammars.js";
import { keys, lasting, NEEDED, NOT_NEGATIVE, needed, oneOf, type Rule, since, type Table, unique } from "../rule.js";
import { IS_NEW } from "./metadata.table.js";

const CRON_FIELD = "[-0-9A-Za-z*?,/+]+";
const SCHEDULE = grammar(
  "a cron schedule of five fields, or one such as @hourly",
  `((CRON_)?TZ=[^ ]* )?[^!-~]*(@[a-z]+[\\s\\S]*|${CRON_FIELD}([^!-~]+${CRON_FIELD}){4}[^!-~]*)`,
);
const INDEXES = "\\+?[0-9]+(-\\+?[0-9]+)?";

const IS_INDEXED = is("completionMode", "Indexed");
const SELECTOR_IS_GENERATED = defaultsTo("manualSelector", false);
const UID_LABELS = ["controller-uid", "batch.kubernetes.io/controller-uid"];
const NAME_LABELS = ["job-name", "batch.kubernetes.io/job-name"];
const atMost = (field: string, maximum: number): Schema => within(field, { maximum });

const JOB: Rule[] = [
  when(
    within("spec", SELECTOR_IS_GENERATED),
    within("metadata.name", { maxLength: 63 }),
    "must have at most 63 characters, since it becomes the value of a label",
  ),
  when(
    having("spec", { ...IS_INDEXED, not: is("completions", 0) }),
    within("metadata.name", unlike("\\.", "must have no dots in an Indexed Job, since it starts its pods' host names")),
  ),
  when(
    { allOf: [IS_NEW, within("spec", SELECTOR_IS_GENERATED)] },
    within("spec.template.metadata.labels", keys({ not: { enum: UID_LABELS } })),
    "is forbidden in a new Job: the server sets this label, unless manualSelector is true",
  ),
  when(
    { allOf: [IS_NEW, within("spec", SELECTOR_IS_GENERATED)] },
    within("spec.selector.matchLabels", keys({ enum: NAME_LABELS })),
    "the server makes the selector, unless manualSelector is true",
  ),
];

const JOB_SPEC: Rule[] = [
  when(IS_INDEXED, atMost("parallelism", 100_000), "must be at most 100000 in an Indexed Job"),
  when(has("backoffLimitPerIndex"), IS_INDEXED, "backoffLimitPerIndex needs completionMode Indexed"),
  when(has("successPolicy"), IS_INDEXED, "successPolicy needs completionMode Indexed"),
  when(has("maxFailedIndexes"), has("backoffLimitPerIndex"), "maxFailedIndexes needs backoffLimitPerIndex"),
  when(
    { allOf: [has("backoffLimitPerIndex"), { not: atMost("completions", 100_000) }] },
    { allOf: [has("maxFailedIndexes"), atMost("maxFailedIndexes", 10_000), atMost("parallelism", 10_000)] },
    "backoffLimitPerIndex with over 100000 completions needs maxFailedIndexes and parallelism of at most 10000",
  ),
  when(
    lacks("backoffLimitPerIndex"),
    within("podFailurePolicy.rules", { items: { not: is("action", "FailIndex") } }),
    "action FailIndex needs backoffLimitPerIndex",
  ),
  when(
    has("podFailurePolicy"),
    within("template.spec", defaultsTo("restartPolicy", "Never")),
    "podFailurePolicy needs restartPolicy Never",
  ),
  when(
    has("podFailurePolicy"),
    defaultsTo("podReplacementPolicy", "Failed"),
    "podFailurePolicy needs podReplacementPolicy Failed",
  ),
];

const NEEDS_COMPLETIONS = "completionMode Indexed needs completions";

export const JOBS: Table = {
  "batch.{Job,CronJob,JobTemplateSpec}.spec": NEEDED,
  "batch.Job": JOB,
  "batch.Job.spec": [
    // The server drops the connection on such a Job, so no witness shows this.
    lasting(when(is("manualSelector", true), has("selector"), "manualSelector needs a selector")),
    // A Job with neither gets 1 for both. A CronJob's template gets no defaults.
    {
      ...when({ allOf: [IS_INDEXED, has("parallelism")] }, has("completions"), NEEDS_COMPLETIONS),
      witness: { completionMode: "Indexed", parallelism: 2, completions: null, successPolicy: null },
    },
  ],
  "batch.JobTemplateSpec.spec": when(IS_INDEXED, has("completions"), NEEDS_COMPLETIONS),
  "batch.JobTemplateSpec.spec.selector": forbidden("in a CronJob, whose Jobs get their own"),
  "batch.JobTemplateSpec.spec.manualSelector": { enum: [false] },
  "batch.JobSpec": JOB_SPEC,
  "batch.JobSpec.template.spec.restartPolicy": needed(oneOf("Never", "OnFailure")),
  "batch.JobSpec.{parallelism,completions,activeDeadlineSeconds,backoffLimit,ttlSecondsAfterFinished,backoffLimitPerIndex,maxFailedIndexes}":
    NOT_NEGATIVE,
  "batch.JobSpec.maxFailedIndexes": { maximum: 100_000 },
  "batch.JobSpec.managedBy": { ...DOMAIN_PATH, maxLength: 63 },

  "batch.{PodFailurePolicy.rules,PodFailurePolicyRule.onPodConditions,SuccessPolicy.rules}": { maxItems: 20 },
  "batch.PodFailurePolicyRule": exactlyOne("onExitCodes", "onPodConditions:list"),
  "batch.PodFailurePolicyOnExitCodesRequirement": when(
    is("operator", "In"),
    within("values", { items: { not: { enum: [0, null] } } }),
    "must not be 0 with operator In",
  ),
  "batch.PodFailurePolicyOnExitCodesRequirement.values": [unique(), { maxItems: 255 }],
  "batch.PodFailurePolicyOnPodConditionsPattern.type": LABEL_REFERENCE,
  "batch.PodFailurePolicyOnPodConditionsPattern.status": oneOf("True", "False", "Unknown", ""),
  "batch.SuccessPolicyRule": atLeastOne("succeededCount", "succeededIndexes"),
  "batch.SuccessPolicyRule.succeededCount": NOT_NEGATIVE,
  "batch.SuccessPolicyRule.succeededIndexes": grammar(
    "indexes and ranges such as 1,3-5",
    `(${INDEXES}(,${INDEXES})*)?`,
  ),

  "batch.CronJobSpec.schedule": [
    SCHEDULE,
    since(29, { ...unlike("TZ", "must not have TZ or CRON_TZ: use timeZone"), witness: "TZ=UTC 0 0 * * *" }),
  ],
  "batch.CronJobSpec.{startingDeadlineSeconds,successfulJobsHistoryLimit,failedJobsHistoryLimit}": NOT_NEGATIVE,
  "batch.CronJobSpec.timeZone": [
    grammar("a time zone such as Europe/Paris", "[-+._0-9A-Za-z]+(/[-+._0-9A-Za-z]+)*"),
    unlike("^[Ll]ocal$", "must name a time zone, and Local does not"),
  ],
};
