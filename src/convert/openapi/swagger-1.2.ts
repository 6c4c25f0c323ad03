import { mapValues } from "../../base/json.js";
import { readSchema } from "../../schema/read-schema.js";
import type { SpecPart } from "./part.js";

interface Property {
  $ref?: string;
  type?: string;
  format?: string;
  description?: string;
  items?: Property;
}

interface Model {
  description?: string;
  required?: string[];
  properties?: Record<string, Property>;
}

interface Operation {
  method: string;
  type?: string;
  parameters?: { paramType: string; type: string }[];
}

/** One group/version of Kubernetes 1.0 to 1.4. */
export interface ApiDeclaration {
  apis?: { path: string; operations?: Operation[] }[];
  models?: Record<string, Model>;
}

/** The dialect calls every type with its own JSON form a string, so only the field's name tells them apart. */
const STRING_FIELDS: readonly [name: RegExp, schema: object][] = [
  [/^(port|targetPort|servicePort|maxSurge|maxUnavailable|minAvailable)$/, { type: "string", format: "int-or-string" }],
  [/^divisor$/, { type: "string", format: "quantity" }],
  [/^(object|attributeRestrictions)$/, {}],
];

/** The dialect gives maps no value type. */
const STRING_MAPS = /^(labels|annotations|matchLabels|nodeSelector|selector|data|stringData)$/;
const QUANTITY_MAPS =
  /^(limits|requests|capacity|allocatable|hard|used|min|max|default|defaultRequest|maxLimitRequestRatio)$/;

/** Go's named strings appear as models without properties, just as empty structs do. */
const NAMED_STRING = /(Capability|AccessMode|FinalizerName|Scope|Protocol|Type|UID|VolumeName|Usage)$/;

export function readSwagger12(declaration: ApiDeclaration): SpecPart {
  const models = Object.entries(declaration.models ?? {});
  return {
    definitions: new Map(models.map(([id, model]) => [id, readSchema(modelSchema(id, model), ["models", id])])),
    endpoints: (declaration.apis ?? []).map(({ path, operations = [] }) => ({
      path,
      definitions: operations
        .filter(({ method }) => ["GET", "PUT", "POST"].includes(method))
        .flatMap(({ type = "", parameters = [] }) => [type, ...parameters.filter(isBody).map((body) => body.type)]),
    })),
  };
}

const isBody = ({ paramType }: { paramType: string }): boolean => paramType === "body";

function modelSchema(id: string, { description, required, properties = {} }: Model): object {
  if (Object.keys(properties).length > 0) {
    return defined({ description, required, properties: mapValues(properties, propertySchema) });
  }
  if (id === "integer") return { type: "integer" };
  return defined({ description, type: NAMED_STRING.test(id) ? "string" : undefined });
}

function propertySchema({ $ref, type, format, description, items }: Property, name: string): object {
  if ($ref !== undefined) return defined({ description, $ref: `#/definitions/${encodeURIComponent($ref)}` });
  if (type === "any" || type === "object")
    return defined({ description, type: "object", additionalProperties: mapValue(name) });
  const special = type === "string" ? STRING_FIELDS.find(([pattern]) => pattern.test(name))?.[1] : undefined;
  return defined({ description, ...(special ?? { type, format, items: items && propertySchema(items, "") }) });
}

function mapValue(field: string): object | undefined {
  if (STRING_MAPS.test(field)) return { type: "string" };
  return QUANTITY_MAPS.test(field) ? { type: "string", format: "quantity" } : undefined;
}

const defined = (members: object): object =>
  Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined));
