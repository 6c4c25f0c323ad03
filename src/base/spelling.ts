import { distance } from "fastest-levenshtein";

/** The candidate that `word` is most likely a slip for, if any is near enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const slip = plain(word);
  let best: string | undefined;
  let least = Math.min(3, Math.floor((slip.length + 1) / 3)) + 1;
  for (const candidate of candidates) {
    const edits = editsBetween(slip, plain(candidate));
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

/** `image_pull_policy` and `ImagePullPolicy` are both `imagePullPolicy`. */
const plain = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, "");

/** Two swapped letters are one slip of the hand, though two edits. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join("") === [...b].sort().join("") ? 1 : edits;
}
