import { fromRefStep, valueAt } from "../base/path.js";
import { type Evaluator, KEYWORDS, type Pattern, type Prepared, type Test } from "./keywords.js";
import type { JsonType, RenderedSchema } from "./types.js";
import { typeOf } from "./values.js";

export type PatternCompiler = (pattern: string) => Pattern;

export const nativePatterns: PatternCompiler = (pattern) => new RegExp(pattern, "u");

/** For patterns that a user wrote. Most runs have none, and need not load RE2. */
export async function linearPatterns(): Promise<PatternCompiler> {
  const { goPatterns } = await import("./go-patterns.js");
  return goPatterns;
}

/** A schema's tests for values of one type, made when the first such value comes. */
class PreparedSchema implements Prepared {
  private type: JsonType | undefined;
  private tests: Test[] = [];
  private keywords: string[] = [];
  /** The same schema for the next type. Most schemas only ever meet one. */
  private next: PreparedSchema | undefined;

  constructor(
    private readonly schema: RenderedSchema,
    private readonly matcher: Evaluator,
  ) {}

  accepts(value: unknown): boolean {
    const { tests } = this.for(typeOf(value));
    for (let position = 0; position < tests.length; position++) {
      if (!(tests[position] as Test)(value)) return false;
    }
    return true;
  }

  failedKeywords(value: unknown): string[] {
    const { tests, keywords } = this.for(typeOf(value));
    return keywords.filter((_, position) => !tests[position]?.(value));
  }

  private for(type: JsonType): PreparedSchema {
    if (this.type === undefined) this.makeTests(type);
    if (this.type === type) return this;
    this.next ??= new PreparedSchema(this.schema, this.matcher);
    return this.next.for(type);
  }

  private makeTests(type: JsonType): void {
    const { schema, matcher } = this;
    for (const [name, keyword] of KEYWORDS[type]) {
      const argument = schema[name as keyof RenderedSchema];
      const test = argument === undefined ? undefined : keyword(argument, schema, matcher, type);
      if (!test) continue;
      this.tests.push(test);
      this.keywords.push(name);
    }
    this.type = type;
  }
}

const ANYTHING: Prepared = { accepts: () => true };
const NOTHING: Prepared = { accepts: () => false };

/**
 * Decides whether values match the schemas of one file. It prepares only the parts that a value reaches: to
 * compile a whole inlined Deployment takes longer than to check thousands of them.
 */
export class Matcher {
  private readonly prepared = new WeakMap<RenderedSchema, PreparedSchema>();
  private readonly patterns = new Map<string, Pattern>();

  constructor(
    readonly root: RenderedSchema,
    private readonly compilePattern: PatternCompiler = nativePatterns,
  ) {}

  accepts(schema: RenderedSchema | boolean, value: unknown): boolean {
    return this.prepare(schema).accepts(value);
  }

  failedKeywords(schema: RenderedSchema, value: unknown): string[] {
    return this.preparedSchema(schema).failedKeywords(value);
  }

  prepare(schema: RenderedSchema | boolean): Prepared {
    if (typeof schema === "boolean") return schema ? ANYTHING : NOTHING;
    return this.preparedSchema(schema);
  }

  pattern(source: string): Pattern {
    const pattern = this.patterns.get(source) ?? this.compilePattern(source);
    this.patterns.set(source, pattern);
    return pattern;
  }

  /** The schema that a `$ref` points at. */
  target(pointer: string): RenderedSchema {
    const schema = valueAt(this.root, pointer.split("/").slice(1).map(fromRefStep));
    if (!pointer.startsWith("#") || schema === undefined) throw new Error(`$ref ${pointer} points at nothing`);
    return schema as RenderedSchema;
  }

  private preparedSchema(schema: RenderedSchema): PreparedSchema {
    const known = this.prepared.get(schema);
    if (known) return known;
    const prepared = new PreparedSchema(schema, this);
    this.prepared.set(schema, prepared);
    return prepared;
  }
}
