// `${NAME}` and its relatives, as Flux reads them (fluxcd/pkg, envsubst). It has fewer forms than a shell.

export interface Use {
  name: string;
  /** Such as `:=` or `//`. Empty for a bare name. */
  operator: string;
  operands: Part[][];
}

export type Part = string | Use;

const NAME = /#?[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[=\-?+]|[=:]|(?:,,?|\^\^?)(?=\})|\/[/#%]?|##?|%%?|(?=\})/y;
const DEEPEST = 10;

/** "bad" is a form that Flux refuses. "open" is a reference that would run on into the rest of the resource. */
export function parseReferences(text: string): Part[] | "bad" | "open" {
  let position = 0;
  let fault: "bad" | "open" | undefined;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = position;
    const [taken] = pattern.exec(text) ?? [];
    position += taken?.length ?? 0;
    return taken;
  }

  function parts(ends: string, depth: number): Part[] {
    const found: Part[] = [];
    while (!fault && position < text.length && !ends.includes(text.charAt(position))) {
      if (depth === 0 && take(/\$\$/y)) found.push("$");
      else if (ends === "/" && take(/\\\//y)) found.push("/");
      else if (take(/\$\{/y)) found.push(use(depth + 1));
      else found.push(take(depth === 0 ? /.[^$]*/sy : /./sy) ?? "");
    }
    return found;
  }

  function use(depth: number): Use {
    const name = take(NAME) ?? "";
    const operator = name.startsWith("#") ? take(/(?=\})/y) : take(OPERATOR);
    if (name === "" || operator === undefined) fault = "bad";
    else if (depth > DEEPEST) fault = "open";
    const separator = operator === ":" ? ":}" : operator?.startsWith("/") ? "/" : "}";
    const operands = [parts(separator, depth)];
    if (take(/[:/]/y)) operands.push(parts("}", depth));
    if (!take(/\}/y)) fault ??= "open";
    return name.startsWith("#")
      ? { name: name.slice(1), operator: "length", operands }
      : { name, operator: operator ?? "", operands };
  }

  const all = parts("", 0);
  return fault ?? all;
}

/** Flux takes `:+` and `:?` for defaults too. */
export const hasDefault = ({ operator }: Use): boolean => /^(=|:[=\-?+])$/.test(operator);

export function usesIn(parts: readonly Part[]): Use[] {
  return parts.flatMap((part) => (typeof part === "string" ? [] : [part, ...part.operands.flatMap(usesIn)]));
}

/** `lookUp` gives undefined for what is not known, and then so does this. `quote` is for the text around the variables. */
export function expand(
  parts: readonly Part[],
  lookUp: (use: Use) => string | undefined,
  quote: (text: string) => string = String,
): string | undefined {
  const texts = parts.map((part) => {
    if (typeof part === "string") return quote(part);
    const value = lookUp(part);
    if (value === undefined || (value !== "" && hasDefault(part))) return value;
    const operands = part.operands.map((operand) => expand(operand, lookUp, quote));
    if (operands.includes(undefined)) return undefined;
    const [first = "", second] = operands;
    return hasDefault(part) ? first : FUNCTIONS[part.operator]?.(value, first, second);
  });
  return texts.includes(undefined) ? undefined : texts.join("");
}

const FUNCTIONS: Record<string, (value: string, first: string, second?: string) => string | undefined> = {
  "": (value) => value,
  length: (value) => String(Buffer.byteLength(value)),
  ",": (value) => value.charAt(0).toLowerCase() + value.slice(1),
  ",,": (value) => value.toLowerCase(),
  "^": (value) => value.charAt(0).toUpperCase() + value.slice(1),
  "^^": (value) => value.toUpperCase(),
  ":": (value, start, length) => substring(value, Number(start), Number(length ?? value.length)),
  "/": (value, old, by = "") => value.replace(old, () => by),
  "//": (value, old, by = "") => value.replaceAll(old, () => by),
  "/#": (value, old, by = "") => (value.startsWith(old) ? by + value.slice(old.length) : value),
  "/%": (value, old, by = "") => (value.endsWith(old) ? value.slice(0, value.length - old.length) + by : value),
  "#": (value, glob) => trimmed(value, glob, ".*?", (pattern) => `^${pattern}(.*)$`),
  "##": (value, glob) => trimmed(value, glob, ".*", (pattern) => `^${pattern}(.*)$`),
  "%": (value, glob) => trimmed(value, glob, ".*", (pattern) => `^(.*)${pattern}$`),
  "%%": (value, glob) => trimmed(value, glob, ".*", (pattern) => `^(.*?)${pattern}$`),
};

function substring(value: string, start: number, length: number): string | undefined {
  return Number.isInteger(start) && length >= 0 ? value.slice(start).slice(0, length) : undefined;
}

/** Not known for a glob with a class or several stars, which could take long to match. */
function trimmed(value: string, glob: string, star: string, around: (pattern: string) => string): string | undefined {
  if (/[[\\]|\*.*\*/.test(glob)) return undefined;
  const pattern = glob.replace(/[^\w\s]/g, (sign) => (sign === "*" ? star : sign === "?" ? "." : `\\${sign}`));
  return new RegExp(around(pattern), "s").exec(value)?.[1] ?? value;
}
