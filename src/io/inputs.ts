import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { at, Failure } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";
import { compareText } from "../base/text.js";
import { isUrl, shownUrl } from "../base/urls.js";
import type { SourceDocument } from "../schema/types.js";
import type { Boundary } from "./boundary.js";
import { isPlantedLink, linkFailure } from "./links.js";
import { readLocalDocument } from "./local-file.js";

/** A file, a URL or standard input, not read yet. */
export interface Input {
  location: string;
  /** Whether it was met in a folder, rather than named by the user. */
  isInFolder: boolean;
  read(): Promise<SourceDocument>;
}

const STANDARD_INPUT = "<stdin>";

export const isLocal = (location: string): boolean => location !== "-" && !isUrl(location);

/** What a walk through a folder keeps to. */
export interface WalkLimits {
  /** Asked of each file and subfolder met in a folder. */
  isExcluded?(path: string): boolean;
  /** A link that leads out of it is an input that cannot be read. */
  boundary?: Boundary;
}

/** Each location is a file, a folder, a URL or "-". Folders give their YAML and JSON files, at any depth, by name. */
export function* listInputs(locations: readonly string[], limits: WalkLimits = {}): Generator<Input> {
  for (const location of new Set(locations)) {
    if (location === "-") yield { location, isInFolder: false, read: readStandardInput };
    else if (isUrl(location)) yield { location, isInFolder: false, read: () => readUrl(location) };
    else if (limits.boundary && isPlantedLink(location, limits.boundary)) yield refused(location);
    else if (at(location, () => statSync(location).isDirectory())) yield* filesBelow(location, limits, new Set());
    else yield { location, isInFolder: false, read: async () => readLocalDocument(location) };
  }
}

function refused(link: string): Input {
  return { location: link, isInFolder: true, read: () => Promise.reject(linkFailure(link)) };
}

export const isPassedOver = (name: string): boolean => name.startsWith(".") || name === "node_modules";
export const mayHoldManifests = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);

function* filesBelow(folder: string, limits: WalkLimits, visited: Set<string>): Generator<Input> {
  const real = at(folder, () => realpathSync(folder));
  if (visited.has(real)) return;
  visited.add(real);
  const entries = at(folder, () => readdirSync(folder, { withFileTypes: true }));
  // What `join` would put before each name.
  const prefix = join(folder, "_").slice(0, -1);
  for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
    if (isPassedOver(entry.name)) continue;
    const path = prefix + entry.name;
    if (limits.isExcluded?.(path)) continue;
    const target = entry.isSymbolicLink() ? targetOf(path) : entry;
    // A link to nothing, or to itself, is listed, so that reading it says what is wrong.
    const isDocument = mayHoldManifests(entry.name) && (target?.isFile() ?? true);
    if (!isDocument && !target?.isDirectory()) continue;
    if (entry.isSymbolicLink() && limits.boundary?.holds(path) === false) yield refused(path);
    else if (isDocument) yield { location: path, isInFolder: true, read: async () => readLocalDocument(path) };
    else yield* filesBelow(path, limits, visited);
  }
}

function targetOf(link: string): Stats | undefined {
  try {
    return statSync(link);
  } catch {
    return undefined;
  }
}

async function readUrl(url: string): Promise<SourceDocument> {
  const { download } = await import("./http.js");
  return { origin: shownUrl(url), bytes: (await download(url)).body };
}

async function readStandardInput(): Promise<SourceDocument> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > LIMITS.documentBytes)
      throw new Failure(STANDARD_INPUT, `is larger than the limit of ${megabytes(LIMITS.documentBytes)}`);
    chunks.push(chunk);
  }
  return { origin: STANDARD_INPUT, bytes: Buffer.concat(chunks) };
}

/** The locations as a message names them. A URL's password and query may be secret. */
export function shownInputs(locations: readonly string[]): string {
  return locations.map((location) => (location === "-" ? STANDARD_INPUT : shownUrl(location))).join(", ");
}
