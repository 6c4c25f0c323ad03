import { valuesOf } from "../diff/values.js";
import type { CollectionIndex, KindEntry } from "../model/indexes.js";
import { kindKey } from "../model/replacement.js";
import type { Outline, Schema } from "../model/types.js";
import { mapSubschemas } from "../model/walk.js";
import type { SchemaFile } from "./field.js";
import { load } from "./site.js";

/**
 * A kind's strict schema. The server discards a custom resource's status, so the schema lets any type pass there;
 * a reader still wants the types, and the outline has them.
 */
export async function schemaToShow(index: CollectionIndex, entry: KindEntry): Promise<SchemaFile> {
  const file = await load<SchemaFile>(entry.strict.path);
  const status = file.properties?.status;
  if (!status?.["x-kubeschemas-unchecked"]) return file;
  const { kinds, definitions } = await load<Outline>(index.outline.path);
  const declared = definitions[kinds.find((kind) => kindKey(kind) === kindKey(entry))?.definition ?? ""];
  return { ...file, properties: { ...file.properties, status: withTypes(status, declared?.properties?.status) } };
}

function withTypes(schema: Schema, declared: Schema | undefined): Schema {
  if (!declared) return schema;
  const typed = mapSubschemas(schema, (child, keyword, name = "") =>
    withTypes(child, keyword === "properties" ? declared.properties?.[name] : valuesOf(declared)),
  );
  return { ...declared, ...typed };
}
