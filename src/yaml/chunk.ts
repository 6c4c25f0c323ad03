/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

function lineStartsIn(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return starts;
}

/** One document's text, and where in its file that starts. */
export class Chunk {
  /** The offsets at which its lines start. Most documents are never asked for more than where they begin and end. */
  private lineStarts: number[] | undefined;

  constructor(
    readonly origin: string,
    readonly text: string,
    private readonly start: Position,
    readonly isJson = false,
  ) {}

  /** For one of many questions. */
  positionOf(offset: number): Position {
    this.lineStarts ??= lineStartsIn(this.text);
    const { lineStarts } = this;
    let [low, high] = [0, lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return this.position(low, offset - (lineStarts[low] as number));
  }

  /** The same for a single question, which leaves nothing in memory. */
  countTo(offset: number): Position {
    let [lines, lineStart] = [0, 0];
    for (let end = this.text.indexOf("\n"); end >= 0 && end < offset; end = this.text.indexOf("\n", lineStart)) {
      lines++;
      lineStart = end + 1;
    }
    return this.position(lines, offset - lineStart);
  }

  private position(lines: number, characters: number): Position {
    return { line: this.start.line + lines, column: (lines === 0 ? this.start.column : 1) + characters };
  }
}
