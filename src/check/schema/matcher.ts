import type { RenderedSchema } from "../../model/types.js";
import { valueAt } from "../problem.js";
import { KEYWORDS, type Test } from "./keywords.js";

export type PatternCompiler = (pattern: string) => { test(text: string): boolean };

export const nativePatterns: PatternCompiler = (pattern) => new RegExp(pattern, "u");

/** For patterns that a user wrote: RE2 takes linear time where JavaScript's own engine can backtrack for years. */
export async function linearPatterns(): Promise<PatternCompiler> {
  const { RE2JS } = await import("re2js");
  return (pattern) => {
    const compiled = RE2JS.compile(pattern);
    return { test: (text) => compiled.matcher(text).find() };
  };
}

const KEYWORD_NAMES = Object.keys(KEYWORDS);

/**
 * Decides whether values match the schemas of one file. It prepares only the parts that a value reaches: to
 * compile a whole inlined Deployment takes longer than to check thousands of them.
 */
export class Matcher {
  private readonly tests = new WeakMap<RenderedSchema, { keyword: string; test: Test }[]>();
  private readonly patterns = new Map<string, ReturnType<PatternCompiler>>();

  constructor(
    readonly root: RenderedSchema,
    private readonly compilePattern: PatternCompiler = nativePatterns,
  ) {}

  accepts(schema: RenderedSchema | boolean, value: unknown): boolean {
    if (typeof schema === "boolean") return schema;
    for (const { test } of this.testsOf(schema)) if (!test(value)) return false;
    return true;
  }

  failedKeywords(schema: RenderedSchema, value: unknown): string[] {
    return this.testsOf(schema).flatMap(({ keyword, test }) => (test(value) ? [] : [keyword]));
  }

  matches(pattern: string, text: string): boolean {
    let compiled = this.patterns.get(pattern);
    if (!compiled) {
      compiled = this.compilePattern(pattern);
      this.patterns.set(pattern, compiled);
    }
    return compiled.test(text);
  }

  /** The schema that a `$ref` points at. */
  target(pointer: string): RenderedSchema {
    const unescaped = (step: string): string => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
    const schema = valueAt(this.root, pointer.split("/").slice(1).map(unescaped));
    if (!pointer.startsWith("#") || schema === undefined) throw new Error(`$ref ${pointer} points at nothing`);
    return schema as RenderedSchema;
  }

  private testsOf(schema: RenderedSchema): { keyword: string; test: Test }[] {
    let tests = this.tests.get(schema);
    if (!tests) {
      tests = KEYWORD_NAMES.filter((keyword) => keyword in schema).map((keyword) => ({
        keyword,
        test: KEYWORDS[keyword]?.(schema[keyword as keyof RenderedSchema], schema, this) as Test,
      }));
      this.tests.set(schema, tests);
    }
    return tests;
  }
}
