import { announcementOf, asServed, minorNumberOf } from "../api/announcements.js";
import { groupOf, type KindName, kindKey } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import { replacementFor } from "../api/replacement.js";
import { MASTER, minorOf, parseTag, projectOf, sortTags } from "../api/versions.js";
import { nearest } from "../base/spelling.js";
import { adviceOn } from "./deprecated-kind.js";
import type { Problem } from "./problem.js";
import { FLAG_REMEDIES, type Remedies } from "./remedies.js";
import { code } from "./schema/wording.js";

/** What is known when a kind is looked for in vain. */
export interface KnownKinds {
  /** The collection that lacks it, if any was chosen. */
  step: string | undefined;
  /** The step's kinds. */
  builtIn: readonly KindName[];
  /** Those of `--with` and of the CRDs among the inputs. */
  added: readonly KindName[];
  lifecycle: readonly KindLifecycle[];
  remedies?: Remedies | undefined;
}

const notServed = (field: keyof KindName, message: string): Problem => ({ path: [field], code: "not-served", message });

/**
 * Says why there is no schema for `name`. The code is "not-served" where the server would not know the kind
 * either, and "no-schema" where a CRD that was not given may define it.
 */
export function missingKind(name: KindName, known: KnownKinds): Problem {
  const { step, added, lifecycle, remedies = FLAG_REMEDIES } = known;
  const builtIn = asServed(known.builtIn, step);
  const served = [...builtIn, ...added];
  const replacement = replacementFor(name, served);
  const advice = adviceOn(name, served);
  const life = lifecycle.find((each) => kindKey(each) === kindKey(name));
  const history = step && (announcedRemoval(name, life, step) ?? (life && historyOf(life, step)));
  if (history) return notServed("apiVersion", `${kindKey(name)} ${history}${advice}`);

  const group = groupOf(name);
  const isAdded = added.some((each) => groupOf(each) === group);
  const where = step === undefined || isAdded ? "" : ` by ${minorOf(step)}`;
  const lead = `${kindKey(name)} is not served${where}`;
  if (replacement) return notServed("apiVersion", lead + advice);

  if (step === undefined && !group.includes("."))
    return notServed("kind", `${kindKey(name)} needs a release, and the site has none: ${remedies.noRelease}`);

  const slip = slipFor(name, served);
  // A CRD's group must have a dot, and cannot be one of the server's own.
  const mayBeCustom = group.includes(".") && !builtIn.some((each) => groupOf(each) === group);
  const isMiscased = served.some((each) => kindKey(each).toLowerCase() === kindKey(name).toLowerCase());
  const isMisspelt = slip?.field === "kind" && isMisspelling(name.kind, slip.word);
  if (!mayBeCustom || isMiscased || isMisspelt)
    return notServed(slip?.field ?? "kind", slip ? `${lead}; did you mean ${code(slip.word)}?` : lead);
  const hint = slip ? `; did you mean ${code(slip.word)}?` : `: ${remedies.noCrd}`;
  return { path: [slip?.field ?? "kind"], code: "no-schema", message: `no schema for ${kindKey(name)}${hint}` };
}

/** A release's announced removal, unless the site's own releases show that it came at another time. */
function announcedRemoval(name: KindName, life: KindLifecycle | undefined, step: string): string | undefined {
  const [minor, removedIn] = [minorNumberOf(step), announcementOf(name)?.removedIn];
  if (minor === undefined || removedIn === undefined || removedIn > minor) return undefined;
  // An alpha is often dropped before its time.
  const isSure = !name.apiVersion.includes("alpha");
  return isSure && (!life || isBetween(removedIn, life)) ? `was removed in 1.${removedIn}` : undefined;
}

const isBetween = (minor: number, { last, removedIn }: KindLifecycle): boolean =>
  (minorNumberOf(last) ?? 0) < minor && minor <= (minorNumberOf(removedIn) ?? minor);

/** A site may hold few releases, so a removal is dated only as closely as they allow. */
function historyOf(
  { first, last, removedIn, spans = [[first, last]] }: KindLifecycle,
  step: string,
): string | undefined {
  const project = projectOf(step);
  if (step !== MASTER && !parseTag(step) && !project) return undefined;
  const isBeforeStep = (tag: string): boolean => step === MASTER || sortTags([tag, step], project)[0] !== step;
  const comesIn = spans.find(([start]) => !isBeforeStep(start))?.[0];
  if (comesIn) return `is not served by ${minorOf(step)}, but is by ${minorOf(comesIn)}`;
  if (!removedIn) return `is not served by ${minorOf(step)}, but was by ${minorOf(last)}`;
  if (project) return `was removed after ${last}, in ${removedIn} at the latest`;
  const isNextMinor = (parseTag(removedIn)?.minor ?? 0) - (parseTag(last)?.minor ?? 0) === 1;
  return isNextMinor
    ? `was removed in ${minorOf(removedIn)}`
    : `was removed after ${minorOf(last)}, in ${minorOf(removedIn)} at the latest`;
}

/** A served kind that differs from `name` by a typing slip, or by a forgotten or mistaken group. */
function slipFor(name: KindName, served: readonly KindName[]): { field: keyof KindName; word: string } | undefined {
  const kindsIn = (pool: readonly KindName[]): string[] => pool.map(({ kind }) => kind);
  const versions = served.filter(({ kind }) => kind === name.kind).map(({ apiVersion }) => apiVersion);
  const isCustom = groupOf(name).includes(".") && !groupOf(name).endsWith(".k8s.io");
  const apiVersion =
    nearest(name.apiVersion, versions) ??
    (isCustom ? undefined : (replacementFor({ ...name, apiVersion: "v1beta1" }, served)?.apiVersion ?? versions[0]));
  if (apiVersion) return { field: "apiVersion", word: apiVersion };
  const kinds = kindsIn(served.filter((each) => groupOf(each) === groupOf(name)));
  const kind = nearest(name.kind, kinds) ?? kinds.find((each) => isCutShort(name.kind, each));
  return kind === undefined ? undefined : { field: "kind", word: kind };
}

/** GitRepo is GitRepository cut short. Certificate is a whole word, and may be a kind beside CertificateRequest. */
const isCutShort = (written: string, kind: string): boolean =>
  kind.startsWith(written) && /^[a-z]+$/.test(kind.slice(written.length));

const capitalsOf = (kind: string): string => kind.replace(/[^A-Z]/g, "");

/** Projects share some groups, so GCPCluster may be a kind of its own beside AWSCluster. A slip keeps the capitals. */
const isMisspelling = (written: string, near: string): boolean => capitalsOf(near).startsWith(capitalsOf(written));

/** `Certificate`, `cert-manager.io`, `cert-manager.io/v1` and `cert-manager.io/v1/Certificate` all name that kind. */
export function isNamedBy(waiver: string, name: KindName): boolean {
  const { apiVersion, kind } = name;
  return [kind, groupOf(name), apiVersion, `${apiVersion}/${kind}`, `${groupOf(name)}/${kind}`].includes(waiver);
}
