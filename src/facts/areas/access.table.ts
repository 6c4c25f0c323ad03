import { atLeastOne, defaultsTo, exactlyOne, forbidden, has, is, lacks, union, when, within } from "../conditions.js";
import { DNS_SUBDOMAIN, PATH_SEGMENT } from "../grammars.js";
import { NEEDED, oneOf, type Table } from "../rule.js";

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
  "rbac.ClusterRoleBinding.roleRef.kind": { ...oneOf("ClusterRole"), witness: "Role" },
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
  "authorization.LocalSubjectAccessReview.spec.nonResourceAttributes": forbidden("in a review within a namespace"),
  "authorization.{Label,Field}SelectorAttributes": exactlyOne("rawSelector:text", "requirements:list"),
};
