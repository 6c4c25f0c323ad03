import { groupKind, type KindName } from "../../api/kind-name.js";
import { isRecord } from "../../base/json.js";
import { type FieldPath, isWithin, valueAt } from "../../base/path.js";
import { asStored } from "../../facts/defaults/stored.js";
import { Field } from "../../facts/field.js";
import { amountOf, exceeds, mayBeOvercommitted, shown } from "../../facts/values/amounts.js";
import { containersOf } from "../../facts/values/pod-spec.js";
import type { Problem } from "../problem.js";
import { type Amounts, amountsIn, type Breach, breachesOf, podAmounts } from "./limit-bounds.js";
import { isInNamespaceOf, withoutNamesakes } from "./namesakes.js";
import { LIMIT_RANGE } from "./objects.js";
import type { Request } from "./request.js";

/** One of a LimitRange's `limits`, after its own defaults: a `max` is also the `default`. */
interface Item {
  range: string;
  limits: Field;
}

/** The object with the amounts that its namespace's LimitRanges fill in, and the bounds that it then breaks. */
export function applyLimitRanges(request: Request): { object: KindName; problems: Problem[] } {
  const { object, oldObject } = request;
  const kind = groupKind(object);
  // A stored Pod's containers cannot change, so the server does not look again.
  if (kind === "/Pod" && oldObject === undefined) return limitPod(request);
  if (kind !== "/PersistentVolumeClaim") return { object, problems: [] };
  const amounts = amountsIn(new Field(object).get("spec", "resources"));
  return { object, problems: boundsProblems(request, itemsFor(request, "PersistentVolumeClaim"), [amounts]) };
}

function itemsFor(request: Request, type: string): Item[] {
  const ranges = request.subject.context.given.admission
    .all(LIMIT_RANGE)
    .filter((each) => isInNamespaceOf(request, each));
  return withoutNamesakes(ranges, request).flatMap(({ name, value }) => {
    const { items } = new Field(asStored(value, request.minor)).get("spec", "limits");
    return items.filter((item) => item.get("type").text === type).map((limits) => ({ range: name, limits }));
  });
}

function limitPod(request: Request): { object: KindName; problems: Problem[] } {
  const [ofContainer, ofPod] = [itemsFor(request, "Container"), itemsFor(request, "Pod")];
  if (ofContainer.length + ofPod.length === 0) return { object: request.object, problems: [] };
  const object = withDefaultAmounts(request.object, ofContainer);
  const spec = new Field(object).get("spec");
  const resources = containersOf(spec).map((container) => container.get("resources"));
  const ofContainers = boundsProblems(request, ofContainer, resources.map(amountsIn));
  // An amount above a `max` is also above the default that comes of it.
  const isNew = ({ path }: Problem): boolean => !ofContainers.some((other) => isWithin(path, other.path));
  const problems = [
    ...resources.flatMap((each) => aboveDefaultLimit(each, request, ofContainer)).filter(isNew),
    ...ofContainers,
    ...boundsProblems(request, ofPod, [podAmounts(spec)]),
  ];
  if (problems.length === 0 || !restsOnOrder(request.object, ofContainer)) return { object, problems };
  const message = "the LimitRanges are unchecked: their defaults differ, and the server takes them in no fixed order";
  return { object, problems: [{ path: [], code: "unchecked", message }] };
}

/** Of two items' defaults the later counts. */
function withDefaultAmounts(pod: KindName, items: readonly Item[]): KindName {
  const copy = structuredClone(pod);
  for (const { value: container } of containersOf(new Field(copy).get("spec"))) {
    if (!isRecord(container)) continue;
    const resources = isRecord(container.resources) ? container.resources : {};
    for (const [list, source] of [
      ["limits", "default"],
      ["requests", "defaultRequest"],
    ] as const) {
      const amounts = Object.assign({}, ...items.map(({ limits }) => limits.get(source).value), resources[list]);
      if (Object.keys(amounts).length > 0) resources[list] = amounts;
    }
    container.resources = resources;
  }
  return copy;
}

function restsOnOrder(pod: KindName, items: readonly Item[]): boolean {
  if (new Set(items.map(({ range }) => range)).size < 2) return false;
  const amounts = (ordered: readonly Item[]): string =>
    containersOf(new Field(withDefaultAmounts(pod, ordered)).get("spec"))
      .flatMap((container) => container.get("resources").members.flatMap(({ members }) => members))
      .map((amount) => `${amount.path} ${amountOf(amount)}`)
      .sort()
      .join();
  return amounts(items) !== amounts(items.toReversed());
}

/** The server validates the Pod once more, with the defaults in it. */
function aboveDefaultLimit(resources: Field, request: Request, items: readonly Item[]): Problem[] {
  return resources.get("requests").members.flatMap((asked): Problem[] => {
    const limit = resources.get("limits", asked.name);
    const isWrong = exceeds(asked, limit) || (!mayBeOvercommitted(asked.name) && exceeds(limit, asked));
    const source = items.findLast(({ limits }) => limits.get("default", asked.name).isSet);
    const isWritten = valueAt(request.object, limit.path) !== undefined;
    if (!isWrong || !source || isWritten || isUnknown(resources.path, request)) return [];
    const message = `the request of ${shown(asked)} does not fit the limit of ${shown(limit)} that the LimitRange ${source.range} fills in`;
    return [{ path: asked.path, code: "limit-range", message }];
  });
}

const isUnknown = (path: FieldPath, { unknown }: Request): boolean =>
  unknown.some((each) => isWithin(path, each) || (isWithin(each, path) && each.includes("resources")));

function boundsProblems(request: Request, items: readonly Item[], all: readonly Amounts[]): Problem[] {
  const known = all.filter(({ path }) => !isUnknown(path, request));
  return items.flatMap(({ range, limits }) =>
    known
      .flatMap((amounts) => breachesOf(limits, amounts))
      .map(
        ({ path, fault, bound }: Breach): Problem => ({
          path,
          code: "limit-range",
          message: `${fault}, but the LimitRange ${range} ${bound}`,
        }),
      ),
  );
}
