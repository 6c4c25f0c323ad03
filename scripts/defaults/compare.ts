import { isDeepStrictEqual } from "node:util";
import { formatPath, valueAt } from "../../src/base/path.js";
import { differences } from "../../src/check/updates/differences.js";
import { asStored, goTypeOf } from "../../src/facts/defaults/stored.js";

/** What a cluster chooses, and what admission adds that no manifest can be judged by. */
const OF_THE_CLUSTER = new RegExp(
  [
    /^status\b/,
    /^metadata\.(uid|namespace|resourceVersion|generation|creationTimestamp|managedFields|finalizers|selfLink|deletion\w+)\b/,
    /^spec\.(clusterIPs?|ipFamilies|ipFamilyPolicy|healthCheckNodePort|ports\[\d+\]\.nodePort)$/,
    /^spec\.(taints|username|uid|groups)$/,
    // Of these, a create keeps only a Secret's name, and no deprecated topology.
    /^secrets\[\d+\]\.(?!name$)|\.deprecatedTopology\b/,
    // Its default comes with a gate that is off.
    /^spec\.updateStrategy\.rollingUpdate\.maxUnavailable$/,
    /controller-uid|deprecated\.daemonset\.template\.generation|\.timeAdded$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** A line for each value that `asStored` gives otherwise than the server did. A null stands for an absent field. */
export function storedDifferences(manifest: unknown, held: unknown, minor: number): string[] {
  if (!goTypeOf(manifest)) return [];
  const ours = asStored(manifest, minor);
  return [...differences(ours, held)].flatMap((path) => {
    const [mine, theirs] = [valueAt(ours, path), valueAt(held, path)];
    const isEmpty = mine === undefined && isDeepStrictEqual(theirs, []);
    if (isEmpty || OF_THE_CLUSTER.test(formatPath(path))) return [];
    return [`${formatPath(path)} is ${JSON.stringify(theirs)}, not ${JSON.stringify(mine)}`];
  });
}
