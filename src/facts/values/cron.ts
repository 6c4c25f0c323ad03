import { quote } from "../field.js";

// A CronJob's schedule as the server's parser, robfig/cron 3, reads it.

interface Unit {
  name: string;
  least: number;
  most: number;
  /** Names for the values from `least` on. */
  words?: string[];
}

const UNITS: readonly Unit[] = [
  { name: "minute", least: 0, most: 59 },
  { name: "hour", least: 0, most: 23 },
  { name: "day of the month", least: 1, most: 31 },
  { name: "month", least: 1, most: 12, words: "jan feb mar apr may jun jul aug sep oct nov dec".split(" ") },
  { name: "day of the week", least: 0, most: 6, words: "sun mon tue wed thu fri sat".split(" ") },
];

const DESCRIPTORS = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];
const EVERY = "@every ";
const GO_DURATION = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|\u00b5s|\u03bcs|ms|s|m|h))+)$/;
const ZONE_PREFIX = /^(?:CRON_)?TZ=([^ ]*) /;

/** The time zone that a schedule starts with. */
export const zoneIn = (schedule: string): string | undefined => ZONE_PREFIX.exec(schedule)?.[1];

/** What is wrong with a schedule, its time zone apart. */
export function scheduleFault(schedule: string): string | undefined {
  const bare = ZONE_PREFIX.test(schedule) ? schedule.replace(ZONE_PREFIX, "").trim() : schedule;
  if (bare.startsWith("@")) return descriptorFault(bare);
  const fields = bare.split(/[\s\u0085]+/).filter(Boolean);
  if (fields.length !== UNITS.length) return `needs ${UNITS.length} fields, but has ${fields.length}`;
  const faults = UNITS.flatMap((unit, position) => {
    const ranges = (fields[position] ?? "").split(",").filter(Boolean);
    return ranges.map((range) => rangeFault(range, unit));
  });
  return faults.find(Boolean);
}

function descriptorFault(descriptor: string): string | undefined {
  if (descriptor.startsWith(EVERY)) {
    const duration = descriptor.slice(EVERY.length);
    return GO_DURATION.test(duration) ? undefined : `${quote(duration)} is not a duration such as 90m or 1h30m`;
  }
  if (DESCRIPTORS.includes(descriptor)) return undefined;
  return `${quote(descriptor)} is none of ${DESCRIPTORS.join(", ")} or @every`;
}

const wholeNumber = (text: string): number => (/^\+?\d+$/.test(text) ? Number(text) : Number.NaN);

function numberIn(text: string, { words = [], least }: Unit): number {
  const position = words.indexOf(text.toLowerCase());
  return position < 0 ? wholeNumber(text) : least + position;
}

/** A range is `*`, `5` or `1-5`, with an optional step after a slash. */
function rangeFault(range: string, unit: Unit): string | undefined {
  const { name, least, most } = unit;
  const [span = "", step = "1", ...moreSteps] = range.split("/");
  if (moreSteps.length > 0 || !(wholeNumber(step) > 0)) return `the step in ${quote(range)} must be a number from 1`;
  const [first = "", last = first, ...moreEnds] = span.split("-");
  // The parser ignores what follows a star and a hyphen.
  if (first === "*" || first === "?") return undefined;
  if (moreEnds.length > 0) return `${quote(range)} has more than one hyphen`;
  const isInRange = (end: string): boolean => numberIn(end, unit) >= least && numberIn(end, unit) <= most;
  const outside = [first, last].find((end) => !isInRange(end));
  if (outside !== undefined) return `the ${name} must be from ${least} to ${most}, not ${quote(outside)}`;
  return numberIn(first, unit) > numberIn(last, unit) ? `the range ${quote(range)} runs backwards` : undefined;
}
