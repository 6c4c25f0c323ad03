import { join, posix } from "node:path";
import { isRecord } from "../../base/json.js";
import { listAt, textAt, valueAt } from "../../base/path.js";
import { type Item, unrendered } from "../../inputs/manifest.js";
import type { Checkout } from "../controller.js";
import { normalized } from "../go-templates.js";
import { absenceItem } from "../origins.js";
import { partsAt, pathFrom, type Repository, syntaxResults, type Traced } from "../repository.js";
import { fixedStart, looseGlob, pathGlob } from "./globs.js";
import type { Dialect, Row } from "./parameters.js";
import { findIn, originOf } from "./source.js";

/** As applicationset/generators/git.go. */
export function gitRows(generator: Traced, dialect: Dialect, checkout: Checkout): (Row | Item)[] {
  const { repository } = checkout;
  const isOfFolders = listAt(generator.value, "directories").length > 0;
  const entries = partsAt(generator, [isOfFolders ? "directories" : "files"]);
  const starts = entries.map(({ value }) => findIn(generator, fixedStart(textAt(value, "path") ?? ""), checkout));
  const found = starts.find((each) => typeof each !== "string") ?? findIn(generator, ".", checkout);
  if (typeof found === "string")
    return [absenceItem(found, originOf(generator), "what it generates from", generator.locate(["repoURL"]))];
  const isExclusion = ({ value }: Traced): boolean => valueAt(value, ["exclude"]) === true;
  const matches = (entry: Traced): string[] =>
    matching(textAt(entry.value, "path") ?? "", isOfFolders, found.root, repository);
  const excluded = new Set(entries.filter(isExclusion).flatMap(matches));
  const taken = new Map(
    entries.filter((each) => !isExclusion(each)).flatMap((entry) => matches(entry).map((path) => [path, entry])),
  );
  return [...taken]
    .filter(([path]) => !excluded.has(path))
    .flatMap(([path, entry]) => {
      const contents = isOfFolders ? [{ ...entry, value: {} }] : fileContents(join(found.root, path), repository);
      const own = pathParameters(path, isOfFolders, textAt(generator.value, "pathParamPrefix"), dialect.isGo);
      return contents.map((content) => {
        if ("type" in content) return content;
        const row = dialect.row(content);
        const locate: Row["locate"] = (within) =>
          Object.hasOwn(own, String(within[0])) ? entry.locate(["path"]) : row.locate(within);
        return { ...row, value: { ...(row.value as object), ...own }, locate };
      });
    });
}

/** Folders are matched by Go's path.Match, and files by `git ls-files`. Git knows no empty folder. */
function matching(glob: string, isOfFolders: boolean, root: string, repository: Repository): string[] {
  const pattern = posix.normalize(glob);
  const isMatch = isOfFolders ? pathGlob(pattern.replace(/\*+/g, "*")) : looseGlob(pattern);
  const isWithinReach = (folder: string): boolean =>
    pathFrom(root, folder).split("/").length < pattern.split("/").length;
  const isListed = (path: string): boolean =>
    isOfFolders
      ? !/(^|\/)\./.test(pathFrom(root, path)) && [...repository.walk(path)].some(({ isFolder }) => !isFolder)
      : repository.hasFile(path);
  return [...repository.walk(join(root, fixedStart(pattern)), isOfFolders ? isWithinReach : undefined)]
    .filter(({ path, isFolder }) => isFolder === isOfFolders && isMatch(pathFrom(root, path)) && isListed(path))
    .map(({ path }) => pathFrom(root, path));
}

/** A list gives a row for each item, and an empty file gives one. */
function fileContents(path: string, repository: Repository): (Traced | Item)[] {
  const file = repository.read(path);
  const [document] = file.documents;
  const start = repository.startOf(path);
  if (file.faults.length > 0) return syntaxResults(file);
  if (!document) return [{ origin: file.name, value: {}, locate: () => start, duplicateKeys: [] }];
  const contents = Array.isArray(document.value) ? partsAt(document, []) : [document];
  return contents.every(({ value }) => isRecord(value))
    ? contents
    : [unrendered(start, "a git generator takes a map, or a list of maps")];
}

function pathParameters(
  matched: string,
  isFolder: boolean,
  prefix: string | undefined,
  isGo: boolean,
): Record<string, unknown> {
  const path = isFolder ? matched : posix.dirname(matched);
  const [basename, filename] = [posix.basename(path), posix.basename(matched)];
  const names = {
    basename,
    basenameNormalized: normalized(basename),
    ...(!isFolder && { filename, filenameNormalized: normalized(filename) }),
  };
  const segments = path.split("/");
  if (isGo) {
    const nested = { path: { path, segments, ...names } };
    return prefix ? { [prefix]: nested } : nested;
  }
  const start = prefix ? `${prefix}.path` : "path";
  return Object.fromEntries([
    [start, path],
    ...segments.map((segment, index) => [`${start}[${index}]`, segment]),
    ...Object.entries(names).map(([name, text]) => [`${start}.${name}`, text]),
  ]);
}
