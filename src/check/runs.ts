import { minorOf } from "../api/versions.js";
import { series } from "../base/text.js";

/** The unbroken runs of `steps` that are among `holding`. */
function runsAmong(holding: readonly string[], steps: readonly string[]): string[][] {
  const runs: string[][] = [];
  for (const [position, step] of steps.entries()) {
    if (!holding.includes(step)) continue;
    const goesOn = position > 0 && holding.includes(steps[position - 1] as string);
    if (goesOn) runs.at(-1)?.push(step);
    else runs.push([step]);
  }
  return runs;
}

/** Whether something holds at every step of a span from the first at which it does. */
export function holdsToTheEnd(holding: readonly string[], steps: readonly string[]): boolean {
  const [run, ...others] = runsAmong(holding, steps);
  return run !== undefined && others.length === 0 && run.at(-1) === steps.at(-1);
}

/** Where in a span something holds: "in 1.24", "from 1.25", "up to 1.24", "in 1.24 to 1.26 and 1.30". Empty for all. */
export function describeRuns(holding: readonly string[], steps: readonly string[]): string {
  const runs = runsAmong(holding, steps);
  const [only = []] = runs;
  if (only.length === 0 || only.length === steps.length) return "";
  const [first, last] = [only[0] as string, only.at(-1) as string];
  if (holdsToTheEnd(holding, steps)) return `from ${minorOf(first)}`;
  if (runs.length === 1 && first === steps[0] && only.length > 1) return `up to ${minorOf(last)}`;
  const ranges = runs.map((run) => [...new Set([run[0], run.at(-1)] as string[])].map(minorOf).join(" to "));
  return `in ${series(ranges, "and")}`;
}
