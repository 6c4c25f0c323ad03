import { UNIT } from "../../api/quantity.js";
import type { FieldPath } from "../../base/path.js";
import type { Field } from "../../facts/field.js";
import { amountOf, shown } from "../../facts/values/amounts.js";

// The bounds of one item of a LimitRange, as plugin/pkg/admission/limitranger of Kubernetes applies them.

interface Amount {
  size: bigint;
  shown: string;
  path: FieldPath;
}

type List = "requests" | "limits";

/** What a container, a whole Pod or a claim asks for, by the resource's name. */
export type Amounts = Record<List, Map<string, Amount>> & { path: FieldPath };

export interface Breach {
  path: FieldPath;
  /** Such as "the memory limit is 2Gi". */
  fault: string;
  /** Such as "allows a Container at most 1Gi". */
  bound: string;
}

export function amountsIn(resources: Field): Amounts {
  const read = (list: List): Map<string, Amount> =>
    new Map(
      resources.get(list).members.flatMap((field) => {
        const size = amountOf(field);
        return size === undefined ? [] : [[field.name, { size, shown: shown(field), path: field.path }]];
      }),
    );
  return { requests: read("requests"), limits: read("limits"), path: resources.path };
}

/** A Pod's own cpu and memory take the place of its containers'. */
export function podAmounts(spec: Field): Amounts {
  const own = amountsIn(spec.get("resources"));
  const total = (list: List): Map<string, Amount> => {
    const sums = [...peakSizes(spec, list)].map(([name, size]): [string, Amount] => [
      name,
      { size, shown: `${showSize(size)} in all`, path: spec.path },
    ]);
    return new Map([...sums, ...[...own[list]].filter(([name]) => name === "cpu" || name === "memory")]);
  };
  return { requests: total("requests"), limits: total("limits"), path: spec.path };
}

/** A sidecar runs beside all that starts after it. Any other init container has ended by then. */
function peakSizes(spec: Field, list: List): Map<string, bigint> {
  const running = new Map<string, bigint>();
  const peaks = new Map<string, bigint>();
  const start = (container: Field, stays: boolean): void => {
    for (const [name, { size }] of amountsIn(container.get("resources"))[list]) {
      const now = (running.get(name) ?? 0n) + size;
      if (stays) running.set(name, now);
      if (now >= (peaks.get(name) ?? 0n)) peaks.set(name, now);
    }
  };
  for (const container of spec.get("initContainers").items)
    start(container, container.get("restartPolicy").text === "Always");
  for (const container of spec.get("containers").items) start(container, true);
  return peaks;
}

const MEBIBYTE = UNIT << 20n;

function showSize(size: bigint): string {
  return size > 0n && size % MEBIBYTE === 0n ? `${size / MEBIBYTE}Mi` : String(Number(size) / Number(UNIT));
}

const NOUNS: Record<List, string> = { requests: "request", limits: "limit" };

export function breachesOf(item: Field, amounts: Amounts): Breach[] {
  const type = item.get("type").text;
  const isClaim = type === "PersistentVolumeClaim";

  /** The first of `lists` must have the resource. */
  function outOfBounds(
    bound: Field,
    lists: List[],
    words: string,
    isOut: (size: bigint, bound: bigint) => boolean,
  ): Breach[] {
    const [size, rule] = [amountOf(bound), `allows a ${type} ${words} ${shown(bound)}`];
    if (size === undefined) return [];
    const needed = lists[0] as List;
    if (!amounts[needed].has(bound.name)) return [missing(needed, bound.name, rule)];
    return lists
      .flatMap((list) => {
        const amount = amounts[list].get(bound.name);
        if (!amount || !isOut(amount.size, size)) return [];
        return { path: amount.path, fault: `the ${bound.name} ${NOUNS[list]} is ${amount.shown}`, bound: rule };
      })
      .slice(0, 1);
  }

  function missing(list: List, name: string, bound: string): Breach {
    return {
      path: type === "Pod" ? amounts.path : [...amounts.path, list, name],
      fault: `there is no ${name} ${NOUNS[list]}`,
      bound,
    };
  }

  function outOfRatio(ratio: Field): Breach[] {
    const { name } = ratio;
    const [most, request, limit] = [amountOf(ratio), amounts.requests.get(name), amounts.limits.get(name)];
    const bound = `allows a ${type} a limit of at most ${shown(ratio)} times its request`;
    if (most === undefined) return [];
    if (!request?.size) return [missing("requests", name, bound)];
    if (!limit?.size) return [missing("limits", name, bound)];
    const fault = `the ${name} limit is ${limit.shown} and the request ${request.shown}`;
    return limit.size * UNIT > most * request.size ? [{ path: limit.path, fault, bound }] : [];
  }

  const [least, most]: [List[], List[]] = isClaim
    ? [["requests"], ["requests"]]
    : [
        ["requests", "limits"],
        ["limits", "requests"],
      ];
  return [
    ...item.get("min").members.flatMap((bound) => outOfBounds(bound, least, "no less than", (size, min) => size < min)),
    ...item.get("max").members.flatMap((bound) => outOfBounds(bound, most, "at most", (size, max) => size > max)),
    ...(isClaim ? [] : item.get("maxLimitRequestRatio").members.flatMap(outOfRatio)),
  ];
}
