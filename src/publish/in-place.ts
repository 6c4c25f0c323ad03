import { PlanRunner } from "./apply.js";
import { type Destination, type Publication, surveyFiles } from "./destination.js";
import { withLease } from "./lease.js";
import { makePlan, type Plan } from "./plan.js";
import { type PublishReport, reportOf } from "./report.js";
import type { Store } from "./stores/store.js";
import { readTargetState, type TargetState } from "./target-state.js";

/** Refuses a plan that the store has no room for. Gives the size that the store will have, where that is known. */
type CheckBudget = (plan: Plan) => number | undefined;

/** A bucket or a folder, which is changed file by file under a lease. */
export function changedInPlace(store: Store, checkBudget: CheckBudget = () => undefined): Destination {
  return {
    survey: (repair) => surveyFiles(store, repair),
    publish: (publication) => update(store, publication, checkBudget),
    close: () => store.close(),
  };
}

async function update(store: Store, publication: Publication, checkBudget: CheckBudget): Promise<PublishReport> {
  const { selection, repair, log } = publication;
  const prepare = async (state: TargetState) => {
    const plan = await makePlan(store, state, publication);
    return { plan, report: { ...reportOf(plan), size: checkBudget(plan) } };
  };
  // Planned before the lock is taken, so that a publish with nothing to do writes nothing at all.
  const seen = await readTargetState(store, repair);
  const first = await prepare(seen);
  const isIdle = first.plan.changes.length + first.plan.topFiles.length + seen.temporaryFiles.length === 0;
  if (publication.dryRun || isIdle) return first.report;

  return withLease(store, log, async (checkLease) => {
    const state = await readTargetState(store, repair, seen);
    const { plan, report } = state.version === seen.version ? first : await prepare(state);
    return { ...report, ...(await new PlanRunner(store, state, selection, checkLease, log).apply(plan)) };
  });
}
