import { adviceFor } from "../api/announcements.js";
import { kindKey } from "../api/kind-name.js";
import { plural } from "../base/text.js";
import { type Phrase, valueList } from "../explain/phrase.js";
import {
  type Change,
  type Difference,
  type FieldChange,
  HEADINGS,
  isKindChange,
  type KindChange,
  type Occurrence,
} from "./changes.js";

export interface Section {
  title: string;
  breaking: boolean;
  groups: { heading: string; changes: Change[] }[];
}

export function sectionsOf(changes: readonly Change[]): Section[] {
  return [true, false].flatMap((breaking) => {
    const groups = Object.entries(HEADINGS)
      .map(([sort, heading]) => ({
        heading,
        changes: changes.filter((change) => change.change === sort && change.breaking === breaking),
      }))
      .filter((group) => group.changes.length > 0);
    return groups.length > 0 ? [{ title: breaking ? "Breaking changes" : "Other changes", breaking, groups }] : [];
  });
}

export function summaryOf({ changes }: Pick<Difference, "changes">): string {
  if (changes.length === 0) return "no changes";
  const breaking = changes.filter((change) => change.breaking).length;
  const count = (number: number, sort: string): string =>
    number === 0 ? `no ${sort} changes` : plural(number, `${sort} change`);
  return `${count(breaking, "breaking")}, ${count(changes.length - breaking, "other")}`;
}

export const subjectOf = (change: Change): string => (isKindChange(change) ? kindKey(change) : change.field);

/** What there is to say beyond the heading and the subject; often nothing. */
export function detailOf(change: Change): Phrase {
  if (isKindChange(change)) return kindDetail(change);
  const { before, after, rule, values } = change;
  if (values) return valueList(values);
  if (rule && before && after) return [`${rule} was `, { code: before }, ", is now ", { code: after }];
  if (rule) return [`${rule} `, { code: before ?? after ?? "" }, before ? " dropped" : " added"];
  if (before) return ["was ", { code: before }, ", is now ", { code: after ?? "" }];
  return after ? [...(change.change === "field-required" ? ["new, "] : []), { code: after }] : [];
}

function kindDetail(kindChange: KindChange): Phrase {
  const { change, replacedBy, before, after } = kindChange;
  if (replacedBy) return ["use ", { code: kindKey(replacedBy) }];
  if (before) return [`was ${before}, is now ${after}`];
  const advice = change === "kind-added" ? undefined : adviceFor(kindChange);
  return advice ? [`use ${advice}`] : [];
}

const NAMED = 3;
/** Beyond this many kinds, a few names say nothing. */
const NEARLY_ALL = 20;

/** "in Pod, PodTemplate, Job and 6 more kinds": those nearest to the field come first. */
export function reachOf(change: FieldChange): string {
  const copies = copiesOf(change);
  const nearest = copies.length > 0 ? change.places : nearestFirst(change.places);
  const versioned = [...new Set(nearest.map(kindKey))];
  const kinds = versioned.length < NAMED ? versioned : [...new Set(nearest.map(({ kind }) => kind))];
  const reach = kinds.length > NEARLY_ALL ? `in ${kinds.length} kinds` : `in ${someOf(kinds, "kinds")}`;
  return copies.length > 0 ? `${reach}; also at ${someOf(copies, "places")}` : reach;
}

export function nearestFirst(places: readonly Occurrence[]): Occurrence[] {
  const depth = ({ path }: Occurrence): number => path.split(".").length;
  return places.toSorted((a, b) => depth(a) - depth(b));
}

/** A type with a name is found by that name. One that a CRD copies into several places needs each spelt out. */
function copiesOf({ field, places }: FieldChange): string[] {
  const [first, ...others] = places;
  if (!first?.path.includes(".") || field !== `${first.kind}.${first.path}`) return [];
  const distinct = others.filter(({ path }, at) => places.findIndex((place) => place.path === path) === at + 1);
  return distinct.map(({ kind, path }) => `${kind}.${path}`);
}

function someOf(names: readonly string[], noun: string): string {
  if (names.length <= NAMED + 1) return names.join(", ");
  return `${names.slice(0, NAMED).join(", ")} and ${names.length - NAMED} more ${noun}`;
}
