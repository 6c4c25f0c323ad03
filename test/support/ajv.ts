import Ajv from "ajv";
import addFormats from "ajv-formats";

/** Compiles a schema as a user of Ajv would. */
export function compile(schema) {
  return addFormats(new Ajv({ strict: false, logger: false, inlineRefs: false, code: { optimize: false } })).compile(
    schema,
  );
}
