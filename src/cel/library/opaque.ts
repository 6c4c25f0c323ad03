import {
  type CelFunc,
  type CelInput,
  type CelListType,
  type CelMap,
  CelScalar,
  celFunc,
  celMap,
  celMethod,
  listType,
} from "@bufbuild/cel";

/** An error that the server's own evaluation ends in too, so that it rejects the resource. */
export function serverError(message: string): never {
  throw new Error(message);
}

export const invalid = (text: string, what: string): never =>
  serverError(`${JSON.stringify(text)} is no valid ${what}`);

/** A mark in the text, since the package keeps no more than that of an error. */
export const UNCHECKED_MARK = "\0";

/** The server may have an answer here, so the rule is left unchecked. */
export function leaveUnchecked(reason: string): never {
  throw new Error(reason + UNCHECKED_MARK);
}

export const unsupported = (what: string): never => leaveUnchecked(`${what} is not supported`);

const { BOOL, DYN, INT, STRING }: typeof CelScalar = CelScalar;

/**
 * One of the types that Kubernetes adds to CEL. The package has no room for new types, so a value is a map that
 * holds just what equality needs, and its content is kept on the side.
 */
export class OpaqueType<Content> {
  private readonly contents = new WeakMap<object, Content>();

  constructor(
    private readonly name: string,
    private readonly identity: (content: Content) => CelInput,
  ) {}

  wrap(content: Content): CelMap {
    const value = celMap(new Map([[`@${this.name}`, this.identity(content)]]));
    this.contents.set(value, content);
    return value;
  }

  has(value: unknown): boolean {
    return this.contents.has(value as object);
  }

  unwrap(value: unknown): Content {
    return this.contents.get(value as object) ?? serverError(`a value is no ${this.name}`);
  }

  /** Its methods, by name. Each takes as many arguments as it declares. */
  methods(table: Record<string, (content: Content, argument: never) => CelInput>): CelFunc[] {
    return Object.entries(table).map(([name, call]) => {
      const unwrap = (value: unknown): Content => this.unwrap(value);
      const method = celMethod(name, DYN, call.length > 1 ? [DYN] : [], DYN, function (...[argument]: unknown[]) {
        return call(unwrap(this), argument as never);
      });
      // Types share names such as compareTo, so each overload gets an id of its own and answers for its type only.
      return Object.create(method, {
        id: { value: `${this.name}.${name}` },
        call: {
          value: (...args: Parameters<CelFunc["call"]>) => (this.has(args[1]) ? method.call(...args) : undefined),
        },
      });
    });
  }

  /** `quantity(text)`, for a parser that gives undefined for bad text. */
  maker(parse: (text: string) => Content | undefined): CelFunc {
    return celFunc(this.name, [STRING], DYN, (text) => this.wrap(parse(text) ?? invalid(text, this.name)));
  }

  /** `quantity(text)` and `isQuantity(text)`. */
  constructors(testName: string, parse: (text: string) => Content | undefined): CelFunc[] {
    return [this.maker(parse), celFunc(testName, [STRING], BOOL, (text) => parse(text) !== undefined)];
  }

  ordering(compare: (a: Content, b: Content) => number): CelFunc[] {
    const order = (content: Content, other: unknown): number => compare(content, this.unwrap(other));
    return this.methods({
      compareTo: (content, other) => BigInt(order(content, other)),
      isLessThan: (content, other) => order(content, other) < 0,
      isGreaterThan: (content, other) => order(content, other) > 0,
    });
  }
}

export const LIST: CelListType = listType(DYN);
export { BOOL, DYN, INT, STRING };
