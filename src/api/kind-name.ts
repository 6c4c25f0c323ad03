import { textAt } from "../base/path.js";
import type { Gvk } from "../schema/types.js";

/** A kind as a manifest names it. */
export interface KindName {
  apiVersion: string;
  kind: string;
}

export const kindKey = ({ apiVersion, kind }: KindName): string => `${apiVersion} ${kind}`;

export function apiVersionOf({ group, version }: Pick<Gvk, "group" | "version">): string {
  return group ? `${group}/${version}` : version;
}

export function parseApiVersion(apiVersion: string): Pick<Gvk, "group" | "version"> {
  const slash = apiVersion.indexOf("/");
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

export const groupOf = ({ apiVersion }: Pick<KindName, "apiVersion">): string => parseApiVersion(apiVersion).group;

/** "apps/Deployment", and "/Pod" in the core group. */
export const groupKind = (value: unknown): string =>
  `${groupOf({ apiVersion: textAt(value, "apiVersion") ?? "" })}/${textAt(value, "kind")}`;
