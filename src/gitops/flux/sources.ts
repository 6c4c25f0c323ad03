import { dirname, posix, resolve } from "node:path";
import { type FieldPath, listAt, textAt, valueAt } from "../../base/path.js";
import type { Checkout } from "../controller.js";
import type { Absence, Found, Source } from "../origins.js";
import { namespaceOf, type Traced } from "../repository.js";
import type { Reference } from "../written.js";

/** Finds a resource by its name. */
export type Finder = (reference: Reference) => Traced | undefined;

/** Among the files, for when nothing has been deployed yet. */
export function findInFiles({ origin }: Traced, { written }: Checkout): Finder {
  return (reference) => written.nearest(reference, { cluster: "", top: dirname(resolve(origin)) });
}

export function referenceAt({ value }: Traced, path: FieldPath): Reference {
  const [kind = "", name = "", namespace = namespaceOf(value)] = ["kind", "name", "namespace"].map((field) =>
    textAt(value, ...path, field),
  );
  return { kind, name, namespace };
}

export interface Located {
  found: Found | Absence;
  source: Source;
  /** The source's `spec.ignore`. */
  ignore?: string | undefined;
}

/** Where the checkout has `path` of a source. `file` is the one that names it. */
export function locate(reference: Reference, path: string, file: string, find: Finder, checkout: Checkout): Located {
  const [copied] = copiedFrom(reference, path, checkout)
    .map((copy) => locateIn(copy.reference, copy.path, file, find, checkout))
    .sort((a, b) => Number(typeof a.found === "string") - Number(typeof b.found === "string"));
  if (!copied) return locateIn(reference, path, file, find, checkout);
  // The artifact may join several folders, and leave files out.
  return { ...copied, found: typeof copied.found === "string" ? copied.found : { ...copied.found, isSure: false } };
}

function locateIn(reference: Reference, path: string, file: string, find: Finder, { origins }: Checkout): Located {
  const spec = valueAt(find(reference)?.value, ["spec"]);
  const isGit = reference.kind === "GitRepository";
  const revision = ["commit", "name", "semver", "tag", "branch"]
    .map((field) => textAt(spec, "ref", field))
    .find(Boolean);
  const source = {
    name: reference.name,
    url: textAt(spec, "url"),
    revision: isGit ? revision : undefined,
    isArtifact: !isGit || listAt(spec, "include").length > 0,
  };
  return { found: origins.find(source, path, file), source, ignore: textAt(spec, "ignore") };
}

/** Where an ArtifactGenerator takes that path of its artifact from. */
function copiedFrom(
  artifact: Reference,
  path: string,
  { written }: Checkout,
): { reference: Reference; path: string }[] {
  if (artifact.kind !== "ExternalArtifact") return [];
  const folderIn = (pattern = ""): string => posix.join(".", pattern.replace(/^@[^/]*|\*.*$/g, ""), "/");
  return written.ofKind("ArtifactGenerator").flatMap((generator) =>
    listAt(generator.value, "spec", "artifacts")
      .filter((each) => textAt(each, "name") === artifact.name)
      .flatMap((each) => listAt(each, "copy"))
      .flatMap((copy) => {
        const from = textAt(copy, "from") ?? "";
        const rest = posix.relative(folderIn(textAt(copy, "to")), posix.join(".", path));
        const sources = listAt(generator.value, "spec", "sources");
        const index = sources.findIndex((source) => from.startsWith(`@${textAt(source, "alias")}/`));
        if (rest.startsWith("..") || index < 0) return [];
        // As with `cp`, a folder that is named without a glob may be copied with its name.
        const folders = from.includes("*") ? [folderIn(from)] : [folderIn(from), posix.dirname(folderIn(from))];
        const reference = referenceAt(generator, ["spec", "sources", index]);
        return folders.map((folder) => ({ reference, path: posix.join(folder, rest) }));
      }),
  );
}
