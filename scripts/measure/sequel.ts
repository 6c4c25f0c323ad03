// Proves the rules that no dry run of their witness shows.
import type { Check } from "../../src/facts/check.js";
import { type Caller, discover, judge, judgeRealCreate, type Manifest, type Resource } from "../agreement/judge.js";

/** Whether the server refuses what follows from a witness that passed its dry run. */
export async function refusesSequel(
  server: Caller,
  sequel: NonNullable<Check["sequel"]>,
  witness: { resource: Resource; manifest: unknown },
): Promise<boolean> {
  if (sequel === "real create")
    return (await judgeRealCreate(server, witness.resource, witness.manifest)).verdict === "reject";
  const { apiVersion, kind } = sequel as Manifest;
  const [resource] = (await discover(server, [apiVersion])).filter((each) => each.kind === kind);
  return resource !== undefined && (await judge(server, resource, sequel)).verdict === "reject";
}
