import type { FieldPath } from "../base/path.js";

/** Where each key and item of a document is written. Flat lists, in the order of the text, take little memory. */
export class Locations {
  private readonly steps: (string | number)[] = [];
  private readonly offsets: number[] = [];
  /** For each entry, the position of the first that is not within it. */
  private readonly ends: number[] = [];
  private readonly open: number[] = [];
  /** The members of wide entries. Without this, to locate each item of a long List would take quadratic time. */
  private readonly known = new Map<number, Map<string, number>>();

  enter(step: string | number, offset: number): void {
    this.open.push(this.steps.length);
    this.steps.push(step);
    this.offsets.push(offset);
    this.ends.push(0);
  }

  leave(): void {
    this.ends[this.open.pop() as number] = this.steps.length;
  }

  /** Follows `path` as far as the text spells it out. Undefined if it does not spell the first step. */
  offsetOf(path: FieldPath): number | undefined {
    let entry = ROOT;
    for (const step of path) {
      const member = this.membersOf(entry).get(String(step));
      if (member === undefined) break;
      entry = member;
    }
    return this.offsets[entry];
  }

  /** Of a repeated key, the last counts. */
  private membersOf(entry: number): Map<string, number> {
    const known = this.known.get(entry);
    if (known) return known;
    const members = new Map<string, number>();
    const end = this.ends[entry] ?? this.steps.length;
    for (let member = entry + 1; member < end; member = this.ends[member] as number) {
      members.set(String(this.steps[member]), member);
    }
    if (members.size > WIDE) this.known.set(entry, members);
    return members;
  }
}

const ROOT = -1;
const WIDE = 16;
