import traverse from "json-schema-traverse";
import { parseExactJson, stringifyJson } from "../base/json.js";

/** A schema file without its descriptions. A field, default or enum value that is called "description" stays. */
export function withoutDescriptions(file: Buffer): Buffer {
  const schema = parseExactJson({ origin: "a schema", bytes: file }) as traverse.SchemaObject;
  traverse(schema, (node: traverse.SchemaObject) => {
    if ("description" in node) node.description = undefined;
  });
  return Buffer.from(stringifyJson(schema));
}
