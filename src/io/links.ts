import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { at, Failure } from "../base/errors.js";
import { type Boundary, OUTSIDE } from "./boundary.js";

// A pull request can put a link wherever a trusted command line or a default has named a path.

export const linkFailure = (link: string): Failure => new Failure(link, `is a link that ${OUTSIDE}`);

/** Whether the way to `path` enters the boundary and leaves it again. A link that starts outside is the user's own. */
export function isPlantedLink(path: string, boundary: Boundary): boolean {
  const hasEntered = (folder: string): boolean =>
    boundary.holds(folder) || (folder !== dirname(folder) && hasEntered(dirname(folder)));
  return !boundary.holds(path) && hasEntered(dirname(resolve(path)));
}

export function refusePlantedLink(path: string, boundary: Boundary): void {
  if (isPlantedLink(path, boundary)) throw linkFailure(path);
}

/** For a folder that is read or written as a whole. */
export function refuseLinksOut(folder: string, boundary: Boundary): void {
  for (const entry of at(folder, () => readdirSync(folder, { withFileTypes: true }))) {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink() && !boundary.holds(path)) throw linkFailure(path);
    if (entry.isDirectory()) refuseLinksOut(path, boundary);
  }
}
