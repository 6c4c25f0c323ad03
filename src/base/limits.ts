const MEGABYTE = 1_000_000;

/** Far above any real spec; past one of these the input is refused. docs/sources.md lists them. */
export const LIMITS = {
  /** One document, after decompression. Real specs reach 6 MB. */
  documentBytes: 200 * MEGABYTE,
  /** Schemas within schemas, references followed. Real specs reach about 25. */
  nesting: 200,
  /** Maps and lists within each other. A schema at its own limit takes two levels of YAML for each of its own. */
  yamlNesting: 500,
  /** What the aliases of one file expand to. Go's parser gives up on a document at about the same size. */
  aliasedValues: 1_000_000,
  /** One inlined schema file. Real ones reach 1 MB. */
  schemaBytes: 50 * MEGABYTE,
  /** All the schema files of a collection. Real releases reach 50 MB. */
  collectionBytes: 2000 * MEGABYTE,
} as const;

/** The most that an API server takes in one request. In a rule's cost, a list or a string without a limit fills one. */
export const REQUEST_BYTES = 3 * 1024 * 1024;

export const megabytes = (bytes: number): string => `${Math.round(bytes / MEGABYTE)} MB`;
