/** Why a pattern has no translation. */
export class PatternError extends Error {}

export const invalid = (reason: string): PatternError => new PatternError(`is not valid RE2: ${reason}`);

const CONTROLS: Record<string, number> = { a: 7, f: 12, n: 10, r: 13, t: 9, v: 11 };

/** A position in a Go pattern. */
export class Scanner {
  position = 0;

  constructor(readonly source: string) {}

  get rest(): string {
    return this.source.slice(this.position);
  }

  /** Steps over `token`, which starts with ^, if it is next. */
  take(token: RegExp): RegExpExecArray | undefined {
    const match = token.exec(this.rest) ?? undefined;
    this.position += match?.[0].length ?? 0;
    return match;
  }

  /** The code of the next character, which may be an escape. */
  character(): number {
    const plain = this.take(/^[^\\]|^\\[^0-9A-Za-z\x80-\u{10ffff}]/u)?.[0];
    if (plain !== undefined) return plain.codePointAt(plain.startsWith("\\") ? 1 : 0) ?? 0;
    const [, control, octal, byte, braced] =
      this.take(/^\\(?:([afnrtv])|(0[0-7]{0,2}|[1-7][0-7]{1,2})|x([0-9A-Fa-f]{2})|x\{([0-9A-Fa-f]+)\})/) ?? [];
    const code = control ? CONTROLS[control] : Number.parseInt(octal ?? byte ?? braced ?? "", octal ? 8 : 16);
    if (code === undefined || !(code <= 0x10ffff))
      throw invalid(this.rest ? `it has no escape ${this.rest.slice(0, 2)}` : "it ends too early");
    return code;
  }
}
