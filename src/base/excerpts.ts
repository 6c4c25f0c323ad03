const LONGEST = 100;
/** How much of what two long texts share is shown before the point where they part. */
const LEAD_IN = 20;

/** Two texts, cut so that a reader sees where they differ. */
export function excerpts(before: string, after: string): [string, string] {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const start = Math.max(before.length, after.length) > LONGEST ? Math.max(0, shared - LEAD_IN) : 0;
  const end = start + LONGEST;
  const excerpt = (text: string): string =>
    `${start > 0 ? "…" : ""}${text.slice(start, end)}${text.length > end ? "…" : ""}`;
  return [excerpt(before), excerpt(after)];
}
