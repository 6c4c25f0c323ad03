import { type CelFunc, type CelInput, type CelMap, CelScalar, celFunc, celMap, celMethod } from "@bufbuild/cel";

/** A mark in the text, since the library keeps no more than that of an error. */
export const SERVER_ERROR = "as on the server: ";

/** An error that the server's own evaluation ends in too, so that it rejects the resource. */
export function serverError(message: string): never {
  throw new Error(SERVER_ERROR + message);
}

/** Any other error leaves the rule unchecked. */
export function unsupported(what: string): never {
  throw new Error(`${what} is not supported`);
}

const { BOOL, DYN, INT, STRING }: typeof CelScalar = CelScalar;

/**
 * One of the types that Kubernetes adds to CEL. The library has no room for new types, so a value is a map that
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
    return this.contents.get(value as object) ?? unsupported(`this value in place of a ${this.name}`);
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

  /** `quantity(text)` and `isQuantity(text)`, for a parser that gives undefined for bad text. */
  constructors(testName: string, parse: (text: string) => Content | undefined): CelFunc[] {
    const make = (text: string): CelMap =>
      this.wrap(parse(text) ?? serverError(`${JSON.stringify(text)} is no valid ${this.name}`));
    return [
      celFunc(this.name, [STRING], DYN, make),
      celFunc(testName, [STRING], BOOL, (text) => parse(text) !== undefined),
    ];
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

export { BOOL, DYN, INT, STRING };
