import { atLeastOne, atMostOne, atMostOneMember, exactlyOne, has, when, within } from "../conditions.js";
import {
  ABSOLUTE_PATH,
  DESCENDING_PATH,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  grammar,
  NON_NEGATIVE_QUANTITY,
  orEmpty,
  PATH_WITHOUT_BACKSTEPS,
  QUALIFIED_NAME,
} from "../grammars.js";
import {
  between,
  lasting,
  NEEDED,
  NOT_NEGATIVE,
  needed,
  OPTIONAL,
  oneOf,
  type Rule,
  type Table,
  unique,
} from "../rule.js";

const IN_POD_OR_VOLUME = [
  ..."hostPath nfs csi iscsi fc local rbd cephfs cinder glusterfs flexVolume flocker quobyte scaleIO storageos".split(
    " ",
  ),
  ..."awsElasticBlockStore azureDisk azureFile gcePersistentDisk photonPersistentDisk portworxVolume vsphereVolume".split(
    " ",
  ),
];
const POD_SOURCES = [
  ..."emptyDir configMap secret persistentVolumeClaim projected downwardAPI ephemeral image gitRepo".split(" "),
  ...IN_POD_OR_VOLUME.filter((source) => source !== "local"),
];

const FILE_MODE = between(0, 0o777);
const HAS_STORAGE: Rule = { required: ["storage"] };
const ABOVE_ZERO: Rule = {
  title: "a quantity above 0",
  pattern: "^[^-eE1-9]*[1-9]",
  exclusiveMinimum: 0,
  type: ["string", "number"],
};
const DRIVER_NAME = grammar(
  "a driver's name, in the form of a DNS subdomain",
  "[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9])?",
  63,
);

export const VOLUMES: Table = {
  // With no source at all, it is an emptyDir.
  "core.Volume": lasting(atMostOne(...POD_SOURCES)),
  "core.Volume.name": lasting(DNS_LABEL),

  "core.{ConfigMapVolumeSource,ConfigMapProjection,SecretProjection}.name": NEEDED,
  "core.SecretVolumeSource.secretName": NEEDED,
  "core.{ConfigMap,Secret,DownwardAPI,Projected}VolumeSource.defaultMode": FILE_MODE,
  "core.{KeyToPath,DownwardAPIVolumeFile}.mode": FILE_MODE,
  "core.{KeyToPath,DownwardAPIVolumeFile}.path": DESCENDING_PATH,
  "core.DownwardAPIVolumeFile": exactlyOne("fieldRef", "resourceFieldRef"),
  "core.VolumeProjection": atMostOneMember(
    "secret",
    "configMap",
    "downwardAPI",
    "serviceAccountToken",
    "clusterTrustBundle",
    "podCertificate",
  ),
  "core.ServiceAccountTokenProjection.expirationSeconds": between(600, 2 ** 32),
  "core.EmptyDirVolumeSource.sizeLimit": NON_NEGATIVE_QUANTITY,
  "core.EphemeralVolumeSource.volumeClaimTemplate": NEEDED,
  "core.{HostPath,Local}VolumeSource.path": PATH_WITHOUT_BACKSTEPS,
  "core.NFSVolumeSource.path": ABSOLUTE_PATH,
  "core.CSI{,Persistent}VolumeSource.driver": DRIVER_NAME,
  "core.ISCSI{,Persistent}VolumeSource.lun": between(0, 255),
  "core.{AWSElasticBlockStore,GCEPersistentDisk}VolumeSource.partition": between(0, 255),

  "core.{ScaleIO,StorageOS}{,Persistent}VolumeSource.volumeName": NEEDED,

  "core.PersistentVolumeClaim.spec": NEEDED,
  "core.PersistentVolumeClaimSpec.{accessModes,resources}": NEEDED,
  "core.PersistentVolumeClaimSpec.resources.requests": needed(HAS_STORAGE),
  "core.PersistentVolumeClaimSpec.resources": when({}, within("requests.storage", ABOVE_ZERO)),
  "core.PersistentVolumeClaimSpec.storageClassName": orEmpty(DNS_SUBDOMAIN),
  "core.TypedLocalObjectReference.{kind,name}": OPTIONAL,

  "core.PersistentVolume.spec": NEEDED,
  "core.PersistentVolume.spec.capacity": needed({ ...HAS_STORAGE, maxProperties: 1 }),
  "core.PersistentVolumeSpec": [
    atLeastOne(...IN_POD_OR_VOLUME),
    // The server lets flexVolume stand beside some of the others.
    lasting(atMostOne(...IN_POD_OR_VOLUME.filter((source) => source !== "flexVolume"))),
    when(has("local"), has("nodeAffinity"), "a local volume needs nodeAffinity"),
  ],
  "core.PersistentVolumeSpec.accessModes": NEEDED,
  "core.PersistentVolumeSpec.capacity.*": { allOf: [ABOVE_ZERO] },
  "core.PersistentVolumeSpec.storageClassName": orEmpty(DNS_SUBDOMAIN),
  "core.VolumeNodeAffinity.required": NEEDED,

  "storage.StorageClass.provisioner": {
    ...QUALIFIED_NAME,
    pattern: "^([-A-Za-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$",
  },
  "storage.StorageClass.reclaimPolicy": oneOf("Delete", "Retain", ""),
  "core.TopologySelectorLabelRequirement.key": QUALIFIED_NAME,
  "storage.CSIDriverSpec.fsGroupPolicy": oneOf("ReadWriteOnceWithFSType", "File", "None"),
  "storage.CSIDriverSpec.volumeLifecycleModes[]": oneOf("Persistent", "Ephemeral"),
  "storage.TokenRequest.expirationSeconds": between(600, 2 ** 32),
  "storage.CSINodeSpec.drivers": unique("name"),
  "{storage.CSINodeDriver.name,storage.VolumeAttachmentSpec.attacher}": DRIVER_NAME,
  "resource.{ResourceSliceSpec,OpaqueDeviceConfiguration}.driver": DRIVER_NAME,
  "storage.VolumeNodeResources.count": NOT_NEGATIVE,
  "storage.CSIStorageCapacity.storageClassName": DNS_SUBDOMAIN,
  "storage.CSIStorageCapacity.capacity": NON_NEGATIVE_QUANTITY,
  "storage.VolumeAttachmentSource": exactlyOne("persistentVolumeName", "inlineVolumeSpec"),
  "storage.VolumeAttributesClass.parameters": NEEDED,
};
