import type { Route } from "./route.js";
import type { Page, View } from "./view.js";

/** A page as it was left. It keeps its own elements, and so all that was open, typed or selected in them. */
export interface Visit {
  view: View | undefined;
  page: Page;
  scroll: number;
  /** What in the page last had the keyboard. */
  focus?: HTMLElement;
  /** What the address should say, if it was written in another form. */
  mended?: Route | undefined;
  /** A file could not be read, so the next visit tries again. */
  hasFailed?: boolean;
}

const KEPT_VISITS = 20;
const visits = new Map<string, Visit>();

/** What the current entry of the history showed, if Back or Forward has led to it. */
export const earlierVisit = (): Visit | undefined => visits.get(history.state);

export function keepVisit(visit: Visit): void {
  const key = String(Math.random());
  history.replaceState(key, "");
  visits.set(key, visit);
  for (const oldest of [...visits.keys()].slice(0, -KEPT_VISITS)) visits.delete(oldest);
}
