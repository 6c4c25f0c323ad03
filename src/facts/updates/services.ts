// What the server does to a changed Service before it validates it.
import { listAt } from "../../base/path.js";
import { identityOf } from "../../schema/values.js";
import { type Members, membersAt } from "../defaults/derivation.js";
import { isExternal } from "../defaults/derived.js";

export const needsAddress = (spec: Members): boolean => spec.type !== "ExternalName";
const isBalancer = (spec: Members): boolean => spec.type === "LoadBalancer";
const needsNodePorts = (spec: Members): boolean => spec.type === "NodePort" || isBalancer(spec);
export const needsHealthPort = (spec: Members): boolean => isBalancer(spec) && spec.externalTrafficPolicy === "Local";

/** When a need ends, the server clears the fields that served it, unless the same update changes them. */
const FIELDS_BY_NEED: readonly [needs: (spec: Members) => boolean, fields: string[]][] = [
  [needsAddress, ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy"]],
  [needsHealthPort, ["healthCheckNodePort"]],
  [isBalancer, ["allocateLoadBalancerNodePorts", "loadBalancerClass"]],
  [isExternal, ["externalTrafficPolicy"]],
];

const isSame = (a: unknown, b: unknown): boolean => identityOf(a) === identityOf(b);

/** What was allocated stays, whatever the manifest leaves out. */
function withAllocations(old: Members, spec: Members): Members {
  const next = { ...spec };
  if (needsAddress(old) && needsAddress(spec)) {
    next.clusterIP = spec.clusterIP || old.clusterIP;
    // `clusterIPs` follows a change that names only `clusterIP`.
    if (next.clusterIP !== old.clusterIP && isSame(spec.clusterIPs, old.clusterIPs)) next.clusterIPs = undefined;
  }
  if (needsHealthPort(old) && needsHealthPort(spec)) next.healthCheckNodePort ||= old.healthCheckNodePort;
  return next;
}

function withoutNodePorts(old: Members, spec: Members): Members {
  const ports = listAt(spec, "ports").map((port) => membersAt(port));
  const held = listAt(old, "ports").map((port) => membersAt(port).nodePort);
  const areOld = ports.every(({ nodePort }) => !nodePort || held.includes(nodePort));
  if (!needsNodePorts(old) || needsNodePorts(spec) || !areOld || ports.length === 0) return spec;
  return { ...spec, ports: ports.map(({ nodePort: _nodePort, ...port }) => port) };
}

/** `stored` is as the server holds it, and `next` as it is sent. */
export function prepareService(stored: unknown, next: Members): Members {
  const old = membersAt(stored, "spec");
  const given = membersAt(next, "spec");
  const spec = withoutNodePorts(old, withAllocations(old, { ...given, type: given.type || "ClusterIP" }));
  const ended = FIELDS_BY_NEED.filter(([needs]) => needs(old) && !needs(spec)).flatMap(([, fields]) => fields);
  const isKept = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && !(ended.includes(name) && isSame(value, old[name]));
  return { ...next, spec: Object.fromEntries(Object.entries(spec).filter(isKept)) };
}
