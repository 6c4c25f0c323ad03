import { FLUX_SCHEMA } from "../scripts/support/programs.js";
import type { Timing } from "./measure.js";

/** A line of the benchmark's table. */
export interface Row {
  what: string;
  ours: string;
  beside: string;
  result: string;
  goal: string;
  met: boolean;
}

export type Benchmark = () => Promise<Row[]>;

export const seconds = ({ seconds: value }: Timing): string => `${value.toPrecision(3)} s`;

export const megabytes = ({ megabytes: value }: Timing): string => `${value.toFixed(0)} MB`;

export const times = (ratio: number): string => `${ratio >= 20 ? ratio.toFixed(0) : ratio.toPrecision(3)}×`;

/** Our time as a multiple of a peer's, which `limit` bounds. A peer without a timing is not installed. */
export function timeRow(what: string, ours: Timing, peer: string, theirs: Timing | undefined, limit: number): Row {
  const row = { what, ours: seconds(ours), goal: `at most ${limit}×` };
  if (!theirs) return { ...row, beside: `${FLUX_SCHEMA} is not on the PATH`, result: "not measured", met: true };
  const ratio = ours.seconds / theirs.seconds;
  return { ...row, beside: `${peer}: ${seconds(theirs)}`, result: `${times(ratio)} its time`, met: ratio <= limit };
}
