import { SAMPLES } from "../../scripts/agreement/samples.js";
import { withValue } from "../../scripts/agreement/values.js";
import { compile } from "./ajv.js";
import { convert, snapshotSpec } from "./specs.js";

/** The first sample of a kind, with one value changed. */
export function sampleWith(kind, path, value) {
  const sample = SAMPLES.find((each) => each.kind === kind);
  const steps = path.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  return JSON.parse(JSON.stringify(withValue(sample, steps, value)));
}

/** Returns a function that says whether such a sample passes the schemas. */
export function checker(facts, spec = snapshotSpec()) {
  const { schema } = convert(spec, facts);
  const validators = new Map();
  return (kind, path, value) => {
    const sample = sampleWith(kind, path, value);
    if (!validators.has(kind)) validators.set(kind, compile(schema(sample.apiVersion, kind)));
    return validators.get(kind)(sample);
  };
}

/** A tag's spec, unlike a running server's, lists no enums. */
export const lessEnums = (spec) =>
  JSON.parse(JSON.stringify(spec, (key, value) => (key === "enum" && Array.isArray(value) ? undefined : value)));
