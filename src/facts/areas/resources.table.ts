import type { Schema } from "../../schema/types.js";
import { having, includes, is, notBoth, some, unlike, valuesAt, when, within } from "../conditions.js";
import { DNS_LABEL, grammar, NON_NEGATIVE_QUANTITY, orEmpty, SUBDOMAIN, WHOLE_QUANTITY } from "../grammars.js";
import { keys, lasting, type Rule, type Table, unique } from "../rule.js";
import { SELECTOR_VALUES } from "./metadata.table.js";

const PREFIXED = `${SUBDOMAIN}/[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?`;
const HUGE_PAGES = "hugepages-[-A-Za-z0-9_.]+";
const COUNTED =
  "pods|services|services\\.nodeports|services\\.loadbalancers|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims";
const FOR_QUOTA = `(requests\\.|limits\\.)?(cpu|memory|ephemeral-storage)|requests\\.storage|(requests\\.)?${HUGE_PAGES}|${COUNTED}`;

export const CONTAINER_RESOURCE = grammar(
  "cpu, memory, ephemeral-storage, hugepages-SIZE or a name with a prefix, such as example.com/gpu",
  `(cpu|memory|ephemeral-storage|${HUGE_PAGES}|${PREFIXED})`,
);
const QUOTA_RESOURCE = grammar(
  "a resource such as pods, limits.cpu or requests.storage, or a name with a prefix, such as count/jobs.batch",
  `(${FOR_QUOTA}|${PREFIXED})`,
);
const ANY_RESOURCE = grammar("a standard resource, or a name with a prefix", `(storage|${FOR_QUOTA}|${PREFIXED})`);
const POD_RESOURCE = grammar("cpu, memory or hugepages-SIZE", `(cpu|memory|${HUGE_PAGES})`);

/** The end of a prefix other than kubernetes.io, which makes a resource an extended one. */
const EXTENDED = "([^o]|[^i]o|[^.]io|[^s]\\.io|[^e]s\\.io)/";
const EXTENDED_ARE_WHOLE = valuesAt(EXTENDED, WHOLE_QUANTITY);
const RESOURCE_NAMES = keys({
  ...CONTAINER_RESOURCE,
  ...unlike(`^requests\\..*${EXTENDED}`, "must not start with requests."),
});

const bothLists = (schema: Schema): Schema => ({ patternProperties: { "(^(limits|requests)$)": schema } });
const HUGE_PAGES_NEED_MORE = when(
  bothLists({ propertyNames: { not: { enum: ["cpu", "memory"] } } }),
  bothLists({ propertyNames: unlike("^hugepages-", "must not be for huge pages") }),
  "huge pages need a request or limit for cpu or memory beside them",
);

const POD_SCOPES = ["Terminating", "NotTerminating", "NotBestEffort", "PriorityClass", "CrossNamespacePodAffinity"];
const SCOPES_WITHOUT_VALUES = [...POD_SCOPES.filter((scope) => scope !== "PriorityClass"), "BestEffort"];
const OPPOSITE_SCOPES = [
  ["BestEffort", "NotBestEffort"],
  ["Terminating", "NotTerminating"],
] as const;

/** With one of these scopes, a quota can limit only these of the standard resources. */
function scopesLimit(scopes: string[], title: string, resources: string): Rule {
  const only = within("hard", keys({ title, pattern: `^(${resources})$|/` }));
  const message = `with this scope, a quota can limit only ${title}`;
  const isScoped = [
    having("scopes", includes(...scopes)),
    having("scopeSelector.matchExpressions", some(is("scopeName", ...scopes))),
  ];
  return {
    ...when({ anyOf: isScoped }, only, message),
    witness: {
      scopes: scopes.slice(0, 1),
      scopeSelector: null,
      hard: { pods: null, "requests.cpu": null, secrets: 1 },
    },
  };
}

const LIMIT_MAPS = "max|min|default|defaultRequest|maxLimitRequestRatio";

