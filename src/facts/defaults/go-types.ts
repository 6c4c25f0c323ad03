import { member } from "../../base/path.js";
import { rememberedByText } from "../../base/sharing.js";
import measured from "./types.json" with { type: "json" };

/** How the server holds one field. A scalar that has no entry is dropped when it is "", 0 or false. */
export interface GoField {
  /** A struct, as `apps/v1.DeploymentSpec`, or `quantity`, `bytes`, `time` or `any`. Of a list or map: its members'. */
  type?: string;
  isMap?: true;
  /** A pointer, or a field without `omitempty`. */
  keepsZero?: true;
  /** What stands in for an omitted value, whatever the other fields hold. */
  default?: unknown;
}

/** types.json, which `npm run measure` writes. */
export interface GoTypes {
  formatVersion: 1;
  minors: number[];
  /** The type of each kind, by its `kindKey`. */
  kinds: Record<string, string>;
  /** Each field's forms, oldest first. One lasts from the minor `since`, or from the beginning, until the next. */
  types: Record<string, Record<string, (GoField & { since?: number })[]>>;
}

export const GO_TYPES = measured as GoTypes;

export type GoStruct = ReadonlyMap<string, GoField>;

const structsAt = rememberedByText((minor) =>
  rememberedByText((type): GoStruct => new Map(fieldsAt(type, Number(minor)))),
);

export const goStruct = (type: string, minor: number): GoStruct => structsAt(String(minor))(type);

function fieldsAt(type: string, minor: number): [string, GoField][] {
  return Object.entries(member(GO_TYPES.types, type) ?? {}).map(([name, forms]) => {
    const current = forms.findLast(({ since = 0 }) => since <= minor);
    // The field may have come with a minor that no server was run for. Its default may not be assumed.
    return [name, current ?? { ...forms[0], default: undefined }];
  });
}

export const isStruct = (type: string | undefined): type is string => type?.includes(".") === true;
