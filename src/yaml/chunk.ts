/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** One document's text, and where in its file that starts. */
export class Chunk {
  /** The offsets at which lines start, as far as anyone has asked. */
  private readonly lineStarts = [0];
  private hasAllLines = false;

  constructor(
    readonly origin: string,
    readonly text: string,
    private readonly start: Position,
    readonly isJson = false,
  ) {}

  positionOf(offset: number): Position {
    const { lineStarts, start } = this;
    this.findLinesUpTo(offset);
    let [low, high] = [0, lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    const firstColumn = low === 0 ? start.column : 1;
    return { line: start.line + low, column: firstColumn + offset - (lineStarts[low] as number) };
  }

  private findLinesUpTo(offset: number): void {
    let last = this.lineStarts.at(-1) as number;
    while (!this.hasAllLines && last <= offset) {
      last = this.text.indexOf("\n", last) + 1;
      if (last === 0) this.hasAllLines = true;
      else this.lineStarts.push(last);
    }
  }
}
