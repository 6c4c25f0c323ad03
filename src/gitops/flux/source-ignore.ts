import { dirname, join } from "node:path";
import picomatch from "picomatch";
import { remembered, rememberedByText } from "../../base/sharing.js";
import { escapedGlob } from "../../inputs/globs.js";
import { linesOf } from "../../inputs/manifest.js";
import { isBelow } from "../../io/boundary.js";
import { pathFrom, type Repository } from "../repository.js";

/** What source-controller leaves out where a source has no pattern of its own, as far as it may be YAML (fluxcd/pkg, sourceignore). */
const DEFAULTS =
  `.github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml
  codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`.split(/\s+/);

interface Pattern {
  isNegated: boolean;
  matches(path: string): boolean;
}

/**
 * Returns a test for the paths that are not in a source's artifact, by its `.sourceignore` files and then its
 * `spec.ignore`. The last pattern that fits a path or a folder above it decides, so unlike git it lets a file back
 * in below a folder that is out.
 */
export function sourceIgnore(root: string, ignore: string | undefined, repository: Repository): PathTest {
  return testsOf(repository)(root)(ignore ?? "");
}

type PathTest = (path: string) => boolean;

/** Most Kustomizations share one source. */
const testsOf = remembered((repository: Repository) =>
  rememberedByText((root) => rememberedByText((ignore) => rememberedByText(newTest(root, ignore, repository)))),
);

function newTest(root: string, ignore: string, repository: Repository): PathTest {
  const patternsAt = rememberedByText((folder): Pattern[] => {
    const file = join(folder, ".sourceignore");
    const own = repository.hasFile(file) ? parse(linesOf(repository.text(file)), folder) : [];
    return folder === root ? own : [...patternsAt(dirname(folder)), ...own];
  });
  const defaults = parse(DEFAULTS, root);
  const ofSource = parse(linesOf(ignore), root);
  return (path) => {
    if (path === root || !isBelow(path, root)) return false;
    const patterns = [...defaults, ...patternsAt(dirname(path)), ...ofSource];
    return patterns.findLast((pattern) => pattern.matches(path))?.isNegated === false;
  };
}

function parse(lines: readonly string[], folder: string): Pattern[] {
  return lines.flatMap((line) => {
    const [, negation, body = "", slash] = /^(!?)([^#].*?)(\/?)$/.exec(line.trim()) ?? [];
    const glob = escapedGlob(body.includes("/") ? body.replace(/^\//, "") : `**/${body}`);
    if (body === "" || glob === "") return [];
    const options = { dot: true, nobrace: true, noextglob: true, nonegate: true };
    const isMatch = picomatch([...(slash ? [] : [glob]), `${glob}/**/*`], options);
    return { isNegated: negation === "!", matches: (path: string) => isMatch(pathFrom(folder, path)) };
  });
}
