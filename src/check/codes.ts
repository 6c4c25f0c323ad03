// What scripts may act on, each with its meaning. docs/checks.md is made from these.

export const FINDINGS = {
  syntax: "The text is no YAML or JSON that kubectl reads.",
  "duplicate-key": "A key is written twice in one map.",
  "not-a-manifest": "A document has no `apiVersion` and no `kind`.",
  "not-served": "The release does not know the kind or its version.",
  "off-by-default": "The release takes this apiVersion or value only where a feature gate or an API is switched on.",
  "no-schema": "No CRD was found for the kind.",
  "unknown-field": "The kind has no such field.",
  "missing-field": "A required field is absent.",
  "wrong-type": "A value has another type than its field.",
  "bad-value": "A value is not among those that its field takes.",
  "bad-key": "A map's key has the wrong form.",
  "repeated-item": "A list has two items with one key.",
  condition: "Two values do not go together.",
  "cel-rule": "A rule of the CRD fails.",
  "bad-crd": "The resource's CRD cannot be used.",
  "immutable-field": "A change that the server does not allow in a stored resource.",
  "cannot-apply": "The server would create the resource, but not by the way in which it is applied.",
  "pod-security": "The namespace's Pod Security level refuses the Pod.",
  policy: "A ValidatingAdmissionPolicy denies the resource.",
  "limit-range": "A LimitRange of the namespace refuses the Pod or the claim.",
  unrendered: "A kustomization or a chart cannot be built.",
  "cannot-deploy": "Flux or Argo CD is sure to fail on this.",
} as const;

export const WARNINGS = {
  "deprecated-api": "The apiVersion is deprecated.",
  "deprecated-field": "The field or value is deprecated.",
  "suspect-value": "The server accepts the value, but warns of it.",
  "fails-later": "A dry run passes, but a real create or the Pods fail.",
  "old-value": "The value is invalid, and stands only because it is unchanged.",
  "dropped-field": "The server drops the field without a word, as when its feature gate is off.",
  "costly-rule": "A CRD's rule is close to the server's budget, and may be over it.",
  "duplicate-resource": "Two resources that are applied together have one identity.",
  "risky-change": "Whether the server allows the change rests on the cluster's state.",
  "data-loss": "The change deletes or replaces something that holds data.",
  "pods-refused": "The workload is accepted, but its Pods would be refused.",
  "admission-warning": "A Pod Security label or a policy warns of the resource.",
  "suspect-deploy": "Flux or Argo CD is likely to fail on this, or to wait for ever.",
  "guessed-version": "The operator's version is not known, and its newest one lacks the apiVersion.",
} as const;

/** `unchecked` neither passes nor fails a resource. */
export type ProblemCode = keyof typeof FINDINGS | keyof typeof WARNINGS | "unchecked";
