/** A pattern or a text is past one of our limits, which says nothing of what the server makes of it. */
export class PatternLimit extends Error {}

const TOKEN = /\\[pPx]\{[^}]*\}|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\{(\d+)(?:,(\d*))?\}|./gs;

/** How many characters and classes a pattern has once its counts are written out: 6 for `(ab){3}`. */
export function patternSize(pattern: string): number {
  const outer: number[] = [];
  let size = 0;
  let last = 0;
  for (const [token, least, most] of pattern.matchAll(TOKEN)) {
    if (token === "(") {
      outer.push(size);
      size = 0;
      last = 0;
    } else if (token === ")") {
      last = size;
      size += outer.pop() ?? 0;
    } else if (least !== undefined) {
      // Go refuses a count above 1,000.
      size += last * (Math.min(Number(most || least), 1000) - 1);
    } else {
      last = 1;
      size++;
    }
  }
  return size;
}
