import { randomUUID } from "node:crypto";
import traverse from "json-schema-traverse";

/** Strings are matched too, so that digits inside one are passed over. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** A schema file without its descriptions. A field, default or enum value that is called "description" stays. */
export function withoutDescriptions(file: Buffer): Buffer {
  const text = file.toString();
  // JSON.parse would round the bounds of an int64, so long numbers travel as marked strings.
  const mark = /\d{16}/.test(text) ? randomUUID() : undefined;
  const guard = (token: string): string => (/^-?\d{16}/.test(token) ? `"${mark}${token}"` : token);
  const schema = JSON.parse(mark ? text.replace(STRING_OR_NUMBER, guard) : text);
  traverse(schema, (node: traverse.SchemaObject) => {
    if ("description" in node) node.description = undefined;
  });
  const bare = JSON.stringify(schema);
  return Buffer.from(mark ? bare.replace(new RegExp(`"${mark}([^"]+)"`, "g"), "$1") : bare);
}
