import {
  atMostOne,
  atMostOneMember,
  defaultsTo,
  exactlyOne,
  has,
  is,
  lacks,
  unlike,
  when,
  within,
} from "../conditions.js";
import {
  ABSOLUTE_PATH,
  DESCENDING_PATH,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  DRIVER_NAME,
  FILE_IN_VOLUME,
  fileMode,
  grammar,
  NON_NEGATIVE_QUANTITY,
  orEmpty,
  PATH_WITHOUT_BACKSTEPS,
  SIGNER_NAME,
} from "../grammars.js";
import { between, keys, lasting, NEEDED, NOT_EMPTY, needed, oneOf, type Table } from "../rule.js";
import { CERTIFICATE_LIFETIME, USER_ANNOTATIONS } from "./certificates.table.js";
import { ONLY_LABELS_AND_ANNOTATIONS } from "./metadata.table.js";
import { USER_ID } from "./security.table.js";

export const PERSISTENT_SOURCES = [
  ..."hostPath nfs csi iscsi fc local rbd cephfs cinder glusterfs flexVolume flocker quobyte".split(" "),
  ..."scaleIO storageos awsElasticBlockStore azureDisk azureFile gcePersistentDisk".split(" "),
  ..."photonPersistentDisk portworxVolume vsphereVolume".split(" "),
];
const POD_SOURCES = [
  ..."emptyDir configMap secret persistentVolumeClaim projected downwardAPI ephemeral image gitRepo".split(" "),
  ...PERSISTENT_SOURCES.filter((source) => source !== "local"),
];

const FILE_MODE = fileMode(0o777);
const ISCSI_NAME = grammar(
  "an iSCSI name such as iqn.2001-04.com.example:disk, or one that starts with eui. or naa.",
  "((iqn[\\s\\S]*)?iqn\\.[0-9]{4}-[0-9]{2}\\.[-.0-9A-Za-z]+:[^,;*&$| \\t\\n]+|eui[^\\n][0-9A-Za-z]{16}|naa[^\\n][0-9A-Za-z]{32})",
);

