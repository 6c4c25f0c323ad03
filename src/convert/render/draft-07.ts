import { stringifyJson } from "../../base/json.js";
import { toRefStep } from "../../base/path.js";
import { rememberedByText } from "../../base/sharing.js";
import { USUAL_PATTERNS } from "../../facts/grammars.js";
import { fileSpelling, hiddenReference, withOctalDigits, withUsualPattern } from "../../schema/file-spelling.js";
import type { Definitions, RenderedSchema, Schema } from "../../schema/types.js";
import { resolve, rewriteSchema, SUBSCHEMA_KEYWORDS, without } from "../../schema/walk.js";
import { editorSpelling } from "./editor-spelling.js";
import { withSentences } from "./sentences.js";
import { type Form, fragmentOf, onlyIf, type Piece, template } from "./template.js";

/** The only spelling of a draft that every consumer accepts. */
export const DRAFT_07 = "http://json-schema.org/draft-07/schema#";

export function pointerTo(definition: string): string {
  return `#/definitions/${toRefStep(definition)}`;
}

/** How a reference is written: inlined in every form, only in the inlined ones, or in none, to break a cycle. */
export type Inlining = "always" | "where inlined" | "never";

const isInlined = ({ layout }: Form): boolean => layout === "inlined";
const isShared = (form: Form): boolean => !isInlined(form);
const isForEditors = ({ layout }: Form): boolean => layout === "editor";
const isForValidators = (form: Form): boolean => !isForEditors(form);
const isStrict = ({ variant }: Form): boolean => variant === "strict";

/** A kind's file keeps its cycles where flux-schema does not look. The files that share types keep the usual name. */
const DEFINITIONS_KEY = [onlyIf(isInlined, [',"$defs":']), onlyIf(isShared, [',"definitions":'])];

type Reference = (pointer: string) => Schema;
const plainReference: Reference = (pointer) => ({ $ref: pointer });

const CLOSED = onlyIf(isStrict, [',"additionalProperties":false']);

/** What stands under these is only tried on a value, so its failing is no mistake to put into words. */
const TRIALS = new Set(["if", "not", "contains", "anyOf", "oneOf"]);

/** Writes the model's schemas as minified draft-07. This is the only code that knows the consumers' quirks. */
export class Draft07Writer {
  /** By the object that holds them: the uses of a type differ in a few keywords, and share its properties. */
  private readonly writtenMembers = new Map<object, Piece>();

  /** Descriptions are most of the text, and each is written for several forms. */
  private readonly quoted = rememberedByText(stringifyJson, Number.POSITIVE_INFINITY);

  /** Writes what stands under one of `TRIALS`. */
  private readonly trialWriter: Draft07Writer;

  constructor(
    private readonly definitions: Definitions,
    private readonly inlining: (definition: string) => Inlining,
    private readonly writesTrials = false,
  ) {
    this.trialWriter = writesTrials ? this : new Draft07Writer(definitions, inlining, true);
  }

  /** The value of `definitions`. Each admits null, and a use that must not says so itself. */
  definitionsOf(names: Iterable<string>): Piece {
    const members = [...names].map((name) => [name, { ...this.definitions.get(name), nullable: true }]);
    return this.members(Object.fromEntries(members));
  }

  /** A whole schema file. */
  file(root: Schema, definitions?: Piece): Piece[] {
    const out: Piece[] = [];
    this.keywords(root, `{"$schema":"${DRAFT_07}"`, out);
    if (definitions) out.push(...DEFINITIONS_KEY, definitions);
    out.push("}");
    return out;
  }

  private write(schema: Schema, out: Piece[]): void {
    const { $ref } = schema;
    // A pointer comes from the top of all.json, and is final.
    if ($ref === undefined || !this.definitions.has($ref)) {
      this.keywords(schema, "{", out);
      out.push("}");
      return;
    }
    const inlining = this.inlining($ref);
    if (inlining === "always") {
      this.write(this.merged(schema, $ref), out);
      return;
    }
    const inlined: Piece[] = [];
    const shared: Piece[] = [];
    this.write(
      inlining === "never" ? this.pointing(schema, $ref, hiddenReference) : this.merged(schema, $ref),
      inlined,
    );
    this.write(this.pointing(schema, $ref, plainReference), shared);
    out.push(onlyIf(isInlined, inlined), onlyIf(isShared, shared));
  }

  private merged(use: Schema, name: string): Schema {
    const definition = this.definitions.get(name) as Schema;
    return Object.assign({}, definition, use, { $ref: definition.$ref, nullable: use.nullable || definition.nullable });
  }

