import { parseApiVersion } from "../../api/kind-name.js";
import { at, Failure } from "../../base/errors.js";
import { parseExactJson } from "../../base/json.js";
import type { Log } from "../../base/log.js";
import { checkReferences, reachableFrom, referenceGraph } from "../../schema/references.js";
import {
  type ApiSurface,
  type Converted,
  type Gvk,
  type Schema,
  type SourceDocument,
  typeName,
} from "../../schema/types.js";
import { rewriteSchema, without } from "../../schema/walk.js";
import { readDialect } from "../openapi/spec.js";
import { convertServed } from "./convert.js";

/**
 * Converts types of an OpenAPI document that a project generates from its Go code, and that does not say which are
 * kinds. `kinds` gives the ends of their names by apiVersion; one that this version lacks is passed over.
 */
export function convertNamedTypes(spec: SourceDocument, kinds: Record<string, string[]>, log: Log): Converted {
  const { origin } = spec;
  const all = at(origin, () => readDialect(parseExactJson(spec))).definitions;
  const named = new Map<string, Gvk>();
  for (const [apiVersion, endings] of Object.entries(kinds)) {
    for (const name of all.keys())
      if (endings.some((ending) => `.${name}`.endsWith(`.${ending}`)))
        named.set(name, { ...parseApiVersion(apiVersion), kind: typeName(name) });
  }
  if (named.size === 0) throw new Failure(origin, "has none of the types that `kinds` names");

  const definitions = new Map<string, Schema>();
  const used = reachableFrom(named.keys(), referenceGraph(all));
  for (const [name, definition] of [...all].filter(([name]) => used.has(name))) {
    const schema = rewriteSchema(definition, shapeOnly);
    const kind = named.get(name);
    definitions.set(name, kind ? { ...schema, "x-kubernetes-group-version-kind": [kind] } : schema);
  }
  // Only now, since the rest of OpenShift's document refers to types that it lacks.
  at(origin, () => checkReferences(definitions));
  const document = { origin, typed: { definitions, endpoints: [] }, custom: [], isV2: true };
  const { strict, declared } = convertServed([document], [], undefined, log);
  // A type such as Status is taken for a kind wherever it stands, and is not this project's.
  const own = (surface: ApiSurface): ApiSurface => ({
    ...surface,
    kinds: surface.kinds.filter(({ definition }) => named.has(definition)),
  });
  return { strict: own(strict), declared: own(declared) };
}

/**
 * The generator calls each field required that lacks `omitempty`, and leaves the empty text out of each enum, though
 * the server fills both in: a Route needs no `to.kind`.
 */
const shapeOnly = (schema: Schema): Schema => without(schema, "required", "enum", "x-kubernetes-group-version-kind");
