import { atLeastOne, having, includes, is, lacks, onlyWith, union, when } from "../conditions.js";
import { DNS_LABEL, DNS_SUBDOMAIN, type Grammar, grammar } from "../grammars.js";
import { between, NEEDED, NOT_NEGATIVE, oneOf, type Table } from "../rule.js";

const SUBJECTS = { User: "user", Group: "group", ServiceAccount: "serviceAccount" };
const IS_EXEMPT = having("metadata", is("name", "exempt"));

const orWildcard = (name: Grammar): Grammar => ({
  ...name,
  title: `*, or ${name.title}`,
  pattern: `^\\*$|${name.pattern}`,
});

export const FLOW_CONTROL: Table = {
  "flowcontrol.{FlowSchema,PriorityLevelConfiguration}.spec": NEEDED,
  "flowcontrol.FlowSchema": when(
    having("spec", is("matchingPrecedence", 1)),
    IS_EXEMPT,
    "only the schema named exempt may have matchingPrecedence 1",
  ),
  "flowcontrol.PriorityLevelConfiguration": {
    ...when(having("spec", is("type", "Exempt")), IS_EXEMPT, "only the level named exempt may have type Exempt"),
    witness: { spec: { type: "Exempt", limited: null } },
  },
  "flowcontrol.FlowSchemaSpec.priorityLevelConfiguration": NEEDED,
  "flowcontrol.FlowSchemaSpec.matchingPrecedence": between(0, 10000),
  "flowcontrol.FlowDistinguisherMethod.type": oneOf("ByUser", "ByNamespace"),
  "flowcontrol.PriorityLevelConfigurationReference.name": DNS_SUBDOMAIN,
  "flowcontrol.PolicyRulesWithSubjects": atLeastOne("resourceRules:list", "nonResourceRules:list"),
  "flowcontrol.ResourcePolicyRule": when(
    lacks("namespaces:list"),
    is("clusterScope", true),
    "needs namespaces, or clusterScope true",
  ),
  "flowcontrol.{ResourcePolicyRule.{verbs,apiGroups,resources},NonResourcePolicyRule.{verbs,nonResourceURLs}}": when(
    includes("*"),
    { maxItems: 1 },
    "cannot have other items beside *",
  ),
  "flowcontrol.ResourcePolicyRule.namespaces[]": orWildcard(DNS_LABEL),
  "flowcontrol.NonResourcePolicyRule.nonResourceURLs[]": grammar(
    "*, or a path without spaces or '//' that may end in /*",
    "(\\*|(/[^/* ]+)*(/[^/* ]+|/\\*?))",
  ),
  "flowcontrol.{,Non}ResourcePolicyRule.verbs[]": oneOf(
    ..."* get list watch create update patch delete deletecollection proxy".split(" "),
  ),
  "flowcontrol.Subject": [...union("kind", SUBJECTS), ...onlyWith("kind", SUBJECTS)],
  "flowcontrol.Subject.kind": oneOf("User", "Group", "ServiceAccount"),
  "flowcontrol.ServiceAccountSubject.namespace": DNS_LABEL,
  "flowcontrol.ServiceAccountSubject.name": orWildcard(DNS_SUBDOMAIN),
  "flowcontrol.PriorityLevelConfigurationSpec": [
    ...union("type", { Limited: "limited" }),
    ...onlyWith("type", { Limited: "limited", Exempt: "exempt" }),
  ],
  "flowcontrol.PriorityLevelConfigurationSpec.type": oneOf("Limited", "Exempt"),
  "flowcontrol.LimitedPriorityLevelConfiguration.limitResponse": NEEDED,
  "flowcontrol.LimitedPriorityLevelConfiguration.{nominalConcurrencyShares,borrowingLimitPercent}": NOT_NEGATIVE,
  "flowcontrol.LimitedPriorityLevelConfiguration.lendablePercent": between(0, 100),
  "flowcontrol.LimitResponse": [
    ...union("type", { Queue: "queuing" }),
    when(is("type", "Reject"), lacks("queuing"), "type Reject takes no queuing"),
  ],
  "flowcontrol.LimitResponse.type": oneOf("Queue", "Reject"),
  "flowcontrol.QueuingConfiguration.{queues,handSize,queueLengthLimit}": NOT_NEGATIVE,
  "flowcontrol.QueuingConfiguration.queues": { maximum: 10_000_000 },
};
