// The mistakes, and the odd but valid spellings, that the harness tries at each place of a manifest.
import { isRecord } from "../../src/base/json.js";
import type { Schema } from "../../src/schema/types.js";
import { childSchema, fileResolver, type Path, type Resolver, smallValue, typesOf, valueAt } from "./values.js";

export interface Edit {
  class: string;
  path: Path;
  /** Undefined removes the field. */
  value: unknown;
}

type Choices = Record<string, unknown[]>;

const long = (length: number): string => "a".repeat(length);

const NAMES = [
  "My_App",
  "a.b",
  "1a",
  "-a",
  "a-",
  "a b",
  "a:b",
  "a/b",
  "example.com/Name",
  "*.example.com",
  "*",
  "..",
  long(53),
  long(64),
  long(254),
];
const TEXTS = [
  "/a",
  "a/../b",
  "10.0.0.1",
  "010.0.0.1",
  "::1",
  "10.0.0.0/8",
  "https://example.com",
  "@daily",
  "* * * * *",
  "a\n",
  "é",
];
const KEYS = ["Upper.Case/key", "example.com/A_b", "a b", "-a", "a/b/c", "", ".a", "..a", long(64)];

/** For strings with a grammar of their own, found by the grammar's title. */
const GRAMMARS: readonly [title: RegExp, choices: Choices][] = [
  [
    /quantity/,
    { quantity: ["1gb", "1K", "1 Gi", "-1", "-0", ".5", "5.", "1e3", " 1Gi ", "1Gi\u00a0", "Mi", 0, 2, 0.5, -1] },
  ],
  [
    /a time/,
    {
      time: [
        "2025-01-02",
        "2025-02-30T03:04:05Z",
        "2024-02-29T3:04:05,5+02:00",
        "2025-01-02t03:04:05z",
        "2025-01-02T03:04:05.123456Z",
      ],
    },
  ],
  [/base64/, { base64: ["YQ", "not base64", "Y\nQ=\r\n=", "-_-_", "YWI=", [97], [256]] }],
];

/** Every edit of `manifest`: at each value that it has, and at each field that its objects could have. */
export function editsOf(manifest: unknown, file: Schema, resolve = fileResolver(file)): Edit[] {
  const edits: Edit[] = [];

  function visit(value: unknown, use: Schema, path: Path): void {
    const schema = resolve(use);
    for (const [name, values] of Object.entries(path.length > 0 ? choicesFor(value, schema, resolve) : {})) {
      for (const replacement of values) edits.push({ class: name, path, value: replacement });
    }
    if (Array.isArray(value))
      for (const [index, item] of value.entries()) visit(item, schema.items ?? {}, [...path, index]);
    if (!isRecord(value)) return;
    edits.push({ class: "unknown field", path: [...path, "noSuchField"], value: "a" });
    for (const field of new Set([...Object.keys(value), ...Object.keys(schema.properties ?? {})])) {
      if (path.length === 0 && (field === "apiVersion" || field === "kind")) continue;
      if (field in value) edits.push({ class: "omitted", path: [...path, field], value: undefined });
      visit(valueAt(value, [field]), childSchema(schema, field) ?? {}, [...path, field]);
    }
  }

  visit(manifest, file, []);
  return edits;
}

function choicesFor(value: unknown, schema: Schema, resolve: Resolver): Choices {
  const types = typesOf(schema);
  const common: Choices = { null: [null], "wrong type": [types.includes("boolean") ? "true" : true] };
  const grammar = GRAMMARS.find(([title]) => title.test(schema.title ?? ""))?.[1];
  if (grammar) return { ...common, ...grammar, empty: [""] };
  if (types.includes("string") && types.includes("integer")) {
    return {
      ...common,
      empty: [""],
      "int-or-string": [0, 1, -1, 65536, "1", "0%", "25%", "150%", "2.5%", "http", "HTTP", "a--b", long(16)],
    };
  }
  switch (types[0]) {
    case "string":
      return {
        ...common,
        empty: [""],
        ...(schema.enum ? { enum: enumChoices(schema.enum) } : { name: NAMES, text: TEXTS }),
      };
    case "integer":
    case "number":
      return { ...common, number: [0, 1, 2, -1, 101, 600, 65536, 2 ** 31, 1.5] };
    case "boolean":
      return { ...common, flag: [true, false] };
    case "array":
      return {
        ...common,
        empty: [[]],
        ...listChoices((value as unknown[] | undefined) ?? [], smallValue(schema.items ?? {}, resolve)),
      };
    default:
      return { ...common, empty: [{}], ...objectChoices(value, schema, resolve) };
  }
}

function enumChoices(members: readonly unknown[]): unknown[] {
  const words = members.filter((member) => typeof member === "string" && member !== "") as string[];
  return [...words.slice(0, 8), "Bogus", words[0]?.toLowerCase() ?? "bogus"];
}

function listChoices(items: readonly unknown[], fresh: unknown): Choices {
  const first = items[0] ?? fresh;
  return {
    "null item": [[...items, null]],
    "repeated item": [[first, ...items.slice(1), first]],
    "added item": [[...items, fresh]],
  };
}

function objectChoices(value: unknown, schema: Schema, resolve: Resolver): Choices {
  const members = schema.additionalProperties;
  if (typeof members !== "object") return { "added object": value === undefined ? [smallValue(schema, resolve)] : [] };
  const withEntry = (key: string, member: unknown): unknown => ({ ...(value as object), [key]: member });
  const member = smallValue(members, resolve);
  return {
    "map key": KEYS.map((key) => withEntry(key, member)),
    "map value": [null, "Not a label!", -1].map((each) => withEntry("a", each)),
  };
}
