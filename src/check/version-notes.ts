import { groupOf, type KindName, kindKey } from "../api/kind-name.js";
import type { Catalog } from "./catalog.js";
import type { Problem, Verdict } from "./problem.js";
import { FLAG_REMEDIES } from "./remedies.js";

/** These come of the kind's CRD, and not of how the resource is applied or admitted. */
const OF_THE_CRD: Problem["code"][] = [
  "not-served",
  "no-schema",
  "unknown-field",
  "missing-field",
  "wrong-type",
  "bad-value",
  "bad-key",
  "repeated-item",
  "condition",
  "cel-rule",
];

/** Names the version of a project that a verdict rests on. `guess` is its newest, if nothing says which is deployed. */
export function withVersion(
  verdict: Verdict,
  name: KindName,
  catalogs: readonly Catalog[],
  guess: string | undefined,
  remedies = FLAG_REMEDIES,
): Verdict {
  if (verdict === "waived" || (verdict.length === 0 && !guess)) return verdict;
  const served = catalogs.find((each) => each.has(kindKey(name)))?.get(kindKey(name));
  const { collection } =
    served ?? catalogs.flatMap((each) => [...each.values()]).find((each) => groupOf(each) === groupOf(name)) ?? {};
  if (collection?.type !== "project") return verdict;
  const note =
    collection.name === guess ? `by ${guess}, the newest; ${remedies.otherVersion}` : `by ${collection.name}`;
  const problems = verdict.map((each) =>
    OF_THE_CRD.includes(each.code) ? { ...each, message: `${each.message} (${note})` } : each,
  );
  if (!guess || collection.name === guess) return problems;
  const message = `${guess} no longer serves it, so it is checked against ${collection.name}; ${remedies.deployedVersion}`;
  return [...problems, { path: ["apiVersion"], code: "guessed-version", message }];
}
