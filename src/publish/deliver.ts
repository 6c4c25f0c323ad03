import { PlanRunner } from "./apply.js";
import { checkBudget } from "./budget.js";
import { type Holdings, readHoldings } from "./holdings.js";
import { withLease } from "./lease.js";
import type { Offer } from "./offer.js";
import { makePlan, type PlanSettings } from "./plan.js";
import { type PublishReport, reportOf } from "./report.js";
import type { Store } from "./stores/store.js";
import { type Target, withStore } from "./target.js";

export interface Delivery extends PlanSettings {
  dryRun: boolean;
  /** The bytes that a folder may hold. */
  budget: number;
}

/** Brings a target up to date with an offer from a verified site. */
export async function deliver(target: Target, offer: Offer, delivery: Delivery): Promise<PublishReport> {
  if (target.type === "archive")
    return (await import("./stores/archive.js")).publishArchive(target.path, offer, delivery.dryRun);
  return withStore(target, (store) => update(store, target, offer, delivery));
}

async function update(store: Store, target: Target, offer: Offer, delivery: Delivery): Promise<PublishReport> {
  const prepare = async (holdings: Holdings) => {
    const plan = await makePlan(store, holdings, offer, delivery);
    const size = target.type === "folder" ? checkBudget(target.path, plan, delivery.budget) : undefined;
    return { plan, report: { ...reportOf(plan), size } };
  };
  // Planned before the lock is taken, so that a publish with nothing to do writes nothing at all.
  const seen = await readHoldings(store);
  const first = await prepare(seen);
  const isIdle = first.plan.changes.length + first.plan.topFiles.length + seen.debris.length === 0;
  if (delivery.dryRun || isIdle) return first.report;

  return withLease(store, delivery.log, async (checkLease) => {
    const holdings = await readHoldings(store);
    const { plan, report } = holdings.version === seen.version ? first : await prepare(holdings);
    return { ...report, ...(await new PlanRunner(store, holdings, offer, checkLease, delivery.log).apply(plan)) };
  });
}
