import type { Schema } from "../../schema/types.js";
import {
  always,
  atLeastOne,
  atMostOne,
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
  DNS_LABEL,
  DNS_SUBDOMAIN,
  DRIVER_NAME,
  grammar,
  LABEL,
  LABEL_VALUE,
  orEmpty,
  PREFIXED_NAME,
  QUALIFIED_NAME,
  SEMANTIC_VERSION,
  SUBDOMAIN,
} from "../grammars.js";
import {
  between,
  keys,
  NEEDED,
  NOT_NEGATIVE,
  needed,
  oneOf,
  POSITIVE,
  type Rule,
  type Table,
  unique,
} from "../rule.js";
import { TOLERATION } from "./placement.table.js";

const IDENTIFIER = "[A-Za-z_][A-Za-z0-9_]{0,31}";
/** The server skips a name with two slashes (seen in 1.37). */
const withDomain = (domain: string): string => `(${domain}${IDENTIFIER}|[^/]*/[^/]*/[\\s\\S]*)`;
const ATTRIBUTE = grammar(
  "a C identifier of up to 32 characters, after an optional domain and '/'",
  withDomain("([-A-Za-z0-9.]+/)?"),
);
const FULL_ATTRIBUTE = grammar(
  "a domain, a '/' and a C identifier of up to 32 characters",
  withDomain("[-A-Za-z0-9.]+/"),
);
const POOL_NAME = grammar("DNS subdomains, separated by '/'", `${SUBDOMAIN}(/${SUBDOMAIN})*`, 253);
const REQUEST_NAME = grammar("the name of a request, or request/subrequest", `${LABEL}(/${LABEL})?`);

const REQUEST = "{DeviceRequest,ExactDeviceRequest,DeviceSubRequest}";
const DEVICE = "{Device,BasicDevice}";
const atMost = (maxItems: number): Rule => ({ maxItems });

const SLICE_NODES = ["nodeName:text", "nodeSelector", "allNodes", "perDeviceNodeSelection"];
const ALL_TAKES_NO_COUNT = when(
  is("allocationMode", "All"),
  defaultsTo("count", 0),
  "allocationMode All takes no count",
);
const NAMES_NO_NODES: Schema = {
  properties: { nodeName: { maxLength: 0 }, nodeSelector: { type: "null" }, allNodes: { enum: [false, null] } },
};

