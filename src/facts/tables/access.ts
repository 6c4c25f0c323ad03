import { atLeastOne, defaultsTo, exactlyOne, has, is, lacks, union, when, within } from "../conditions.js";
import { DNS_SUBDOMAIN, PATH_SEGMENT } from "../grammars.js";
import { between, NEEDED, NOT_NEGATIVE, oneOf, type Table } from "../rule.js";

const RBAC_GROUP = "rbac.authorization.k8s.io";

export const ACCESS: Table = {
  "rbac.PolicyRule": [
    when(
      lacks("nonResourceURLs:list"),
      has("apiGroups:list", "resources:list"),
      "needs apiGroups and resources, or nonResourceURLs",
    ),
    when(
      has("nonResourceURLs:list"),
      lacks("apiGroups:list", "resources:list", "resourceNames:list"),
      "cannot cover both resources and nonResourceURLs",
    ),
  ],
  "rbac.Role.rules[].nonResourceURLs": { maxItems: 0 },
  "rbac.AggregationRule.clusterRoleSelectors": NEEDED,
  "rbac.RoleRef.apiGroup": oneOf(RBAC_GROUP, ""),
  "rbac.RoleRef.kind": oneOf("Role", "ClusterRole"),
  "rbac.RoleRef.name": PATH_SEGMENT,
  "rbac.ClusterRoleBinding.roleRef.kind": oneOf("ClusterRole"),
  "rbac.ClusterRoleBinding.subjects[]": union("kind", { ServiceAccount: "namespace:text" }),
  "rbac.Subject": [
    when(is("kind", "ServiceAccount"), within("name", DNS_SUBDOMAIN)),
    when(is("kind", "ServiceAccount"), lacks("apiGroup:text"), "a ServiceAccount subject takes no apiGroup"),
    when(
      is("kind", "User", "Group"),
      defaultsTo("apiGroup", RBAC_GROUP),
      `the apiGroup of a User or Group must be ${RBAC_GROUP}`,
    ),
  ],
  "rbac.Subject.kind": oneOf("ServiceAccount", "User", "Group"),

  "authentication.TokenReviewSpec.token": NEEDED,
  "authorization.{,Self}SubjectAccessReviewSpec": exactlyOne("resourceAttributes", "nonResourceAttributes"),
  "authorization/v1.SubjectAccessReviewSpec": atLeastOne("user:text", "groups:list"),
  "authorization.SelfSubjectRulesReviewSpec.namespace": NEEDED,
  "certificates.CertificateSigningRequestSpec.usages": { needed: true, uniqueItems: true },
  "certificates.CertificateSigningRequestSpec.expirationSeconds": { minimum: 600 },

  "flowcontrol.{FlowSchema,PriorityLevelConfiguration}.spec": NEEDED,
  "flowcontrol.FlowSchemaSpec.matchingPrecedence": between(0, 10000),
  "flowcontrol.FlowDistinguisherMethod.type": oneOf("ByUser", "ByNamespace"),
  "flowcontrol.PriorityLevelConfigurationReference.name": DNS_SUBDOMAIN,
  "flowcontrol.PolicyRulesWithSubjects": atLeastOne("resourceRules:list", "nonResourceRules:list"),
  "flowcontrol.ResourcePolicyRule": when(
    lacks("namespaces:list"),
    is("clusterScope", true),
    "needs namespaces, or clusterScope true",
  ),
  "flowcontrol.ResourcePolicyRule.verbs[]": oneOf(
    ..."* get list watch create update patch delete deletecollection proxy".split(" "),
  ),
  "flowcontrol.Subject": union("kind", { User: "user", Group: "group", ServiceAccount: "serviceAccount" }),
  "flowcontrol.Subject.kind": oneOf("User", "Group", "ServiceAccount"),
  "flowcontrol.ServiceAccountSubject.namespace": DNS_SUBDOMAIN,
  "flowcontrol.PriorityLevelConfigurationSpec": union("type", { Limited: "limited" }),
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
};
