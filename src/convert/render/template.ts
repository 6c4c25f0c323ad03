import { VARIANTS, type Variant } from "../../schema/types.js";

/** Types are inlined in a kind's file, and named by `$ref` in the two others: _definitions.json, and all.json. */
export type Layout = "inlined" | "shared" | "editor";

/** Which text to take from a template. */
export interface Form {
  variant: Variant;
  layout: Layout;
}

/**
 * JSON text in all forms at once, as a tree of encoded pieces. A type is encoded once for every kind, variant
 * and use, and a file's size is known before its bytes are gathered.
 */
export interface Template {
  parts: (Uint8Array | Template)[];
  /** The size of each form, by `formIndex`; 0 where a form leaves this template out. */
  sizes: number[];
}

/** One file's content. */
export interface Fragment {
  size: number;
  template: Template;
  form: Form;
}

export type Piece = string | Template;

const LAYOUTS: readonly Layout[] = ["inlined", "shared", "editor"];
const FORMS: readonly Form[] = LAYOUTS.flatMap((layout) => VARIANTS.map((variant) => ({ variant, layout })));

const formIndex = ({ variant, layout }: Form): number =>
  LAYOUTS.indexOf(layout) * VARIANTS.length + VARIANTS.indexOf(variant);

export function template(pieces: readonly Piece[]): Template {
  const result: Template = { parts: [], sizes: FORMS.map(() => 0) };
  let text = "";
  for (const piece of pieces) {
    if (typeof piece === "string") {
      text += piece;
      continue;
    }
    if (text) append(result, encode(text));
    text = "";
    append(result, piece);
  }
  if (text) append(result, encode(text));
  return result;
}

const encoder = new TextEncoder();
const ARENA_BYTES = 1 << 20;
let arena = new Uint8Array(0);

/** Pieces share large blocks of memory, since a block for each would cost more than the encoding. */
function encode(text: string): Uint8Array {
  const most = text.length * 3;
  if (arena.length < most) arena = new Uint8Array(Math.max(most, ARENA_BYTES));
  const { written } = encoder.encodeInto(text, arena);
  const bytes = arena.subarray(0, written);
  arena = arena.subarray(written);
  return bytes;
}

function append({ parts, sizes }: Template, part: Uint8Array | Template): void {
  parts.push(part);
  for (let form = 0; form < FORMS.length; form++) {
    (sizes[form] as number) += part instanceof Uint8Array ? part.length : (part.sizes[form] as number);
  }
}

/** Text that only some forms have. */
export function onlyIf(hasIt: (form: Form) => boolean, pieces: readonly Piece[]): Template {
  const result = template(pieces);
  for (const [index, form] of FORMS.entries()) if (!hasIt(form)) result.sizes[index] = 0;
  return result;
}

export function fragmentOf(source: Template, form: Form): Fragment {
  return { size: source.sizes[formIndex(form)] as number, template: source, form };
}

/** The file's bytes. `bytes` is the room for them, of just their size. */
export function gatherBytes(fragment: Fragment, bytes: Uint8Array = new Uint8Array(fragment.size)): Uint8Array {
  gather(fragment.template, formIndex(fragment.form), bytes, 0);
  return bytes;
}

function gather({ parts }: Template, form: number, bytes: Uint8Array, start: number): number {
  let offset = start;
  for (const part of parts) {
    if (part instanceof Uint8Array) {
      bytes.set(part, offset);
      offset += part.length;
    } else if (part.sizes[form] !== 0) {
      offset = gather(part, form, bytes, offset);
    }
  }
  return offset;
}
