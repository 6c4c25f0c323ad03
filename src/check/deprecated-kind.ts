import { adviceFor, announcementOf, asServed, isDeprecatedIn, minorNumberOf } from "../api/announcements.js";
import { type KindName, kindKey } from "../api/kind-name.js";
import { plannedRemovalOf } from "../api/lifecycle.js";
import { replacementFor } from "../api/replacement.js";
import type { Catalog, ServedKind } from "./catalog.js";
import type { Pass } from "./subject.js";

/** ": use …", with the best that `served` offers in place of `name`; or "" where nothing is known. */
export function adviceOn(name: KindName, served: readonly KindName[]): string {
  const replacement = replacementFor(name, served);
  const isRenamed = replacement && replacement.kind !== name.kind;
  const advice = isRenamed ? kindKey(replacement) : (replacement?.apiVersion ?? adviceFor(name));
  return advice ? `: use ${advice}` : "";
}

export const warnOfDeprecation: Pass = ({ served, catalogs, step, problems }) => {
  if (!isDeprecatedIn(served, step.name)) return undefined;
  const catalog = catalogs.find((each) => each.has(kindKey(served))) ?? step.kinds;
  const message = messageFor(served, catalog, step.name);
  return { problems: [{ path: ["apiVersion"], code: "deprecated-api", message }, ...problems] };
};

function messageFor(kind: ServedKind, catalog: Catalog, release: string | undefined): string {
  const lead = `${kindKey(kind)} is deprecated`;
  if (kind.deprecationWarning) return `${lead}: ${kind.deprecationWarning}`;
  const announcement = announcementOf(kind, minorNumberOf(release));
  const since = announcement ? ` since 1.${announcement.deprecatedIn}` : "";
  const planned = release && plannedRemovalOf(kind, release);
  const removal = planned ? `, and is to be removed in ${planned}` : "";
  const served = asServed([...catalog.values()], release);
  return `${lead}${since}${removal}${adviceOn(kind, served)}`;
}
