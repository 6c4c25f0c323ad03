import { type Checks, type Report, textsOf } from "../check.js";
import type { Field } from "../field.js";
import { parsesAsJson } from "../values/json.js";
import { container, containersOf, isInPod, withContainer } from "../values/pod-spec.js";

const POD_OR_TEMPLATE = "core.{Pod,PodTemplateSpec}";
const APPARMOR = "container.apparmor.security.beta.kubernetes.io/";
const CONTAINER_SECCOMP = "container.seccomp.security.alpha.kubernetes.io/";
const POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod";
const DELETION_COST = "controller.kubernetes.io/pod-deletion-cost";
const TOLERATIONS = "scheduler.alpha.kubernetes.io/tolerations";

const DEAD_ANNOTATIONS = new Map([
  ["scheduler.alpha.kubernetes.io/critical-pod", "has had no effect since 1.16: use priorityClassName"],
  ["security.alpha.kubernetes.io/sysctls", "has had no effect since 1.11: use securityContext.sysctls"],
  ["security.alpha.kubernetes.io/unsafe-sysctls", "has had no effect since 1.11: use securityContext.sysctls"],
]);

const annotated = (key: string, value: string, spec: object = withContainer({})): object => ({
  metadata: { annotations: { [key]: value } },
  spec,
});

const annotationsOf = (pod: Field): Field => pod.get("metadata", "annotations");

/** An annotation, and the field that has taken its place. */
interface Profile {
  annotation: Field;
  field: Field;
}

function containerProfiles(pod: Field, prefix: string, name: string): Profile[] {
  const annotations = annotationsOf(pod);
  const profiles = (annotations.isSet ? containersOf(pod.get("spec")) : []).map((each) => ({
    annotation: annotations.get(prefix + each.get("name").text),
    field: each.get("securityContext", name),
  }));
  return profiles.filter(({ annotation }) => annotation.isPresent);
}

/** A container without a profile has the pod's. In a Pod, though, the server first gives it that of its annotation. */
function appArmorProfiles(pod: Field): Profile[] {
  const shared = pod.get("spec", "securityContext", "appArmorProfile");
  return containerProfiles(pod, APPARMOR, "appArmorProfile").map(({ annotation, field }) => {
    const isConverted = isInPod(pod) && annotation.text !== "" && !spellingsOf(shared).includes(annotation.text);
    return { annotation, field: field.isSet || isConverted ? field : shared };
  });
}

function seccompProfiles(pod: Field): Profile[] {
  const annotation = annotationsOf(pod).get(POD_SECCOMP);
  const own = annotation.isPresent ? [{ annotation, field: pod.get("spec", "securityContext", "seccompProfile") }] : [];
  return [...own, ...containerProfiles(pod, CONTAINER_SECCOMP, "seccompProfile")];
}

/** How an annotation may spell the profile that a field names. */
function spellingsOf(field: Field): string[] {
  const type = field.get("type").text;
  if (type === "Localhost") return [`localhost/${field.get("localhostProfile").text}`];
  return type === "Unconfined" ? ["unconfined"] : ["runtime/default", "docker/default"];
}

function reportDisagreements(profiles: readonly Profile[], report: Report): void {
  for (const { annotation, field } of profiles) {
    const spellings = spellingsOf(field);
    if (!field.isSet || spellings.includes(annotation.text)) continue;
    report(
      annotation,
      `is ${annotation.quoted}, but must name the same profile as the field, "${spellings[0]}"`,
      field,
    );
  }
}

export const POD_ANNOTATIONS: Checks = {
  "apparmor-container": {
    summary: "An AppArmor annotation names one of the pod's containers.",
    at: POD_OR_TEMPLATE,
    witness: annotated(`${APPARMOR}absent`, "unconfined"),
    run(pod, report) {
      const spec = pod.get("spec");
      for (const annotation of annotationsOf(pod).members.filter(({ name }) => name.startsWith(APPARMOR))) {
        const name = annotation.name.slice(APPARMOR.length);
        const containers = [...containersOf(spec), ...spec.get("ephemeralContainers").items];
        if (textsOf(containers.map((each) => each.get("name"))).includes(name)) continue;
        report(annotation, `there is no container named "${name}"`, spec.get("containers"), spec.get("initContainers"));
      }
    },
  },
  "apparmor-agrees": {
    summary: "An AppArmor annotation names the same profile as its container's field.",
    at: POD_OR_TEMPLATE,
    witness: annotated(
      `${APPARMOR}main`,
      "unconfined",
      withContainer({ securityContext: { appArmorProfile: { type: "RuntimeDefault" } } }),
    ),
    run: (pod, report) => reportDisagreements(appArmorProfiles(pod), report),
  },
  "seccomp-agrees": {
    summary: "A seccomp annotation names the same profile as the field.",
    at: POD_OR_TEMPLATE,
    witness: annotated(POD_SECCOMP, "unconfined", { securityContext: { seccompProfile: { type: "RuntimeDefault" } } }),
    run: (pod, report) => reportDisagreements(seccompProfiles(pod), report),
  },
  "deletion-cost": {
    summary: "A pod's deletion cost is a 32-bit integer.",
    at: POD_OR_TEMPLATE,
    witness: annotated(DELETION_COST, "2147483648"),
    run(pod, report) {
      const cost = annotationsOf(pod).get(DELETION_COST);
      const isOutside = Number(cost.text) < -(2 ** 31) || Number(cost.text) >= 2 ** 31;
      if (isOutside) report(cost, `${cost.quoted} does not fit a 32-bit integer`);
    },
  },
  "tolerations-annotation": {
    summary: "The annotation for tolerations holds a JSON list.",
    at: POD_OR_TEMPLATE,
    witness: annotated(TOLERATIONS, "{"),
    run(pod, report) {
      const annotation = annotationsOf(pod).get(TOLERATIONS);
      if (annotation.text && !parsesAsJson(annotation.text, Array.isArray)) report(annotation, "must hold a JSON list");
    },
  },

  "dead-pod-annotations": {
    summary: "The annotations for critical pods and sysctls have no effect.",
    at: POD_OR_TEMPLATE,
    warning: "deprecated-field",
    witness: annotated("scheduler.alpha.kubernetes.io/critical-pod", ""),
    run(pod, report) {
      for (const annotation of annotationsOf(pod).members) {
        const message = DEAD_ANNOTATIONS.get(annotation.name);
        if (message) report(annotation, message);
      }
    },
  },
  "seccomp-annotations": {
    summary: "The seccomp annotations are deprecated.",
    at: POD_OR_TEMPLATE,
    warning: "deprecated-field",
    witness: annotated(`${CONTAINER_SECCOMP}main`, "unconfined"),
    run(pod, report) {
      for (const { annotation, field } of seccompProfiles(pod)) {
        if (!field.isSet) report(annotation, "has no effect from 1.27: use securityContext.seccompProfile");
      }
    },
  },
  "apparmor-annotations": {
    summary: "The AppArmor annotations are deprecated.",
    at: POD_OR_TEMPLATE,
    warning: "deprecated-field",
    witness: annotated(`${APPARMOR}main`, "unconfined", { containers: [container()] }),
    run(pod, report) {
      for (const { annotation, field } of appArmorProfiles(pod)) {
        if (!field.isSet) report(annotation, "is deprecated: use securityContext.appArmorProfile");
      }
    },
  },
};