export const RESOURCES: Table = {
  // A claim's resources had this type, too, before 1.29.
  "core.Container.resources": HUGE_PAGES_NEED_MORE,
  "core.Container.resources.{limits,requests}": [RESOURCE_NAMES, EXTENDED_ARE_WHOLE],
  "core.Container.resources.{limits,requests}.*": lasting(NON_NEGATIVE_QUANTITY),
  "core.ResourceRequirements.claims": unique(),
  "core.ResourceClaim.name": DNS_LABEL,
  "core.ResourceClaim.request": orEmpty(DNS_LABEL),
  "core.PodSpec.resources.{limits,requests}": keys(POD_RESOURCE),
  "core.PodSpec.resources.{limits,requests}.*": NON_NEGATIVE_QUANTITY,
  "core.PodSpec.resources.claims": { maxItems: 0 },
  "{core.PodSpec.overhead,node.Overhead.podFixed}": keys(CONTAINER_RESOURCE),
  "{core.PodSpec.overhead,node.Overhead.podFixed}.*": NON_NEGATIVE_QUANTITY,

  "core.ResourceQuotaSpec": [
    scopesLimit(POD_SCOPES, "pods, cpu and memory", "pods|(requests\\.|limits\\.)?(cpu|memory)"),
    scopesLimit(["BestEffort"], "pods", "pods"),
    scopesLimit(["VolumeAttributesClass"], "claims and their storage", "persistentvolumeclaims|requests\\.storage"),
  ],
  "core.ResourceQuotaSpec.hard": [keys(QUOTA_RESOURCE), valuesAt(`^(${COUNTED})$|^count/`, WHOLE_QUANTITY)],
  "core.ResourceQuotaSpec.hard.*": NON_NEGATIVE_QUANTITY,
  "core.ResourceQuotaSpec.scopes": OPPOSITE_SCOPES.map(([scope, opposite]) => notBoth(scope, opposite)),
  "core.ScopeSelector.matchExpressions": OPPOSITE_SCOPES.map(([scope, opposite]) => ({
    ...when(
      some(is("scopeName", scope)),
      { items: { not: is("scopeName", opposite) } },
      `cannot have both ${scope} and ${opposite}`,
    ),
    witness: [scope, opposite].map((scopeName) => ({ scopeName, operator: "Exists" })),
  })),
  "core.ScopedResourceSelectorRequirement": [
    ...SELECTOR_VALUES,
    when(is("scopeName", ...SCOPES_WITHOUT_VALUES), is("operator", "Exists"), "this scope needs operator Exists"),
  ],

  "core.LimitRangeSpec.limits": unique("type"),
  "core.LimitRangeItem": [
    when(is("type", "Container", "Pod"), { patternProperties: { [`(^(${LIMIT_MAPS})$)`]: keys(CONTAINER_RESOURCE) } }),
    when(
      is("type", "Pod"),
      { properties: { default: { maxProperties: 0 }, defaultRequest: { maxProperties: 0 } } },
      "type Pod takes no default or defaultRequest",
    ),
    when(
      is("type", "PersistentVolumeClaim"),
      { anyOf: ["min", "max"].map((bound) => having(bound, { required: ["storage"] })) },
      "type PersistentVolumeClaim needs min.storage or max.storage",
    ),
  ],
  "core.LimitRangeItem.type": grammar(
    "Container, Pod, PersistentVolumeClaim or a name with a prefix",
    `(Container|Pod|PersistentVolumeClaim|${PREFIXED})`,
  ),
  [`core.LimitRangeItem.{${LIMIT_MAPS.replaceAll("|", ",")}}`]: keys(ANY_RESOURCE),
  "core.LimitRangeItem.maxLimitRequestRatio.*": [
    { minimum: 0.999 },
    unlike("^(-[^ ]*|0*(\\.[0-9]{0,3})?|[0-9]{1,3}m)$", "must be at least 1"),
  ],
};
