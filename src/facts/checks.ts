import { ACCESS } from "./areas/access.checks.js";
import { ADMISSION } from "./areas/admission.checks.js";
import { CONFIGURATION } from "./areas/configuration.checks.js";
import { CONTAINERS } from "./areas/containers.checks.js";
import { DEVICES } from "./areas/devices.checks.js";
import { JOBS } from "./areas/jobs.checks.js";
import { LABEL_KEYS } from "./areas/label-keys.checks.js";
import { LATER } from "./areas/later.checks.js";
import { METADATA } from "./areas/metadata.checks.js";
import { NETWORKING } from "./areas/networking.checks.js";
import { POD_ANNOTATIONS } from "./areas/pod-annotations.checks.js";
import { PODS } from "./areas/pods.checks.js";
import { QUOTAS } from "./areas/quotas.checks.js";
import { RESOURCES } from "./areas/resources.checks.js";
import { SCHEDULING } from "./areas/scheduling.checks.js";
import { SERVICES } from "./areas/services.checks.js";
import { STORAGE } from "./areas/storage.checks.js";
import { VOLUMES } from "./areas/volumes.checks.js";
import { WORKLOADS } from "./areas/workloads.checks.js";
import type { Check } from "./check.js";
import { lasting, type Rule, since, type Table, until } from "./rule.js";

const CHECK_AREAS = [
  METADATA,
  WORKLOADS,
  JOBS,
  CONTAINERS,
  RESOURCES,
  VOLUMES,
  QUOTAS,
  PODS,
  POD_ANNOTATIONS,
  SCHEDULING,
  SERVICES,
  NETWORKING,
  STORAGE,
  CONFIGURATION,
  ADMISSION,
  ACCESS,
  DEVICES,
  LABEL_KEYS,
  LATER,
];

export const CHECKS: ReadonlyMap<string, Check> = new Map(CHECK_AREAS.flatMap((area) => Object.entries(area)));

function ruleOf(name: string, check: Check): Rule {
  const rule: Rule = { "x-kubeschemas-checks": [name], witness: check.witness };
  const bounded = until(check.until ?? Number.POSITIVE_INFINITY, since(check.since ?? 0, rule));
  return check.lasting ? lasting(bounded) : bounded;
}

/** Puts each named check at its place, as a rule with the keyword `x-kubeschemas-checks`. */
export const CHECK_TABLES: Table[] = [...CHECKS].map(([name, check]) => ({ [check.at]: ruleOf(name, check) }));
