import { isRecord } from "../../base/json.js";
import { formatPath, member } from "../../base/path.js";
import { nearest } from "../../base/spelling.js";
import { type Mistake, type Spot, spotBelow } from "./spot.js";
import { code } from "./wording.js";

/** Says what a field that `spot` does not know was probably meant to be: another name, or the same one elsewhere. */
export function unknownField(spot: Spot, key: string): Mistake {
  const path = [...spot.path, key];
  const value = (spot.value as Record<string, unknown>)[key];
  const unset = Object.keys(spot.schema.properties ?? {}).filter((name) => hasRoomFor(spot, name));
  const spelling = nearest(key, unset);
  const homes = spelling?.toLowerCase() === key.toLowerCase() ? [] : homesFor(spot, key, value);
  const [home] = homes;
  if (home) {
    const where = home.path.length === 0 ? "at the top of the manifest" : `under ${code(formatPath(home.path))}`;
    const message =
      homes.length > 1 && home.path.length > spot.path.length
        ? `unknown field here; check its indentation (it could go ${where})`
        : `unknown field here; it belongs ${where}`;
    return { path, code: "unknown-field", message, movedTo: [...home.path, key] };
  }
  const name = spelling ?? nearest(key, Object.keys(spot.schema.properties ?? {}));
  const message = name === undefined ? "unknown field" : `unknown field; did you mean ${code(name)}?`;
  return {
    path,
    code: "unknown-field",
    message,
    movedTo: spelling === undefined ? undefined : [...spot.path, spelling],
  };
}

const hasRoomFor = ({ value }: Spot, key: string): boolean => !isRecord(value) || (member(value, key) ?? null) === null;

/** The objects near `spot` that lack a field of this name and type. Those that need it come first. */
function homesFor(spot: Spot, key: string, value: unknown): Spot[] {
  const children = childrenOf(spot);
  const written = children.filter((child) => child.value !== undefined);
  const near = [...written, ...ancestorsOf(spot), ...written.flatMap(childrenOf).filter((each) => each.value)];
  const fits = (home: Spot): boolean => {
    const field = member(home.schema.properties, key);
    // Nothing that people write belongs in a status.
    if (!field || !hasRoomFor(home, key) || (home.path[0] === "status" && spot.path[0] !== "status")) return false;
    return !field.type || spot.matcher.accepts({ type: field.type }, value);
  };
  const homes = near.filter(fits);
  const faults = (home: Spot, more: object): number =>
    spot.matcher.failedKeywords(home.schema, { ...(home.value as object), ...more }).length;
  const needy = homes.filter((home) => faults(home, { [key]: value }) < faults(home, {}));
  if (homes.length > 0) return needy.length > 0 ? needy : homes;
  const unwritten = children.filter(fits);
  return unwritten.length === 1 ? unwritten : [];
}

/** Its fields, written or not; for a list, the items. A stray line most often belongs to the item just above it. */
function childrenOf(spot: Spot): Spot[] {
  if (!isRecord(spot.value)) return [];
  return Object.entries(spot.schema.properties ?? {}).flatMap(([name, schema]) => {
    const child = spotBelow(spot, name, schema);
    const { items } = schema;
    if (!items || !Array.isArray(child.value)) return [child];
    return child.value.map((_, position) => spotBelow(child, position, items)).reverse();
  });
}

function ancestorsOf({ parent }: Spot): Spot[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}
