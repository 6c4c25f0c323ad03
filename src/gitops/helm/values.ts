import { type FieldPath, isWithin, valueAt, valuesIn } from "../../base/path.js";
import type { Place } from "../../inputs/manifest.js";
import type { Traced } from "../repository.js";
import { type Chart, chartName } from "./chart.js";
import type { Release } from "./release.js";

/** A document of values. Paths are from the top of the release's values, also if it is a subchart's. */
export class ValuesLayer {
  constructor(
    private readonly document: Traced,
    private readonly keys: FieldPath,
    /** Whether the release gives it, and not a chart. */
    readonly isGiven: boolean,
    /** Whether it is in a file of the repository. */
    readonly isEditable: boolean,
  ) {}

  valueAt(path: FieldPath): unknown {
    return isWithin(path, this.keys) ? valueAt(this.document.value, path.slice(this.keys.length)) : undefined;
  }

  locate(path: FieldPath): Place {
    return this.document.locate(path.slice(this.keys.length));
  }

  entries(): Generator<[FieldPath, unknown]> {
    return valuesIn(this.document.value, this.keys);
  }
}

/** The strongest first. */
export function valuesLayers(chart: Chart, release: Release): ValuesLayer[] {
  const given = release.values.toReversed().map((document) => new ValuesLayer(document, [], true, true));
  return [...given, ...defaultLayers(chart, [], release.defaults !== undefined)];
}

function defaultLayers(chart: Chart, keys: FieldPath, isReplaced = false): ValuesLayer[] {
  const isEditable = isReplaced || chart.folder !== undefined;
  const below = chart.subcharts.flatMap((subchart) => {
    const name = chartName(subchart);
    // A subchart with several aliases is taken under its first: to list each would grow with the power of the depth.
    return defaultLayers(subchart, [...keys, chart.dependencies.find((each) => each.name === name)?.alias ?? name]);
  });
  return [
    ...chart.defaults.toReversed().map((document) => new ValuesLayer(document, keys, false, isEditable)),
    ...below,
  ];
}
