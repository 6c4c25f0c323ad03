import { lacks, unlike, when, within } from "../conditions.js";
import { DNS_SUBDOMAIN, grammar, orEmpty, SIGNER_NAME } from "../grammars.js";
import { between, keys, NEEDED, type Table, unique } from "../rule.js";

/** From an hour to 91 days. */
export const CERTIFICATE_LIFETIME = between(3600, 91 * 86_400);
export const USER_ANNOTATIONS = keys(
  grammar("a name with a prefix, such as example.com/name", "[-A-Za-z0-9.]+/[-A-Za-z0-9_.]+"),
);

export const CERTIFICATES: Table = {
  "certificates.CertificateSigningRequestSpec.request": NEEDED,
  "certificates.CertificateSigningRequestSpec.usages": [NEEDED, unique()],
  "certificates.CertificateSigningRequestSpec.expirationSeconds": { minimum: 600 },
  "certificates.{CertificateSigningRequest,PodCertificateRequest}Spec.signerName": SIGNER_NAME,
  "certificates/v1.CertificateSigningRequestSpec.signerName": unlike(
    "^kubernetes\\.io/legacy-unknown$",
    "must not be the legacy signer",
  ),

  "certificates.ClusterTrustBundle": when(
    within("spec", lacks("signerName:text")),
    within("metadata.name", orEmpty(DNS_SUBDOMAIN)),
  ),
  "certificates.ClusterTrustBundleSpec.signerName": orEmpty(SIGNER_NAME),
  "certificates.ClusterTrustBundleSpec.trustBundle": NEEDED,

  "certificates.PodCertificateRequestSpec.{podName,serviceAccountName,nodeName}": DNS_SUBDOMAIN,
  "certificates.PodCertificateRequestSpec.{podUID,serviceAccountUID,nodeUID}": { minLength: 1, maxLength: 128 },
  "certificates.PodCertificateRequestSpec.maxExpirationSeconds": CERTIFICATE_LIFETIME,
  "certificates.PodCertificateRequestSpec.unverifiedUserAnnotations": USER_ANNOTATIONS,
};
