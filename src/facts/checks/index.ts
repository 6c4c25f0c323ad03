import { lasting, type Rule, since, type Table, until } from "../rule.js";
import { ACCESS } from "./access.js";
import { ADMISSION } from "./admission.js";
import type { Check } from "./check.js";
import { CONFIGURATION } from "./configuration.js";
import { CONTAINERS } from "./containers.js";
import { DEVICES } from "./devices.js";
import { JOBS } from "./jobs.js";
import { METADATA } from "./metadata.js";
import { NETWORKING } from "./networking.js";
import { POD_ANNOTATIONS } from "./pod-annotations.js";
import { PODS } from "./pods.js";
import { QUOTAS } from "./quotas.js";
import { RESOURCES } from "./resources.js";
import { SCHEDULING } from "./scheduling.js";
import { SERVICES } from "./services.js";
import { STORAGE } from "./storage.js";
import { VOLUMES } from "./volumes.js";
import { WORKLOADS } from "./workloads.js";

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
];

export const CHECKS: ReadonlyMap<string, Check> = new Map(CHECK_AREAS.flatMap((area) => Object.entries(area)));

function ruleOf(name: string, check: Check): Rule {
  const rule: Rule = { "x-kubeschemas-checks": [name], witness: check.witness };
  if (check.lasting) return lasting(rule);
  return until(check.until ?? Number.POSITIVE_INFINITY, since(check.since ?? 0, rule));
}

/** Puts each named check at its place, as a rule with the keyword `x-kubeschemas-checks`. */
export const CHECK_TABLES: Table[] = [...CHECKS].map(([name, check]) => ({ [check.at]: ruleOf(name, check) }));
