import { realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { errorCode } from "../../base/errors.js";
import { BROWSER_PAGE } from "../../indexes/indexes.js";

const NO_SUCH_FILE = ["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP"];

/** `..` counts as hidden too. */
const isHidden = (step: string): boolean => step.startsWith(".");

/** The real path of the regular file that a decoded URL path names, unless that is hidden or outside the site. */
export async function findFile(site: string, urlPath: string): Promise<string | undefined> {
  // Empty steps are let through: kubeconform makes one of a location that ends in a slash.
  const steps = (urlPath.endsWith("/") ? urlPath + BROWSER_PAGE : urlPath).split("/");
  if (steps.some(isHidden) || /[\\\0]/.test(urlPath)) return undefined;
  try {
    // Resolved anew each time, since the site may be a link that a deploy turns to a new folder.
    const [root, file] = await Promise.all([realpath(site), realpath(join(site, ...steps))]);
    const within = relative(root, file);
    if (isAbsolute(within) || within.split(sep).some(isHidden)) return undefined;
    return (await stat(file)).isFile() ? file : undefined;
  } catch (error) {
    if (NO_SUCH_FILE.includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}