  /** Validators disagree on keywords beside `$ref`, so only annotations stand there. */
  private pointing({ $ref: _name, ...own }: Schema, name: string, reference: Reference): Schema {
    const target = resolve({ $ref: name }, this.definitions);
    const type = own.nullable || target.nullable ? undefined : target.type;
    const annotates = (keyword: string): boolean =>
      keyword === "description" || keyword === "nullable" || keyword.startsWith("x-");
    if (!type && Object.keys(own).every(annotates)) return { ...own, ...reference(pointerTo(name)) };
    return { type, ...own, allOf: [reference(pointerTo(name)), ...(own.allOf ?? [])] };
  }

  /** Writes all of an object but its closing brace. */
  private keywords(model: Schema, opening: string, out: Piece[]): void {
    if (this.writesTrials) {
      this.spelt(fileSpelling(model), opening, out);
      return;
    }
    const schema = withUsualPattern(withOctalDigits(withSentences(model)), USUAL_PATTERNS.get(model.pattern));
    const [forValidators, forEditors] = [fileSpelling(schema), editorSpelling(schema, model)];
    if (forValidators === forEditors) {
      this.spelt(forValidators, opening, out);
      return;
    }
    const [common, editors]: [Piece[], Piece[]] = [[], []];
    this.spelt(forValidators, opening, common);
    this.spelt(forEditors, opening, editors);
    out.push(onlyIf(isForValidators, common), onlyIf(isForEditors, editors));
  }

  private spelt(schema: Schema, opening: string, out: Piece[]): void {
    let text = opening;
    let separator = opening === "{" ? "" : ",";
    for (const keyword in schema) {
      const value = plainValue(schema, keyword);
      if (value === undefined) continue;
      text += `${separator}${keyword.startsWith("x-") ? JSON.stringify(keyword) : `"${keyword}"`}:`;
      separator = ",";
      const shape = SUBSCHEMA_KEYWORDS.get(keyword);
      if (!shape) {
        text += keyword === "description" ? this.quoted(value as string) : stringifyJson(value);
        continue;
      }
      out.push(text);
      text = "";
      const writer = TRIALS.has(keyword) ? this.trialWriter : this;
      if (shape === "one") writer.write(value as Schema, out);
      else out.push(writer.members(value as object));
    }
    out.push(text);
    this.additionalProperties(schema, separator, out);
  }

  /** One spelling for each meaning: closed is false, a map has a schema, and open has no such keyword. */
  private additionalProperties({ additionalProperties: others }: Schema, separator: string, out: Piece[]): void {
    if (others === false) out.push(separator ? CLOSED : onlyIf(isStrict, ['"additionalProperties":false']));
    if (typeof others !== "object") return;
    const value: Piece[] = [];
    this.write(others, value);
    const values = template(value);
    const saysSomething = (form: Form): boolean => fragmentOf(values, form).size > "{}".length;
    out.push(onlyIf(saysSomething, [`${separator}"additionalProperties":`, values]));
  }

  private members(members: object): Piece {
    let written = this.writtenMembers.get(members);
    if (!written) {
      const isList = Array.isArray(members);
      const out: Piece[] = [isList ? "[" : "{"];
      for (const key of Object.keys(members)) {
        out.push((out.length > 1 ? "," : "") + (isList ? "" : `${JSON.stringify(key)}:`));
        this.write((members as Record<string, Schema>)[key] as Schema, out);
      }
      out.push(isList ? "]" : "}");
      const isText = out.every((piece) => typeof piece === "string");
      written = isText && out.length < SHORT ? out.join("") : template(out);
      this.writtenMembers.set(members, written);
    }
    return written;
  }
}

/** A few pieces of plain text are copied into their parent, which keeps the tree shallow. */
const SHORT = 12;

/** A schema that has no `$ref`, as the matcher reads it. */
export function plainSchema(root: Schema): RenderedSchema {
  const withNull = (schema: Schema): Schema => ({
    ...without(schema, "nullable"),
    type: plainValue(schema, "type") as Schema["type"],
    enum: plainValue(schema, "enum") as Schema["enum"],
  });
  return rewriteSchema(root, withNull) as RenderedSchema;
}

/** A keyword's value in draft-07, or undefined to leave it out. kubeconform does not compile a list with a repeat. */
function plainValue(schema: Schema, keyword: string): unknown {
  const { type, nullable, required, enum: members } = schema;
  switch (keyword) {
    case "nullable":
    case "additionalProperties":
      return undefined;
    case "type":
      if (!nullable || type === undefined || type.includes("null")) return type;
      return typeof type === "string" ? [type, "null"] : [...type, "null"];
    case "required":
      return required?.length ? [...new Set(required)] : undefined;
    case "enum":
      if (!members?.length) return undefined;
      return [
        ...new Map([...members, ...(nullable ? [null] : [])].map((member) => [stringifyJson(member), member])).values(),
      ];
    default:
      return schema[keyword as keyof Schema];
  }
}
