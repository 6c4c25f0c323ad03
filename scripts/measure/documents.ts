// What a server says of itself, in its OpenAPI and discovery documents.

import { parseApiVersion } from "../../src/api/kind-name.js";
import { describeField, writeField } from "../../src/facts/fields.js";
import { typeKeys } from "../../src/facts/places.js";
import type { ApiSurface } from "../../src/schema/types.js";
import type { Resource } from "../agreement/judge.js";
import type { Seen } from "./record.js";

export function declaredEnumsOf({ definitions }: ApiSurface): Seen {
  const enums: Seen = new Map();
  for (const [name, { properties = {} }] of definitions) {
    for (const [field, schema] of Object.entries(typeKeys(name) ? properties : {})) {
      const values = (schema.items ?? schema).enum as string[] | undefined;
      if (values) enums.set(`${typeKeys(name)?.[1]}.${field}${schema.items ? "[]" : ""}`, values.toSorted());
    }
  }
  return enums;
}

/** Every kind has these, and no fact about them is in doubt. */
const TYPE_FIELDS = ["apiVersion", "kind"];

/** Of the types that the server validates on a create. */
export function fieldsOf({ definitions }: ApiSurface, validated: Iterable<string>): Seen {
  return new Map(
    [...validated].map((name) => {
      const type = definitions.get(name) ?? {};
      const fields = Object.keys(type.properties ?? {}).map((field) => {
        const isTypeField = TYPE_FIELDS.includes(field) && type.properties?.metadata;
        return isTypeField ? field : writeField(field, describeField(type, field));
      });
      return [typeKeys(name)?.[1] ?? name, fields];
    }),
  );
}

export function shortNamesOf(resources: readonly Resource[]): Seen {
  const abbreviated = resources.filter(({ shortNames }) => shortNames);
  return new Map(
    abbreviated.map(({ apiVersion, kind, shortNames }) => [`${parseApiVersion(apiVersion).group}/${kind}`, shortNames]),
  );
}
