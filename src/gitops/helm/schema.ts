import { Failure } from "../../base/errors.js";
import { isRecord, parseExactJson, stringifyJson } from "../../base/json.js";
import { toRefStep } from "../../base/path.js";
import { isUrl, shownUrl } from "../../base/urls.js";

// Helm reads whatever a values.schema.json refers to, from the network or the disk. So it gets one whose every
// reference is a pointer into the same file, and which has no $id that could make a pointer mean anything else.

export interface BundledSchema {
  text: string;
  /** The documents that are not in it, and whose part of the values may hold anything. */
  gaps: Gap[];
}

export interface Gap {
  type: "outside" | "not-downloaded" | "failed";
  /** The address, or why it failed. */
  message: string;
}

type Fetch = (url: string) => Promise<Uint8Array>;

/** The address under which Helm compiles a schema. */
const OWN_URL = "file:///values.schema.json";
const BUNDLED = "x-bundled";
const MOST_DOCUMENTS = 200;
const REFERENCES = ["$ref", "$dynamicRef", "$recursiveRef"];
const ANCHORS = ["$anchor", "$dynamicAnchor"];
/** Helm has these built in. */
const DIALECT = /^https?:\/\/json-schema\.org\/(draft-0[467]\/|draft\/(2019-09|2020-12)\/)?schema#?$/;

/** With no `fetch`, nothing is downloaded. */
export async function bundleSchema(origin: string, bytes: Uint8Array, fetch?: Fetch): Promise<BundledSchema> {
  const root = parseExactJson({ origin, bytes });
  if (!isRecord(root)) return { text: stringifyJson(root), gaps: [] };
  const dialect = DIALECT.test(String(root.$schema)) ? root.$schema : undefined;
  const index = new SchemaIndex();
  index.add(root, OWN_URL, "");

  const bundled: Record<string, unknown> = {};
  const gaps = new Map<string, Gap | undefined>();
  async function include(url: string): Promise<Gap | undefined> {
    // Helm lets anything pass for a URN.
    if (url.startsWith("urn:") || DIALECT.test(url)) return undefined;
    if (!isUrl(url)) return { type: "outside", message: shownUrl(url).replace("file:///", "/") };
    if (!fetch) return { type: "not-downloaded", message: shownUrl(url) };
    try {
      const name = `d${gaps.size}`;
      if (gaps.size >= MOST_DOCUMENTS)
        throw new Failure(shownUrl(url), `is past the limit of ${MOST_DOCUMENTS} schemas`);
      bundled[name] = parseExactJson({ origin: shownUrl(url), bytes: await fetch(url) });
      index.add(bundled[name], url, `/${BUNDLED}/${name}`);
      return undefined;
    } catch (error) {
      if (error instanceof Failure) return { type: "failed", message: error.message };
      throw error;
    }
  }
  // The list grows with each document.
  for (const { holder, target } of index.references) {
    const [url = "", fragment = ""] = target.split("#");
    if (!index.pointers.has(url) && !gaps.has(url)) gaps.set(url, await include(url));
    const start = index.pointers.get(url);
    const pointer = /^(\/|$)/.test(fragment) ? `${start}${fragment}` : (index.pointers.get(target) ?? fragment);
    if (start !== undefined) holder.$ref = `#${pointer}`;
  }
  const text = stringifyJson({ ...root, $schema: dialect, [BUNDLED]: bundled });
  return { text, gaps: [...gaps.values()].flatMap((gap) => gap ?? []) };
}

/** Takes the addresses and references out of the schemas that it is shown, and keeps them. */
class SchemaIndex {
  /** Where each document and anchor is, by its address. */
  readonly pointers = new Map<string, string>();
  readonly references: { holder: Record<string, unknown>; target: string }[] = [];

  add(document: unknown, url: string, pointer: string): void {
    this.pointers.set(url, pointer);
    this.walk(document, url, pointer);
  }

  /** Every object is taken for a schema, since a pointer can make it one. */
  private walk(node: unknown, outer: string, pointer: string): void {
    if (typeof node !== "object" || node === null) return;
    const base = isRecord(node) ? this.strip(node, outer, pointer) : outer;
    for (const [key, member] of Object.entries(node)) {
      const isPlainValue = (key === "const" || key === "enum") && !stringifyJson(member).includes('"$');
      const step = toRefStep(Buffer.from(key).toString());
      if (!isPlainValue) this.walk(member, base, `${pointer}/${step}`);
    }
  }

  /** Returns the address that references within `schema` start from. */
  private strip(schema: Record<string, unknown>, outer: string, pointer: string): string {
    function take(keywords: string[]): string[] {
      const present = keywords.filter((keyword) => typeof schema[keyword] === "string");
      const texts = present.map((keyword) => schema[keyword] as string);
      for (const keyword of present) delete schema[keyword];
      return texts;
    }
    const [id = outer] = take(["$id", "id"]).map((each) => resolved(each, outer));
    const base = id.replace(/#.*/s, "");
    for (const name of [base, id, ...take(ANCHORS).map((anchor) => `${base}#${anchor}`)])
      if (!this.pointers.has(name)) this.pointers.set(name, pointer);
    const [reference] = take(REFERENCES);
    if (reference !== undefined) this.references.push({ holder: schema, target: resolved(reference, base) });
    take(["$schema"]);
    return base;
  }
}

const resolved = (address: string, base: string): string =>
  URL.canParse(address, base) ? new URL(address, base).href : address;
