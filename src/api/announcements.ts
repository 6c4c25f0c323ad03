import { groupBy } from "../base/grouping.js";
import { rememberedByText } from "../base/sharing.js";
import measured from "./deprecations.json" with { type: "json" };
import { MASTER, parseTag } from "./versions.js";

// What Kubernetes has announced about the end of its kinds. Every number here is a minor of Kubernetes 1.

type KindName = { apiVersion: string; kind: string };

interface Deprecation {
  /** As `kindKey` writes it, and so is `successor`. */
  kind: string;
  deprecatedIn: number;
  removedIn?: number;
  successor?: string;
}

export interface MeasuredDeprecation extends Deprecation {
  /** The servers whose Warning headers say so. */
  minors: number[];
}

/** deprecations.json, which `npm run measure` writes. */
export interface MeasuredDeprecations {
  formatVersion: 1;
  probed: number[];
  deprecations: MeasuredDeprecation[];
}

const RBAC = "Role ClusterRole RoleBinding ClusterRoleBinding";
const REVIEWS = "SubjectAccessReview LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview";

/**
 * What no measured server shows. The kinds that 1.21 serves have the dates of its server's Warning headers; the others
 * are from Kubernetes' release notes, its deprecation guide and its specs.
 */
const UNMEASURED: [apiVersion: string, kinds: string, deprecatedIn: number, removedIn: number][] = [
  ["extensions/v1beta1", "Deployment DaemonSet ReplicaSet NetworkPolicy", 9, 16],
  ["extensions/v1beta1", "PodSecurityPolicy", 10, 16],
  ["apps/v1beta1", "Deployment StatefulSet ControllerRevision", 9, 16],
  ["apps/v1beta2", "Deployment StatefulSet ControllerRevision DaemonSet ReplicaSet", 9, 16],
  ["admissionregistration.k8s.io/v1beta1", "MutatingWebhookConfiguration ValidatingWebhookConfiguration", 16, 22],
  ["apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", 16, 22],
  ["apiregistration.k8s.io/v1beta1", "APIService", 19, 22],
  ["authentication.k8s.io/v1beta1", "TokenReview", 19, 22],
  ["authorization.k8s.io/v1beta1", REVIEWS, 19, 22],
  ["certificates.k8s.io/v1beta1", "CertificateSigningRequest", 19, 22],
  ["coordination.k8s.io/v1beta1", "Lease", 19, 22],
  ["extensions/v1beta1", "Ingress", 14, 22],
  ["networking.k8s.io/v1beta1", "Ingress IngressClass", 19, 22],
  ["rbac.authorization.k8s.io/v1alpha1", RBAC, 17, 23],
  ["rbac.authorization.k8s.io/v1beta1", RBAC, 17, 22],
  ["scheduling.k8s.io/v1alpha1", "PriorityClass", 14, 23],
  ["scheduling.k8s.io/v1beta1", "PriorityClass", 14, 22],
  ["storage.k8s.io/v1beta1", "StorageClass", 19, 22],
  ["storage.k8s.io/v1alpha1", "VolumeAttachment", 21, 24],
  ["storage.k8s.io/v1beta1", "VolumeAttachment", 19, 22],
  ["storage.k8s.io/v1beta1", "CSINode", 17, 22],
  ["storage.k8s.io/v1beta1", "CSIDriver", 19, 22],
  ["flowcontrol.apiserver.k8s.io/v1beta2", "FlowSchema PriorityLevelConfiguration", 26, 29],
];

/** 1.16 switched off the betas that it removed, but its spec and that of 1.17 still list them. */
const SWITCHED_OFF = { from: 16, listedUntil: 17 };

/** Successors of another name, which no server names. */
const RENAMED = new Map([
  ["batch/v2alpha1 ScheduledJob", "CronJob"],
  ["apps/v1alpha1 PetSet", "StatefulSet"],
  ["extensions/v1beta1 ThirdPartyResource", "CustomResourceDefinition"],
  ["resource.k8s.io/v1alpha2 ResourceClass", "DeviceClass"],
]);

/** What has taken the place of a kind, where that is no kind. */
const ADVICE = new Map([
  ["PodSecurityPolicy", "Pod Security Admission, or an admission policy or webhook"],
  ["ComponentStatus", "each component's own health endpoint"],
]);

