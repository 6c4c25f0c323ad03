import { groupBy } from "../../base/grouping.js";
import { textAt, valueAt, valuesIn } from "../../base/path.js";
import { scrambled } from "../../inputs/scrambling.js";
import { placesOf } from "../masking.js";
import type { Traced } from "../repository.js";
import type { Release } from "./release.js";

// A template may shorten or encode a secret, so that no mask fits it. A second rendering shows what came of one.

/** The same release with other secrets. Its schema is left out, since they need not fit it. */
export function withOtherSecrets(release: Release): Release {
  const { secrets = [] } = release;
  const values = release.values.map((each) => ({
    ...each,
    value: scrambled(each.value, placesOf(secrets, each.value)),
  }));
  return { ...release, values, skipsSchema: true };
}

/** The texts of `documents` in whose places `others` have something else. */
export function differingTexts(documents: readonly Traced[], others: readonly Traced[]): string[] {
  const source = ({ origin, value }: Traced): string => `${origin} ${textAt(value, "kind")}`;
  const counterparts = groupBy(others, source);
  return documents.flatMap((document) => {
    const other = counterparts.get(source(document))?.shift()?.value;
    return [...valuesIn(document.value)].flatMap(([path, each]) =>
      typeof each === "string" && each !== "" && (valueAt(other, path) ?? each) !== each ? each : [],
    );
  });
}
