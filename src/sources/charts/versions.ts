import coerce from "semver/functions/coerce.js";
import satisfies from "semver/functions/satisfies.js";

// A chart's versions as Helm and Flux choose among them, with Masterminds' semver. Its ranges differ a little from npm's.

const VERSION = /^v?\d+(\.\d+){0,2}(-[\w.-]+)?(\+[\w.-]+)?$/;
const WHOLE_VERSION = /^v?\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$/;
const EXCEPTION = /!=\s*(\S+)/g;

/** One version with all its three numbers, and so no range. */
export const isWholeVersion = (text: string): boolean => WHOLE_VERSION.test(text);

const parsed = (text: string): ReturnType<typeof coerce> =>
  VERSION.test(text) ? coerce(text.replace(/(?<![\w-])0+(?=\d)/g, ""), { includePrerelease: true }) : null;

export function isInRange(text: string, range: string): boolean {
  const version = parsed(text);
  if (!version) return false;
  return range.split("||").some((group) => {
    const terms = group.replaceAll(",", " ").replaceAll("=>", ">=").replaceAll("=<", "<=");
    // A range that names one pre-release lets in those of every version.
    const options = { loose: true, includePrerelease: /[\dxX*]-\w/.test(terms) };
    const isExcepted = [...terms.matchAll(EXCEPTION)].some(([, other = ""]) => satisfies(version, other, options));
    return !isExcepted && satisfies(version, terms.replace(EXCEPTION, ""), options);
  });
}

/** The version that is written just so, or else the highest in the range. */
export function chooseVersion(versions: readonly string[], wanted = "*"): string | undefined {
  if (versions.includes(wanted)) return wanted;
  const fitting = versions.filter((each) => isInRange(each, wanted));
  return fitting.sort((a, b) => parsed(b)?.compare(parsed(a) ?? a) ?? 0)[0];
}
