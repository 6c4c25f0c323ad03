import { parseApiVersion } from "../api/kind-name.js";
import { valueAt } from "../base/path.js";
import type { YamlDocument } from "../yaml/documents.js";
import type { Finding, RelatedPlace, ResourceResult } from "./results.js";

/** The server makes a new name for each resource that has only a generateName. */
export const hasName = ({ value }: YamlDocument): boolean => Boolean(valueAt(value, ["metadata", "name"]));

/** Finds resources with one identity among some that are applied together, where the later replaces the earlier. */
export class DuplicateResources {
  private readonly seen = new Map<string, RelatedPlace>();

  /** Notes a resource that `hasName`. Returns its result, with a warning added if an earlier one has the same identity. */
  check(result: ResourceResult): ResourceResult {
    const { file, line, column, apiVersion, kind, name, namespace } = result;
    if (!apiVersion || !kind) return result;
    const identity = `${parseApiVersion(apiVersion).group}\0${kind}\0${namespace ?? ""}\0${name}`;
    const first = this.seen.get(identity);
    if (!first) {
      this.seen.set(identity, { file, line, column, path: "" });
      return result;
    }
    const message = `is also defined at ${first.file}:${first.line}; the one applied last replaces the other`;
    const resource = { apiVersion, kind, name, namespace };
    const place = { file, line, column, path: "" };
    const warning: Finding = { ...place, ...resource, code: "duplicate-resource", message, related: [first] };
    return { ...result, warnings: [warning, ...result.warnings] };
  }
}
