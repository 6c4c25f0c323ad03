import { relative, resolve } from "node:path";

/** Returns a test for the paths that one of `globs` names, as they are given or as they are seen from `root`. */
export function globMatcher(globs: readonly string[], root?: string): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const patterns = globs.map(globPattern);
  const matches = (path: string): boolean => patterns.some((pattern) => pattern.test(path.replaceAll("\\", "/")));
  return (path) => matches(path) || (root !== undefined && matches(relative(root, resolve(path))));
}

/** Matches whole steps anywhere in a path. `*` stays within a step, and `**` does not. */
function globPattern(glob: string): RegExp {
  const wildcards: Record<string, string> = { "**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  const body = glob.replace(/^\.\/|\/$/g, "").replace(/\*\*\/?|[^\w/]/g, (text) => wildcards[text] ?? `\\${text}`);
  return new RegExp(`(^|/)${body}(/|$)`);
}
