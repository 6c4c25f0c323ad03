import { placeOf, schemaAtStep, typeKeys } from "../../src/facts/places.js";
import { forEachSubschema, resolve } from "../../src/schema/walk.js";

/** The schemas at a fact's place: one for each version of its type that has the path. */
export function schemasAt({ type, path }, { definitions }) {
  return [...definitions]
    .filter(([name]) => typeKeys(name)?.includes(type))
    .map(([, definition]) =>
      path.reduce((schema, name) => schema && schemaAtStep(resolve(schema, definitions), name), definition),
    )
    .flatMap((schema) => (schema ? [resolve(schema, definitions)] : []));
}

/** The fields that a rule's conditions look at. */
export function fieldsNamedBy(rule) {
  const names = [
    ...Object.keys(rule.properties ?? {}),
    ...Object.keys(rule.patternProperties ?? {}).flatMap((pattern) => pattern.match(/\w+/g)),
  ];
  const { allOf, anyOf, not, if: condition, then, else: otherwise } = rule;
  forEachSubschema({ allOf, anyOf, not, if: condition, then, else: otherwise }, (branch) =>
    names.push(...fieldsNamedBy(branch)),
  );
  return names;
}

/** What is wrong with a fact, given the specs of the releases that it claims; undefined if nothing. */
export function faultOf(fact, surfaces) {
  const schemas = surfaces.flatMap((surface) => schemasAt(fact, surface));
  if (schemas.length === 0) return `${placeOf(fact)} matches nothing`;
  const unknown = fieldsNamedBy(fact.rule).find((field) => !schemas.some((schema) => schema.properties?.[field]));
  return unknown && `${placeOf(fact)} has no field ${unknown}`;
}
