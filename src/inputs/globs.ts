import { relative, resolve } from "node:path";
import picomatch from "picomatch";

/** Returns a test for the paths that one of `globs` names, as they are given or as they are seen from `root`. */
export function globMatcher(globs: readonly string[], root?: string): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const isMatch = picomatch(globs.flatMap(atAnyDepth), { dot: true, noextglob: true });
  const matches = (path: string): boolean => isMatch(withoutStart(path.replaceAll("\\", "/")));
  return (path) => matches(path) || (root !== undefined && matches(relative(root, resolve(path))));
}

/** A glob matches whole steps anywhere in a path, and all that is below them. */
function atAnyDepth(glob: string): string[] {
  const body = escapedGlob(withoutStart(glob))
    .replace(/\/$/, "")
    // It takes `**` only as a whole step.
    .replace(/(^|\/)\*\*(?=[^/])/g, "$1**/*");
  return body === "" ? [] : [`**/${body}`, `**/${body}/**`];
}

/** No wildcard matches the steps `.` and `..`. */
const withoutStart = (path: string): string => path.replace(/^(\.{0,2}\/)+/, "");

/** To picomatch these signs are a regular expression's, and people have them in the names of files. */
export const escapedGlob = (glob: string): string => glob.replace(/[()|+]/g, "\\$&");