export const DEVICES: Table = {
  "resource.{DeviceRequest,DeviceSubRequest,Device,CounterSet}.name": DNS_LABEL,
  "resource.{DeviceClaim.requests,DeviceRequest.firstAvailable,ResourceSliceSpec.{devices,sharedCounters}}":
    unique("name"),
  "resource.{DeviceClaim.{requests,constraints,config},DeviceClassSpec.{selectors,config}}": atMost(32),
  "resource/{v1,v1beta2}.DeviceRequest": exactlyOne("exactly", "firstAvailable:list"),
  "resource/{v1alpha3,v1beta1}.DeviceRequest": exactlyOne("deviceClassName:text", "firstAvailable:list"),
  "resource.DeviceRequest.firstAvailable": atMost(8),
  "resource.DeviceRequest.deviceClassName": orEmpty(DNS_SUBDOMAIN),
  "resource.{ExactDeviceRequest,DeviceSubRequest}.deviceClassName": DNS_SUBDOMAIN,
  "resource.{ExactDeviceRequest,DeviceSubRequest}": ALL_TAKES_NO_COUNT,
  "resource/{v1alpha3,v1beta1}.DeviceClaim.requests[]": ALL_TAKES_NO_COUNT,
  [`resource.${REQUEST}.allocationMode`]: oneOf("ExactCount", "All", ""),
  [`resource.${REQUEST}.count`]: NOT_NEGATIVE,
  [`resource.${REQUEST}.{selectors,derivedAttributes}`]: atMost(32),
  "resource.DeviceSelector.cel": NEEDED,
  "resource.{CELDeviceSelector,DeviceDerivedAttribute}.expression": needed({ maxLength: 10 * 1024 }),
  "resource.DeviceDerivedAttribute.name": FULL_ATTRIBUTE,
  "resource.DeviceConstraint": atLeastOne("matchAttribute", "distinctAttribute"),
  "resource.DeviceConstraint.{match,distinct}Attribute": FULL_ATTRIBUTE,
  "resource.{DeviceConstraint,DeviceClaimConfiguration}.requests": [unique(), atMost(32)],
  "resource.{DeviceConstraint,DeviceClaimConfiguration}.requests[]": REQUEST_NAME,
  "resource.Device{Claim,Class}Configuration.opaque": NEEDED,
  "resource.OpaqueDeviceConfiguration.parameters": always({ type: "object" }, "must be a map"),
  "resource.DeviceClassSpec.extendedResourceName": [
    PREFIXED_NAME,
    unlike("kubernetes\\.io/|^requests\\.", "must be the name of an extended resource"),
  ],

  "resource.DeviceToleration": TOLERATION,
  "resource.DeviceToleration.key": orEmpty(QUALIFIED_NAME),
  "resource.DeviceToleration.operator": oneOf("Equal", "Exists", ""),
  "resource.DeviceToleration.effect": [
    oneOf("NoSchedule", "NoExecute", "None", ""),
    oneOf("NoSchedule", "NoExecute", ""),
  ],
  "resource.DeviceTaint.key": QUALIFIED_NAME,
  "resource.DeviceTaint.value": LABEL_VALUE,
  "resource.DeviceTaint.effect": [oneOf("NoSchedule", "NoExecute", "None"), oneOf("NoSchedule", "NoExecute")],
  "resource.DeviceTaintSelector.device": DNS_LABEL,
  "resource.DeviceTaintSelector.deviceClassName": DNS_SUBDOMAIN,

  "resource.{ResourceSliceSpec,OpaqueDeviceConfiguration,DeviceTaintSelector}.driver": DRIVER_NAME,
  "resource.{ResourcePool.name,DeviceTaintSelector.pool,ResourcePoolStatusRequestSpec.poolName}": POOL_NAME,
  "resource.ResourcePoolStatusRequestSpec.driver": { ...DRIVER_NAME, maxLength: 253 },
  "resource.ResourcePool.generation": NOT_NEGATIVE,
  "resource.ResourcePool.resourceSliceCount": POSITIVE,
  "resource.ResourcePoolStatusRequestSpec.limit": between(1, 1000),
  "resource.{ResourceSliceSpec.partitionTypeAttribute,ResourcePoolStatusRequestSpec.defaultPartitionTypeAttribute}":
    FULL_ATTRIBUTE,
  "resource.ResourceSliceSpec": [
    atLeastOne(...SLICE_NODES),
    atMostOne("nodeName:text", "nodeSelector"),
    when(
      is("allNodes", true),
      lacks("nodeName:text", "nodeSelector"),
      "allNodes cannot go with nodeName or nodeSelector",
    ),
    when(
      is("perDeviceNodeSelection", true),
      NAMES_NO_NODES,
      "perDeviceNodeSelection cannot go with nodeName, nodeSelector or allNodes",
    ),
    when(
      defaultsTo("perDeviceNodeSelection", false),
      within("devices", { items: NAMES_NO_NODES }),
      "a device can name its nodes only with perDeviceNodeSelection",
    ),
    atMostOne("devices:list", "sharedCounters:list"),
  ],
  "resource.ResourceSliceSpec.nodeName": orEmpty(DNS_SUBDOMAIN),
  "resource/{v1,v1beta2}.ResourceSliceSpec.{allNodes,perDeviceNodeSelection}": { enum: [true] },
  "resource.ResourceSliceSpec.nodeSelector.nodeSelectorTerms": atMost(1),
  "resource.ResourceSliceSpec.devices": atMost(128),
  "resource.ResourceSliceSpec.skipNodeOperations": unique(),
  "resource.{CounterSet,DeviceCounterConsumption}.counters": needed(keys(DNS_LABEL)),
  "resource.DeviceCounterConsumption.counterSet": DNS_LABEL,
  [`resource.${DEVICE}.consumesCounters`]: unique("counterSet"),
  [`resource.${DEVICE}.{attributes,capacity}`]: [keys(ATTRIBUTE), { maxProperties: 32 }],
  [`resource.${DEVICE}.taints`]: [atMost(16), atMost(4)],
  [`resource.${DEVICE}.nodeName`]: DNS_SUBDOMAIN,
  [`resource.${DEVICE}.binding{,Failure}Conditions`]: [atMost(4), unique()],
  [`resource.${DEVICE}.binding{,Failure}Conditions[]`]: QUALIFIED_NAME,
  "{resource/{v1,v1beta2}.Device,resource.BasicDevice}": [
    when(
      has("bindingConditions:list"),
      has("bindingFailureConditions:list"),
      "bindingConditions need bindingFailureConditions",
    ),
    when(
      has("bindingFailureConditions:list"),
      has("bindingConditions:list"),
      "bindingFailureConditions need bindingConditions",
    ),
    when(
      defaultsTo("allowMultipleAllocations", false),
      within("capacity", { additionalProperties: lacks("requestPolicy") }),
      "a requestPolicy needs allowMultipleAllocations",
    ),
  ],
  "resource.DeviceAttribute": exactlyOne(
    "string",
    "int",
    "bool",
    "version",
    "strings:list",
    "ints:list",
    "bools:list",
    "versions:list",
  ),
  "resource.DeviceAttribute.{string,strings[]}": { maxLength: 64 },
  "resource.DeviceAttribute.{version,versions[]}": { ...SEMANTIC_VERSION, maxLength: 64 },
  "resource.CapacityRequestPolicy": [
    atMostOne("validValues:list", "validRange"),
    when(lacks("default"), lacks("validValues:list", "validRange"), "needs a default"),
  ],
  "resource.CapacityRequestPolicy.validValues": atMost(10),
  "resource.NodeAllocatableOverhead": atLeastOne("perPod", "perContainer"),
  "resource.NodeAllocatableMapping": [
    ...exactlyOne("capacityKey", "deviceMultiplier"),
    when(has("capacityKey"), has("capacityMultiplier"), "capacityKey needs capacityMultiplier"),
    when(has("capacityMultiplier"), has("capacityKey"), "capacityMultiplier needs capacityKey"),
  ],
};
