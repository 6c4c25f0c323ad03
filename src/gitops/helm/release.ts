import type { FieldPath } from "../../base/path.js";
import type { Unseen } from "../../check/results.js";
import type { Place } from "../../inputs/manifest.js";
import type { RemoteChart } from "../../sources/charts/remote.js";
import type { Traced } from "../repository.js";

/** A chart as something installs it. */
export interface Release {
  /** A folder's absolute path, or what to download. */
  chart: string | RemoteChart;
  /** Where the chart is named. What is wrong within a downloaded one is reported here. */
  place?: Place | undefined;
  name?: string | undefined;
  namespace?: string | undefined;
  /** Over the chart's own; the last counts most. */
  values: Traced[];
  /** In place of the chart's values.yaml. */
  defaults?: Traced[] | undefined;
  /** Weaker even than those. */
  fallbacks?: Traced[] | undefined;
  /** Weaker than `values`. */
  chartValues?: ChartValuesFile[] | undefined;
  skipsCrds?: boolean | undefined;
  skipsSchema?: boolean | undefined;
  skipsTests?: boolean | undefined;
  skipsHooks?: boolean | undefined;
  /** Texts among the values that come from a Secret. */
  secrets?: readonly string[] | undefined;
  /** Paths into the values at which only the cluster knows what stands. */
  unknown?: readonly FieldPath[] | undefined;
  /** Says which values only the cluster has. A chart that fails without them is unseen, and not wrong. */
  lacks?: Pick<Unseen, "reason" | "message"> | undefined;
  /** Whether it is no matter that the chart asks for values which it is not given. */
  mayLackValues?: boolean | undefined;
}

/** A file of values that the chart itself holds. */
export interface ChartValuesFile {
  /** From the chart's folder. */
  path: string;
  place: Place;
  isOptional?: boolean | undefined;
  replacesDefaults?: boolean | undefined;
}
