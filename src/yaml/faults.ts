import { Failure } from "../base/errors.js";
import type { Chunk, Position } from "./chunk.js";

export class YamlFailure extends Failure {
  constructor(
    origin: string,
    readonly position: Position,
    readonly reason: string,
    /** Nothing more of the file is read. */
    readonly endsFile = false,
  ) {
    super(`${origin}:${position.line}:${position.column}`, reason);
  }
}

export const UNRENDERED = "is a template that is not rendered; pipe it through helm template first";

export const faultAt = (chunk: Chunk, offset: number, reason: string, endsFile = false): YamlFailure =>
  new YamlFailure(chunk.origin, chunk.positionOf(offset), reason, endsFile);

/** A syntax error, in the words of its likeliest cause. */
export function syntaxFault(chunk: Chunk, offset: number, reason: string): YamlFailure {
  const text = chunk.text.slice(0, chunk.text.indexOf("\n", offset) + 1 || undefined);
  // A template's action rarely fails on its own line, so look for one above that YAML would not take as text.
  const action = /^[ \t]*(?:- +)?(?:[\w./-]+: +)?\{\{-? *[.$a-z/]/m.exec(text);
  if (action) return faultAt(chunk, action.index + action[0].indexOf("{{"), UNRENDERED);
  if (/^\s*<(!doctype|html)/i.test(text)) return faultAt(chunk, 0, "is an HTML page, not YAML");

  const pasted = /^```|^[ \t]*(?:- +)?(?:[\w./-]+:)?\u00a0/m.exec(text);
  if (!pasted) return faultAt(chunk, offset, `is not valid YAML: ${reason}`);
  const what = pasted[0] === "```" ? "a Markdown code fence" : "a no-break space";
  return faultAt(chunk, pasted.index, `is not valid YAML: this line has ${what}`);
}
