import {
  alone,
  atLeastOne,
  atMostOne,
  defaultsTo,
  exactlyOne,
  has,
  having,
  is,
  lacks,
  when,
  within,
} from "../conditions.js";
import {
  ABOVE_ZERO,
  ANNOTATION_KEY,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  DRIVER_NAME,
  NON_NEGATIVE_QUANTITY,
  orEmpty,
  QUALIFIED_NAME,
} from "../grammars.js";
import {
  between,
  keys,
  lasting,
  NEEDED,
  NOT_EMPTY,
  NOT_NEGATIVE,
  needed,
  OPTIONAL,
  oneOf,
  type Rule,
  type Table,
  unique,
} from "../rule.js";
import { PERSISTENT_SOURCES } from "./volumes.table.js";

const HAS_STORAGE: Rule = { required: ["storage"] };
const SIZE: Rule = { ...ABOVE_ZERO, type: ["string", "number"] };
const SOURCE_OF_CORE_GROUP = when(
  lacks("apiGroup:text"),
  is("kind", "PersistentVolumeClaim"),
  "needs an apiGroup, unless its kind is PersistentVolumeClaim",
);

export const STORAGE: Table = {
  "core.PersistentVolumeClaim.spec": NEEDED,
  "core.PersistentVolumeClaimSpec": when(
    having("dataSourceRef", has("namespace:text")),
    lacks("dataSource"),
    "dataSource cannot go with dataSourceRef.namespace",
  ),
  "core.PersistentVolumeClaimSpec.{accessModes,resources}": NEEDED,
  "core.PersistentVolume{,Claim}Spec.accessModes": alone("ReadWriteOncePod"),
  "core.PersistentVolumeClaimSpec.resources.requests": needed(HAS_STORAGE),
  "core.PersistentVolumeClaimSpec.resources": when({}, within("requests.storage", SIZE)),
  "core.PersistentVolumeClaimSpec.{storageClassName,volumeAttributesClassName}": orEmpty(DNS_SUBDOMAIN),
  // A claim's own dataSource is dropped unless it names a claim or a snapshot. That of a template is checked.
  "core.TypedLocalObjectReference.{kind,name}": OPTIONAL,
  "core.{PersistentVolumeClaimSpec.dataSourceRef,PersistentVolumeClaimTemplate.spec.dataSource}": SOURCE_OF_CORE_GROUP,
  "core.PersistentVolumeClaimSpec.dataSourceRef.apiGroup": orEmpty(DNS_SUBDOMAIN),
  "core.TypedObjectReference.namespace": orEmpty(DNS_LABEL),

  "core.PersistentVolume.spec": NEEDED,
  "core.PersistentVolume.spec.capacity": needed({ ...HAS_STORAGE, maxProperties: 1 }),
  "core.PersistentVolumeSpec": [
    atLeastOne(...PERSISTENT_SOURCES),
    // The server lets flexVolume stand beside some of the others.
    lasting(atMostOne(...PERSISTENT_SOURCES.filter((source) => source !== "flexVolume"))),
    when(has("local"), has("nodeAffinity"), "a local volume needs nodeAffinity"),
    when(has("volumeAttributesClassName"), has("csi"), "volumeAttributesClassName needs a csi volume"),
    when(
      having("hostPath", is("path", "/", "//", "/.", "/./")),
      defaultsTo("persistentVolumeReclaimPolicy", "Retain", "Delete"),
      "cannot be Recycle for the host's root",
    ),
  ],
  "core.PersistentVolumeSpec.accessModes": NEEDED,
  "core.PersistentVolumeSpec.capacity.*": { allOf: [SIZE] },
  "core.PersistentVolumeSpec.storageClassName": orEmpty(DNS_SUBDOMAIN),
  "core.PersistentVolume.spec.volumeAttributesClassName": DNS_SUBDOMAIN,
  "core.VolumeNodeAffinity.required": NEEDED,

  "storage.StorageClass.provisioner": ANNOTATION_KEY,
  "storage.StorageClass.reclaimPolicy": oneOf("Delete", "Retain", ""),
  "storage.{StorageClass,VolumeAttributesClass}.parameters": [keys(NOT_EMPTY), { maxProperties: 512 }],
  "storage.StorageClass.allowedTopologies": unique(),
  "core.TopologySelectorTerm.matchLabelExpressions": unique("key"),
  "core.TopologySelectorLabelRequirement.key": QUALIFIED_NAME,
  "core.TopologySelectorLabelRequirement.values": unique(),
  "storage.VolumeAttributesClass.driverName": needed(ANNOTATION_KEY),
  "storage.VolumeAttributesClass.parameters": NEEDED,

  "storage.CSIDriverSpec": when(
    is("serviceAccountTokenInSecrets", true),
    has("tokenRequests:list"),
    "serviceAccountTokenInSecrets needs tokenRequests",
  ),
  "storage.CSIDriverSpec.fsGroupPolicy": oneOf("ReadWriteOnceWithFSType", "File", "None"),
  "storage.CSIDriverSpec.volumeLifecycleModes[]": oneOf("Persistent", "Ephemeral"),
  "storage.CSIDriverSpec.nodeAllocatableUpdatePeriodSeconds": { minimum: 10 },
  "storage.CSIDriverSpec.tokenRequests": unique("audience"),
  "storage.TokenRequest.expirationSeconds": between(600, 2 ** 32),
  "storage.CSINodeSpec.drivers": unique("name"),
  "{storage.CSINodeDriver.name,storage.VolumeAttachmentSpec.attacher}": DRIVER_NAME,
  "storage.CSINodeDriver.nodeID": { maxLength: 256 },
  "storage.CSINodeDriver.topologyKeys": unique(),
  "storage.CSINodeDriver.topologyKeys[]": QUALIFIED_NAME,
  "storage.VolumeNodeResources.count": NOT_NEGATIVE,
  "storage.CSIStorageCapacity.storageClassName": DNS_SUBDOMAIN,
  "storage.CSIStorageCapacity.capacity": NON_NEGATIVE_QUANTITY,

  "storage.VolumeAttachmentSpec.nodeName": DNS_SUBDOMAIN,
  "storage.VolumeAttachmentSource": exactlyOne("persistentVolumeName", "inlineVolumeSpec"),
  "storage.VolumeAttachmentSource.persistentVolumeName": DNS_SUBDOMAIN,
  "storage.VolumeAttachmentSource.inlineVolumeSpec": when(
    {},
    lacks("claimRef", "nodeAffinity", "storageClassName:text"),
    "is forbidden in an inline volume",
  ),
  "storage.VolumeAttachmentSource.inlineVolumeSpec.persistentVolumeReclaimPolicy": oneOf("Retain", ""),
  "storage.VolumeAttachmentSource.inlineVolumeSpec.volumeMode": oneOf("Filesystem"),
  "storage.VolumeAttachmentSource.inlineVolumeSpec.csi": NEEDED,
  "storage.VolumeAttachmentSource.inlineVolumeSpec.capacity": { maxProperties: 0 },
};
