import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { at, Failure } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";
import { compareText } from "../base/text.js";
import { isUrl, shownUrl } from "../base/urls.js";
import type { SourceDocument } from "../schema/types.js";
import { readLocalDocument } from "./local-file.js";

/** A file, a URL or standard input, not read yet. */
export interface Input {
  /** Whether it was met in a folder, rather than named by the user. */
  isInFolder: boolean;
  read(): Promise<SourceDocument>;
}

const STANDARD_INPUT = "<stdin>";

type Exclusion = (path: string) => boolean;

/**
 * Each location is a file, a folder, a URL or "-". Folders give their YAML and JSON files, at any depth, by name.
 * `isExcluded` is asked of each file and subfolder met in a folder.
 */
export function* listInputs(locations: readonly string[], isExcluded: Exclusion = () => false): Generator<Input> {
  for (const location of new Set(locations)) {
    if (location === "-") yield { isInFolder: false, read: readStandardInput };
    else if (isUrl(location)) yield { isInFolder: false, read: () => readUrl(location) };
    else if (at(location, () => statSync(location).isDirectory())) yield* filesBelow(location, isExcluded, new Set());
    else yield { isInFolder: false, read: async () => readLocalDocument(location) };
  }
}

function* filesBelow(folder: string, isExcluded: Exclusion, visited: Set<string>): Generator<Input> {
  const real = at(folder, () => realpathSync(folder));
  if (visited.has(real)) return;
  visited.add(real);
  const entries = at(folder, () => readdirSync(folder, { withFileTypes: true }));
  for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const path = join(folder, entry.name);
    if (isExcluded(path)) continue;
    const target = entry.isSymbolicLink() ? targetOf(path) : entry;
    if (target?.isDirectory()) yield* filesBelow(path, isExcluded, visited);
    // A link to nothing, or to itself, is listed, so that reading it says what is wrong.
    else if (/\.(ya?ml|json)$/i.test(entry.name) && (target?.isFile() ?? true))
      yield { isInFolder: true, read: async () => readLocalDocument(path) };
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