const META_KINDS = [
  "APIGroup",
  "APIGroupList",
  "APIResourceList",
  "APIVersions",
  "DeleteOptions",
  "Status",
  "WatchEvent",
];

const written: MeasuredDeprecation[] = UNMEASURED.flatMap(([apiVersion, kinds, deprecatedIn, removedIn]) =>
  kinds.split(" ").map((kind) => ({ kind: `${apiVersion} ${kind}`, deprecatedIn, removedIn, minors: [] })),
);
const byKind = groupBy([...written, ...(measured as MeasuredDeprecations).deprecations], ({ kind }) => kind);

/** Most have nothing announced, which this tells without making a key. */
const API_VERSIONS = new Set([...byKind.keys()].map((key) => key.slice(0, key.indexOf(" "))));

export interface Announcement {
  deprecatedIn: number;
  /** A plan, until that release exists. An alpha may go sooner. */
  removedIn?: number;
  successor?: KindName;
}

/** `master` is newer than all. Undefined for a collection that is no release. */
export function minorNumberOf(release: string | undefined): number | undefined {
  return release === MASTER ? Number.POSITIVE_INFINITY : minorOfTag(release ?? "");
}

const minorOfTag = rememberedByText((tag) => parseTag(tag)?.minor);

/** A list goes with the kind of its items. */
const keyOf = ({ apiVersion, kind }: KindName): string =>
  `${apiVersion} ${kind.endsWith("List") ? kind.slice(0, -"List".length) : kind}`;

/** Plans change. This is what the server of `minor` says or else, and by default, the newest that says anything. */
export function announcementOf(name: KindName, minor?: number): Announcement | undefined {
  if (!API_VERSIONS.has(name.apiVersion)) return undefined;
  const known = byKind.get(keyOf(name));
  const deprecation = known?.find(({ minors }) => minors.includes(minor ?? -1)) ?? known?.at(-1);
  if (!deprecation) return undefined;
  const { deprecatedIn, removedIn, successor } = deprecation;
  const [apiVersion, kind] = successor?.split(" ") ?? [];
  const isList = name.kind.endsWith("List");
  return {
    deprecatedIn,
    ...(removedIn && { removedIn }),
    ...(apiVersion && kind && { successor: { apiVersion, kind: isList ? `${kind}List` : kind } }),
  };
}

/** Whether a release's server does not serve a kind that its spec lists. */
export function isSwitchedOff(name: KindName, release: string | undefined): boolean {
  const minor = minorNumberOf(release) ?? 0;
  if (minor < SWITCHED_OFF.from || minor > SWITCHED_OFF.listedUntil) return false;
  return announcementOf(name)?.removedIn === SWITCHED_OFF.from;
}

/** A release's announcement comes before `deprecated`, which is read from a kind's description. */
export function isDeprecatedIn(
  kind: KindName & { deprecated?: boolean | undefined },
  release: string | undefined,
): boolean {
  const minor = minorNumberOf(release);
  const announcement = minor === undefined ? undefined : announcementOf(kind, minor);
  return announcement ? announcement.deprecatedIn <= (minor ?? 0) : kind.deprecated === true;
}

/** The kinds of a collection's index as its server has them: less those switched off, and deprecated as announced. */
export function asServed<Kind extends KindName & { deprecated?: boolean | undefined }>(
  kinds: readonly Kind[],
  collection: string | undefined,
): Kind[] {
  const served = kinds.filter((kind) => !isSwitchedOff(kind, collection));
  return served.map((kind) => ({ ...kind, deprecated: isDeprecatedIn(kind, collection) || undefined }));
}

/** The name under which a kind lives on, if that is another. */
export const successorKindOf = (name: KindName): string | undefined =>
  RENAMED.get(`${name.apiVersion} ${name.kind}`) ?? announcementOf(name)?.successor?.kind;

/** What to use in place of a kind that no kind replaces. Undefined means that nothing is known, not that there is nothing. */
export const adviceFor = (name: KindName): string | undefined =>
  announcementOf(name) ? ADVICE.get(name.kind) : undefined;

/** Status, APIGroup and the like belong to the protocol. Which of them a spec lists says nothing about the server. */
export const isMetaKind = ({ apiVersion, kind }: KindName): boolean =>
  META_KINDS.includes(kind) && /^([^.]*|.*\.k8s\.io\/.*)$/.test(apiVersion);
