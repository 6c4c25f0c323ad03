import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import { BROWSER_CHECKER } from "../../indexes/browser-files.js";
import { parseRootIndex, ROOT_INDEX } from "../../indexes/indexes.js";
import { SEARCH_INDEX } from "../../indexes/search-index.js";
import { writeBrowserAlone } from "../../site/browser-files.js";
import { Clone } from "../branch/clone.js";
import { type Commit, importStream } from "../branch/commit.js";
import { commitMessage } from "../branch/message.js";
import { findRemote, rawUrl } from "../branch/remote.js";
import { Snapshot } from "../branch/snapshot.js";
import { BRANCH_BUDGET, type BranchBudget, stepsOf } from "../branch/steps.js";
import { type Destination, type Publication, type Survey, surveyFiles } from "../destination.js";
import { makePlan } from "../plan.js";
import { joinReports, type PublishReport, reportOf } from "../report.js";
import { readTargetState } from "../target-state.js";
import type { BranchTarget } from "./store.js";

/** How often one step is planned while other publishes keep coming first. */
const MOST_PLANS = 10;

export async function openBranch(target: BranchTarget, budget = BRANCH_BUDGET): Promise<Destination> {
  const remote = await findRemote(target.remote, target.folder);
  const url = target.url ?? rawUrl(remote, target.branch);
  return new Branch(await Clone.open(remote, target.branch), { ...target, url }, budget);
}

/** A branch of a git repository. It needs no lock: the remote refuses a commit that was planned on an older one. */
class Branch implements Destination {
  private known: Snapshot | undefined;
  private hasBrowser = false;

  constructor(
    private readonly clone: Clone,
    private readonly target: BranchTarget,
    private readonly budget: BranchBudget,
  ) {}

  async survey(repair: boolean): Promise<Survey> {
    return surveyFiles(this.known ?? (await this.newest()), repair);
  }

  async publish(publication: Publication): Promise<PublishReport> {
    const { repair, dryRun, log } = publication;
    const steps = await stepsOf(publication, await surveyFiles(await this.newest(), repair), this.budget);
    const reports: PublishReport[] = [];
    for (const step of steps) {
      reports.push(await this.publishStep(step));
      if (steps.length > 1) log.progress(`[${reports.length}/${steps.length}] pushed to ${this.target.branch}`);
    }
    if (!dryRun && !this.hasBrowser) this.writeBrowser(log);
    return { ...joinReports(reports), commit: dryRun ? undefined : this.known?.commit, url: this.target.url };
  }

  close(): void {
    this.clone.close();
  }

  private writeBrowser(log: Log): void {
    const { url, browser } = this.target;
    if (browser === undefined) return;
    if (url === undefined)
      log.warn(`${browser}: gets no browser, since the branch's URL is not known; give it as servedAt`);
    else writeBrowserAlone(browser, url);
    this.hasBrowser = true;
  }

  private async publishStep(step: Publication): Promise<PublishReport> {
    for (let plans = 1; ; plans++) {
      const parent = this.known as Snapshot;
      const state = await readTargetState(parent, step.repair);
      const plan = await makePlan(parent, state, step);
      const report = reportOf(plan);
      if (step.dryRun || plan.changes.length + plan.topFiles.length === 0) return report;

      const [committer, message] = [await this.clone.committer(), commitMessage(report.changes)];
      const commit = await this.commit({ parent, state, plan, selection: step.selection, committer, message });
      if (commit === undefined || (await this.push(commit, parent))) return report;
      if (plans === MOST_PLANS)
        throw new Failure(parent.locate(""), "keeps moving under other publishes; publish again");
      step.log.progress(`${parent.locate("")} has moved meanwhile; planning again`);
      await sleep(Math.random() * 100 * plans);
      await this.newest();
    }
  }

  /** Undefined if it would change nothing, as after a repair that finds no fault. */
  private async commit(commit: Commit): Promise<string | undefined> {
    const { clone } = this;
    const id = await clone.import(importStream(commit));
    const parent = commit.parent.commit;
    const isSame = parent && (await clone.resolve(`${id}^{tree}`)) === (await clone.resolve(`${parent}^{tree}`));
    return isSame ? undefined : id;
  }

  /** False if another publish came first. */
  private async push(commit: string, parent: Snapshot): Promise<boolean> {
    try {
      await this.clone.push(commit);
    } catch (error) {
      const tip = await this.clone.remoteTip().catch(() => parent.commit);
      if (tip === parent.commit) throw error;
      // Otherwise only the answer was lost.
      if (tip !== commit) return false;
    }
    this.known = new Snapshot(this.clone, commit);
    return true;
  }

  /** The branch as the remote has it now. */
  private async newest(): Promise<Snapshot> {
    const tip = await this.clone.remoteTip();
    if (this.known && this.known.commit === tip) return this.known;
    const snapshot = new Snapshot(this.clone, tip && (await this.clone.fetchTip()));
    if (!(await holdsSite(snapshot)))
      throw new Failure(snapshot.locate(""), "holds something other than a site of kubeschemas; choose a new branch");
    this.known = snapshot;
    return snapshot;
  }
}

/** A site that has lost its root index still has the browser's files. */
async function holdsSite(snapshot: Snapshot): Promise<boolean> {
  if (await snapshot.isEmpty()) return true;
  if ((await snapshot.hasContent(BROWSER_CHECKER)) && (await snapshot.hasContent(SEARCH_INDEX))) return true;
  const bytes = await snapshot.read(ROOT_INDEX);
  try {
    return bytes !== undefined && parseRootIndex(bytes, ROOT_INDEX) !== undefined;
  } catch {
    return false;
  }
}
