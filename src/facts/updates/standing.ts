import type { Witness } from "./rule.js";

/** A rule of a create that an update does not hold against a value that is stored already, as an older server left it. */
export interface StandingRule {
  summary: string;
  /** `group/Kind`. */
  kind: string;
  /** It holds for every kind that has such a place. */
  isAnyKind?: true;
  /** Matches the path of the problem. */
  at: RegExp;
  /** Matches the value, where only some faults of it are let stand. */
  only?: RegExp;
  /** No update is held to it, so the value may be new. */
  isCreateOnly?: true;
  /** `to` is the invalid value, which both sides have. */
  witness: Witness & { at: string };
}

const BAD_LABEL = [{ key: "app", operator: "NotIn", values: ["not a label"] }];
const POD = "spec.template.spec";

export const STANDING_RULES: Record<string, StandingRule> = {
  "old-schedule-zone": {
    summary: "A CronJob's schedule may keep a `TZ` or `CRON_TZ`.",
    kind: "batch/CronJob",
    at: /^spec\.schedule$/,
    only: /TZ=/,
    witness: { at: "spec.schedule", to: "CRON_TZ=UTC 0 * * * *" },
  },
  "old-time-zone": {
    summary: "A CronJob may keep a `timeZone` that the server does not know.",
    kind: "batch/CronJob",
    at: /^spec\.timeZone$/,
    witness: { at: "spec.timeZone", to: "Mars/Olympus" },
  },
  "old-selector-value": {
    summary: "A selector may keep a value that is no valid label.",
    kind: "policy/PodDisruptionBudget",
    isAnyKind: true,
    at: /\.matchExpressions\[\d+\]\.values\[\d+\]$/,
    witness: { at: "spec.selector.matchExpressions", to: BAD_LABEL },
  },
  "old-spread-selector": {
    summary: "A topology spread constraint may keep an invalid selector.",
    kind: "apps/Deployment",
    isAnyKind: true,
    at: /\.topologySpreadConstraints\[\d+\]\.labelSelector/,
    witness: {
      at: `${POD}.topologySpreadConstraints`,
      to: [
        {
          maxSkew: 1,
          topologyKey: "zone",
          whenUnsatisfiable: "DoNotSchedule",
          labelSelector: { matchLabels: { app: "not a label" } },
        },
      ],
    },
  },
  "old-service-name": {
    summary: "A StatefulSet may keep a `serviceName` that is no DNS label.",
    kind: "apps/StatefulSet",
    at: /^spec\.serviceName$/,
    witness: { at: "spec.serviceName", to: "Not_A_Label" },
  },
  "old-claim-templates": {
    summary: "A StatefulSet may keep invalid templates of claims.",
    kind: "apps/StatefulSet",
    at: /^spec\.volumeClaimTemplates\[\d+\]\.spec/,
    witness: { at: "spec.volumeClaimTemplates[].spec.accessModes", to: null },
  },
  "old-tls-secret": {
    summary: "An Ingress may keep an invalid `secretName`.",
    kind: "networking.k8s.io/Ingress",
    at: /^spec\.tls\[\d+\]\.secretName$/,
    witness: { at: "spec.tls[].secretName", to: "other/secret" },
  },
  "ingress-class-twice": {
    summary: "Only a create refuses an Ingress whose class annotation differs from `ingressClassName`.",
    kind: "networking.k8s.io/Ingress",
    at: /^(spec\.ingressClassName|metadata\.annotations\["kubernetes\.io\/ingress\.class"\])$/,
    isCreateOnly: true,
    witness: { at: "metadata.annotations", to: { "kubernetes.io/ingress.class": "other" } },
  },
  "old-scale-target": {
    summary: "An autoscaler may keep an invalid `apiVersion` of its target.",
    kind: "autoscaling/HorizontalPodAutoscaler",
    at: /^spec\.scaleTargetRef(\.apiVersion)?$/,
    witness: { at: "spec.scaleTargetRef.apiVersion", to: "a/b/c" },
  },
  "old-address": {
    summary: "An IP address or a range may keep leading zeros, or bits beyond its prefix.",
    kind: "/Service",
    isAnyKind: true,
    at: /\.(ip|(externalIPs|loadBalancerSourceRanges|nameservers|addresses|podCIDRs)\[\d+\])$/,
    only: /^\d{1,3}(\.\d{1,3}){3}(\/\d\d?)?$/,
    witness: { at: "spec.externalIPs", to: ["192.0.2.010"] },
  },
  "old-data-source": {
    summary: "A claim may keep an invalid `apiGroup` of its source.",
    kind: "/PersistentVolumeClaim",
    at: /^spec\.dataSource(Ref)?\.apiGroup$/,
    witness: {
      at: "spec",
      to: { dataSource: null, dataSourceRef: { apiGroup: "Not A Group", kind: "Backup", name: "a", namespace: "a" } },
    },
  },
};
