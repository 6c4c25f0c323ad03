/** In the tz database, though an older runtime may not know them. */
const UNKNOWN_TO_INTL = ["Factory", "posixrules", "America/Coyhaique"];

/** The only three-letter zones of the tz database. Intl also takes others, such as PST and IST. */
const ABBREVIATIONS = "CET EET EST GMT HST MET MST PRC ROC ROK UCT UTC WET".split(" ");

/** Intl still takes these, which the tz database has dropped. */
const DROPPED = /^(SystemV\/|US\/Pacific-New$|Canada\/East-Saskatchewan$)/;

/** Some systems have a copy of the database under each of these. */
const COPIES = /^(posix|right)\//;

const answers = new Map<string, boolean>();

/** Whether a name is in the tz database, where the server looks it up as a file. */
export function isTimeZone(name: string): boolean {
  const answer = answers.get(name) ?? isInDatabase(name.replace(COPIES, ""));
  answers.set(name, answer);
  return answer;
}

function isInDatabase(name: string): boolean {
  if (UNKNOWN_TO_INTL.includes(name) || ABBREVIATIONS.includes(name)) return true;
  // Intl ignores case, and takes offsets such as +01:00.
  const hasCapitals = name.split("/").every((part) => /^[A-Z]/.test(part));
  if (!hasCapitals || name.length === 3 || DROPPED.test(name)) return false;
  const canonical = canonicalName(name);
  return canonical !== undefined && (canonical === name || canonical.toLowerCase() !== name.toLowerCase());
}

function canonicalName(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
