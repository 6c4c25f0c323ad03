import { type CelFunc, celFunc, celList } from "@bufbuild/cel";
import { LABEL_KEYS } from "../../facts/areas/object-meta.table.js";
import { formatGrammar } from "../../facts/crd/formats.js";
import { parseRequestUri } from "../../facts/crd/go-url.js";
import { DNS_LABEL, DNS_LABEL_PREFIX, DNS_SUBDOMAIN, DNS_SUBDOMAIN_PREFIX, LABEL_VALUE } from "../../facts/grammars.js";
import { Matcher } from "../../schema/matcher.js";
import type { RenderedSchema, Schema } from "../../schema/types.js";
import { DYN, OpaqueType, STRING } from "./opaque.js";
import { OPTIONAL } from "./optional.js";

interface Format {
  title: string;
  accepts(text: string): boolean;
}

function formatOf(schema: Schema = {}): Format {
  const matcher = new Matcher(schema as RenderedSchema);
  return { title: schema.title ?? "", accepts: (text) => matcher.accepts(matcher.root, text) };
}

/** A prefix of two characters may be anything and "-", since the server puts "a" in place of both. */
const startingWithLetter = (label: Schema): Format =>
  formatOf({ title: `${label.title}, starting with a letter`, pattern: "^([a-z]|.-$)", allOf: [label] });

const FORMATS: ReadonlyMap<string, Format> = new Map(
  Object.entries({
    dns1123Label: formatOf(DNS_LABEL),
    dns1123LabelPrefix: formatOf(DNS_LABEL_PREFIX),
    dns1123Subdomain: formatOf(DNS_SUBDOMAIN),
    dns1123SubdomainPrefix: formatOf(DNS_SUBDOMAIN_PREFIX),
    dns1035Label: startingWithLetter(DNS_LABEL),
    dns1035LabelPrefix: startingWithLetter(DNS_LABEL_PREFIX),
    qualifiedName: formatOf(LABEL_KEYS),
    labelValue: formatOf(LABEL_VALUE),
    uri: { title: "an absolute URI or path", accepts: (text: string) => parseRequestUri(text) !== undefined },
    uuid: formatOf(formatGrammar("uuid")),
    byte: formatOf(formatGrammar("byte")),
    date: formatOf(formatGrammar("date")),
    datetime: formatOf(formatGrammar("datetime")),
  }),
);

const FORMAT = new OpaqueType<Format>("format", ({ title }) => title);

export const formatFunctions: CelFunc[] = [
  ...[...FORMATS].map(([name, format]) => celFunc(`format.${name}`, [], DYN, () => FORMAT.wrap(format))),
  celFunc("format.named", [STRING], DYN, (name) => {
    const format = FORMATS.get(name);
    return OPTIONAL.wrap(format ? [FORMAT.wrap(format)] : []);
  }),
  ...FORMAT.methods({
    validate: ({ accepts, title }, text) => OPTIONAL.wrap(accepts(text) ? [] : [celList([`must be ${title}`])]),
  }),
];
