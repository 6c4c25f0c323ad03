import { isRecord } from "../../base/json.js";
import { listAt, textAt } from "../../base/path.js";
import { knownFields } from "../../io/confined.js";

// What a chart says of itself, and the only form in which Helm gets to read that.

export const CHART_FILE = "Chart.yaml";
/** A chart of apiVersion v1 lists its dependencies here. */
export const REQUIREMENTS_FILE = "requirements.yaml";

const FIELDS = `apiVersion name version appVersion kubeVersion type description keywords home sources maintainers icon
  deprecated annotations condition tags`.split(/\s+/);
/** Without `repository`: a dependency is under charts/ by the time that Helm runs. */
const DEPENDENCY_FIELDS = ["name", "version", "alias", "condition", "tags", "enabled", "import-values"];

export interface Dependency {
  name: string;
  /** Under which the parent's values address it. */
  alias: string;
  /** One version, or a range. */
  version: string | undefined;
  repository: string;
  /** The path of a `file://` repository. */
  localPath: string | undefined;
  /** Its position in the list. */
  index: number;
  /** As Helm is to get it. */
  entry: Record<string, unknown>;
}

/** `list` is a chart's description, its requirements or its lock. */
export function listedDependencies(list: unknown): Dependency[] {
  return listAt(fieldsOf(list, ["dependencies"]), "dependencies").map((written, index) => {
    const entry = fieldsOf(written, DEPENDENCY_FIELDS);
    const name = textAt(entry, "name") ?? "";
    const repository = textAt(fieldsOf(written, ["repository"]), "repository") ?? "";
    const version = entry.version ? String(entry.version) : undefined;
    const localPath = /^file:\/\/(.+)/.exec(repository)?.[1];
    return { name, alias: textAt(entry, "alias") || name, version, repository, localPath, index, entry };
  });
}

export function describedChart(description: unknown, dependencies: readonly Dependency[]): Record<string, unknown> {
  return { ...fieldsOf(description, FIELDS), dependencies: dependencies.map(({ entry }) => entry) };
}

const fieldsOf = (value: unknown, names: readonly string[]): Record<string, unknown> =>
  isRecord(value) ? knownFields(value, names) : {};