export const VOLUMES: Table = {
  // With no source at all, it is an emptyDir.
  "core.Volume": lasting(atMostOne(...POD_SOURCES)),
  "core.Volume.name": lasting(DNS_LABEL),

  "core.{ConfigMapVolumeSource,ConfigMapProjection,SecretProjection}.name": NEEDED,
  "core.SecretVolumeSource.secretName": NEEDED,
  "core.{ConfigMap,Secret,DownwardAPI,Projected}VolumeSource.defaultMode": FILE_MODE,
  "core.{ConfigMap,Secret,DownwardAPI,Projected}VolumeSource.defaultUser": USER_ID,
  "core.{KeyToPath,DownwardAPIVolumeFile}.mode": FILE_MODE,
  "core.{KeyToPath,DownwardAPIVolumeFile,{ServiceAccountToken,ClusterTrustBundle}Projection}.path": FILE_IN_VOLUME,
  "core.{KeyToPath,DownwardAPIVolumeFile,{ServiceAccountToken,ClusterTrustBundle,PodCertificate}Projection}.user":
    USER_ID,

  "core.VolumeProjection": atMostOneMember(
    "secret",
    "configMap",
    "downwardAPI",
    "serviceAccountToken",
    "clusterTrustBundle",
    "podCertificate",
  ),
  "core.ServiceAccountTokenProjection.expirationSeconds": between(600, 2 ** 32),
  "core.ClusterTrustBundleProjection": [...exactlyOne("name", "signerName"), atMostOne("name", "labelSelector")],
  "core.ClusterTrustBundleProjection.name": NOT_EMPTY,
  "core.{ClusterTrustBundle,PodCertificate}Projection.signerName": SIGNER_NAME,
  "core.PodCertificateProjection": when(
    lacks("credentialBundlePath:text", "keyPath:text"),
    has("certificateChainPath:text"),
    "needs credentialBundlePath, keyPath or certificateChainPath",
  ),
  "core.PodCertificateProjection.{credentialBundlePath,keyPath,certificateChainPath}": orEmpty(FILE_IN_VOLUME),
  "core.PodCertificateProjection.keyType": oneOf(
    "RSA3072",
    "RSA4096",
    "ECDSAP256",
    "ECDSAP384",
    "ECDSAP521",
    "ED25519",
  ),
  "core.PodCertificateProjection.maxExpirationSeconds": CERTIFICATE_LIFETIME,
  "core.PodCertificateProjection.userAnnotations": USER_ANNOTATIONS,

  "core.EmptyDirVolumeSource.sizeLimit": NON_NEGATIVE_QUANTITY,
  "core.EmptyDirVolumeSource.mode": fileMode(0o1777),
  "core.EphemeralVolumeSource.volumeClaimTemplate": NEEDED,
  "core.PersistentVolumeClaimTemplate.metadata": ONLY_LABELS_AND_ANNOTATIONS,
  // A template may leave it to a webhook.
  "core.Pod.spec.volumes[].image.reference": NEEDED,
  "core.GitRepoVolumeSource.directory": DESCENDING_PATH,
  "core.{HostPath,Local}VolumeSource.path": PATH_WITHOUT_BACKSTEPS,
  "core.NFSVolumeSource.path": ABSOLUTE_PATH,

  "core.CSI{,Persistent}VolumeSource.driver": DRIVER_NAME,
  "core.CSIVolumeSource.nodePublishSecretRef.name": needed(DNS_SUBDOMAIN),
  // The server does not look at nodeStageSecretRef.
  "core.CSIPersistentVolumeSource.{controller,node}{Publish,Expand}SecretRef.name": needed(DNS_SUBDOMAIN),
  "core.CSIPersistentVolumeSource.{controller,node}{Publish,Expand}SecretRef.namespace": needed(DNS_LABEL),

  "core.ISCSI{,Persistent}VolumeSource": when(
    lacks("secretRef"),
    { patternProperties: { "(^(chapAuthDiscovery|chapAuthSession)$)": { enum: [false, null] } } },
    "CHAP authentication needs a secretRef",
  ),
  "core.ISCSI{,Persistent}VolumeSource.{iqn,initiatorName}": ISCSI_NAME,
  "core.ISCSI{,Persistent}VolumeSource.lun": between(0, 255),
  "core.ISCSIPersistentVolumeSource.secretRef.name": NEEDED,
  "core.FCVolumeSource": [
    ...exactlyOne("targetWWNs:list", "wwids:list"),
    when(
      has("targetWWNs:list"),
      { required: ["lun"], ...within("lun", { type: "integer", ...between(0, 255) }) },
      "targetWWNs needs a lun from 0 to 255",
    ),
  ],
  "core.{AWSElasticBlockStore,GCEPersistentDisk}VolumeSource.partition": between(0, 255),
  "core.AzureDiskVolumeSource": [
    when(
      is("kind", "Managed"),
      within("diskURI", grammar("a path that starts with /subscriptions/", "/subscriptions/[\\s\\S]*")),
    ),
    when(
      defaultsTo("kind", "Shared", "Dedicated"),
      within("diskURI", grammar("a URL that starts with https://, unless kind is Managed", "https://[\\s\\S]*")),
    ),
  ],
  "core.{AzureFilePersistentVolumeSource.secretNamespace,GlusterfsPersistentVolumeSource.endpointsNamespace}":
    NOT_EMPTY,
  "core.Flex{,Persistent}VolumeSource.options": keys(
    unlike("^([^/]*\\.)?(kubernetes|k8s)\\.io(/|$)", "must not have the prefix kubernetes.io or k8s.io"),
  ),
  "core.FlockerVolumeSource": exactlyOne("datasetName:text", "datasetUUID:text"),
  "core.FlockerVolumeSource.datasetName": grammar("a name without '/'", "[^/]*"),
  "core.QuobyteVolumeSource.registry": grammar("host:port pairs, separated by commas", "[^,]*:[^,]*(,[^,]*:[^,]*)*"),
  "core.QuobyteVolumeSource.tenant": { maxLength: 64 },
  "core.{Cinder,StorageOS}{,Persistent}VolumeSource.secretRef.name": NEEDED,
  "core.{Cinder,StorageOS}PersistentVolumeSource.secretRef.namespace": NEEDED,
  "core.{ScaleIO,StorageOS}{,Persistent}VolumeSource.volumeName": NEEDED,
  "core.StorageOS{,Persistent}VolumeSource.{volumeName,volumeNamespace}": orEmpty(DNS_LABEL),
};
