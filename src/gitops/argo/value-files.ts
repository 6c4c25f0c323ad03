import { join, posix } from "node:path";
import { textAt, valueAt } from "../../base/path.js";
import { shownUrl } from "../../base/urls.js";
import { type Item, unrendered, unseen } from "../../inputs/manifest.js";
import { absenceItem, type Found } from "../origins.js";
import { pathFrom, type Traced } from "../repository.js";
import { fixedStart, pathGlob } from "./globs.js";
import { findIn, originOf, type SourceJob, withBuildEnvironment } from "./source.js";

/** `inChart` is a path within a chart that is downloaded. */
export type NamedFiles = { paths: string[] } | { inChart: string } | { problem: Item };

/**
 * What an entry of `valueFiles` or `fileParameters` names: from the chart's folder, from the top of its source with a
 * leading slash, or from the top of another source as `$name/…` (Argo CD's getResolvedValueFiles).
 */
export function namedFiles(entry: Traced, chart: Found | undefined, job: SourceJob): NamedFiles {
  const written = String(entry.value);
  const place = entry.locate([]);
  if (/^[a-z][\w+.-]*:\/\//i.test(written))
    return { problem: unseen(place, "unsupported", `its values in ${shownUrl(written)} are not read`) };
  const [, name, rest = ""] = /^\$([\w-]+)\/(.*)$/s.exec(written) ?? [];
  const other = job.siblings.find(({ value }) => name !== undefined && textAt(value, "ref") === name);
  if (name !== undefined && !other && !name.startsWith("ARGOCD_"))
    return { problem: unrendered(place, `no source has the ref ${name}`) };
  const path = withBuildEnvironment(other ? rest : written, job);
  if (other) return within(other, path, entry, job);
  if (!chart) return { inChart: path };
  const fromTop = path.startsWith("/") ? path.slice(1) : posix.join(pathFrom(chart.root, chart.path), path);
  return within(job.source, fromTop, entry, job);
}

function within(source: Traced, path: string, entry: Traced, job: SourceJob): NamedFiles {
  const { repository } = job.checkout;
  const isGlob = /[*?[]/.test(path);
  const found = findIn(source, isGlob ? fixedStart(path) : path, job.checkout);
  const isMatch = pathGlob(posix.normalize(path));
  const paths =
    typeof found === "string"
      ? []
      : (isGlob
          ? [...repository.walk(join(found.path))]
              .map((each) => each.path)
              .filter((each) => isMatch(pathFrom(found.root, each)))
          : [found.path]
        ).filter((each) => repository.hasFile(each));
  const absence = typeof found === "string" ? found : "missing";
  const isOptional = valueAt(job.source.value, ["helm", "ignoreMissingValueFiles"]) === true;
  const isHere =
    absence === "missing" || (absence === "elsewhere" && typeof findIn(source, ".", job.checkout) !== "string");
  if (paths.length > 0 || (isOptional && isHere)) return { paths };
  return { problem: absenceItem(absence, originOf(source), path, entry.locate([])) };
}
