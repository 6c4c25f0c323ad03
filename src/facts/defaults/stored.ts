import { kindKey } from "../../api/kind-name.js";
import { isRecord, mapValues } from "../../base/json.js";
import { member, textAt } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import { decodeStruct } from "./decode.js";
import { derivationsOf } from "./derived.js";
import { GO_TYPES, type GoField, type GoStruct, goStruct, isStruct } from "./go-types.js";
import { canonical, type Spelling } from "./quantities.js";

/** Undefined for a custom resource, and for a kind that no measured server has. */
export function goTypeOf(manifest: unknown): string | undefined {
  const [apiVersion = "", kind = ""] = [textAt(manifest, "apiVersion"), textAt(manifest, "kind")];
  return member(GO_TYPES.kinds, kindKey({ apiVersion, kind }));
}

/**
 * A built-in object as the server of Kubernetes 1.`minor` holds it after a create. What the cluster chooses is left
 * out: a uid, a time, an address, a default class. Any other manifest comes back as it is.
 */
export function asStored(manifest: unknown, minor: number, spell: Spelling = canonical): unknown {
  const type = goTypeOf(manifest);
  if (!type || !isRecord(manifest)) return manifest;
  // Only a Node is created with the status that it is given.
  const given = manifest.kind === "Node" ? manifest : { ...manifest, status: undefined };
  return withDefaults(decodeStruct(given, type, { minor, spell }), type, minor);
}

/** From the top down, as on the server: a default may itself hold fields that have defaults. */
function withDefaults(given: Record<string, unknown>, type: string, minor: number): Record<string, unknown> {
  const struct = goStruct(type, minor);
  const object = { ...given };
  for (const [name, value] of defaultsOf(struct)) object[name] ??= value;
  for (const [name, derive] of derivationsOf(type)) object[name] = derive(object, { minor, given });
  const members = Object.entries(object).filter(([, value]) => value !== undefined);
  return Object.fromEntries(members.map(([name, value]) => [name, fillField(value, struct.get(name) ?? {}, minor)]));
}

const defaultsOf = remembered((struct: GoStruct) =>
  [...struct].filter(([, field]) => field.default !== undefined).map(([name, field]) => [name, field.default] as const),
);

function fillField(value: unknown, { type, isMap }: GoField, minor: number): unknown {
  if (!isStruct(type)) return value;
  const fill = (each: unknown): unknown => (isRecord(each) ? withDefaults(each, type, minor) : each);
  if (Array.isArray(value)) return value.map(fill);
  return isMap && isRecord(value) ? mapValues(value, fill) : fill(value);
}
