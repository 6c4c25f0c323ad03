import semverCompare from "semver/functions/compare.js";
import semverValid from "semver/functions/valid.js";
import type { Checks } from "../check.js";
import { decodeBase64, pemLabelsIn } from "../values/pem.js";

const DEFAULT_QUEUES = 64;
const DEFAULT_HAND_SIZE = 8;
const MOST_ENTROPY_BITS = 60;

export const ACCESS: Checks = {
  "hand-within-queues": {
    summary: "handSize is at most queues, and small enough to be dealt from 60 bits.",
    at: "flowcontrol.QueuingConfiguration",
    witness: { queues: 4, handSize: 5 },
    run(queuing, report) {
      const [hand, queues] = [queuing.get("handSize"), queuing.get("queues")];
      const [size, count] = [hand.number || DEFAULT_HAND_SIZE, queues.number || DEFAULT_QUEUES];
      const bits = Math.ceil(Math.log2(count) * size);
      if (size > count) report(hand, `a hand of ${size} is more than the ${count} queues`, queues);
      else if (bits > MOST_ENTROPY_BITS)
        report(
          hand,
          `a hand of ${size} from ${count} queues needs ${bits} bits of a hash that has ${MOST_ENTROPY_BITS}`,
          queues,
        );
    },
  },
  "review-namespace": {
    summary: "A local review asks about its own namespace.",
    at: "authorization.LocalSubjectAccessReview",
    witness: { metadata: { namespace: "default" }, spec: { resourceAttributes: { namespace: "another" } } },
    run(review, report) {
      const [own, attributes] = [review.get("metadata", "namespace"), review.get("spec", "resourceAttributes")];
      const asked = attributes.get("namespace");
      if (!own.text || !attributes.isSet || asked.text === own.text) return;
      report(asked, `is ${asked.quoted}, but must be the review's own namespace, ${own.quoted}`, own);
    },
  },
  "certificate-request": {
    summary: "The request is a certificate request in PEM form.",
    at: "certificates.CertificateSigningRequestSpec.request",
    witness: "YQ==",
    run(request, report) {
      const content = decodeBase64(request.text);
      if (content === undefined || pemLabelsIn(content)[0] === "CERTIFICATE REQUEST") return;
      report(request, "must hold a certificate request in PEM form, encoded as base64");
    },
  },
  "trust-bundle": {
    summary: "The bundle holds certificates in PEM form, and nothing else.",
    at: "certificates.ClusterTrustBundleSpec.trustBundle",
    witness: "a",
    run(bundle, report) {
      const labels = pemLabelsIn(bundle.text);
      if (labels.length > 0 && labels.every((label) => label === "CERTIFICATE")) return;
      report(bundle, "must hold one or more certificates in PEM form, and no other blocks");
    },
  },
  "trust-bundle-name": {
    summary: "A signer's bundle is named after the signer, and no other has a colon in its name.",
    at: "certificates.ClusterTrustBundle",
    witness: { spec: { signerName: "example.com/signer" } },
    run(bundle, report) {
      const [name, signer] = [bundle.get("metadata", "name"), bundle.get("spec", "signerName")];
      const prefix = `${signer.text.replaceAll("/", ":")}:`;
      if (!signer.text && name.text.includes(":")) report(name, "can have a colon only with a signer", signer);
      if (signer.text && name.text && !name.text.startsWith(prefix))
        report(name, `is ${name.quoted}, but must start with "${prefix}", after its signer`, signer);
    },
  },
  "candidate-versions": {
    summary: "The emulated version is not newer than the binary's.",
    at: "coordination.LeaseCandidateSpec",
    witness: { binaryVersion: "1.4.0", emulationVersion: "1.5.0" },
    run(spec, report) {
      const [binary, emulated] = [spec.get("binaryVersion"), spec.get("emulationVersion")];
      if (!semverValid(binary.text) || !semverValid(emulated.text) || semverCompare(emulated.text, binary.text) <= 0)
        return;
      report(emulated, `is ${emulated.quoted}, which is newer than the binary's ${binary.quoted}`, binary);
    },
  },
  "event-namespace": {
    summary: "An Event is in the namespace of the object that it is about.",
    at: "core.Event",
    witness: { metadata: { namespace: "default" }, involvedObject: { namespace: "another" } },
    run(event, report) {
      const [own, involved] = [event.get("metadata", "namespace"), event.get("involvedObject", "namespace")];
      // With an eventTime it is of the newer sort, which may be anywhere.
      if (event.get("eventTime").isSet || !own.text || own.text === (involved.text || "default")) return;
      report(involved, `is ${involved.quoted}, but must be the Event's own namespace, ${own.quoted}`, own);
    },
  },
};
