import { apiVersionOf } from "../../api/kind-name.js";
import { isRecord } from "../../base/json.js";
import type { Log } from "../../base/log.js";
import type { ReleaseFacts } from "../../facts/index.js";
import { reachableFrom, referenceGraph } from "../../schema/references.js";
import type { ApiSurface, Converted, Gvk } from "../../schema/types.js";
import { convertBuiltins } from "../builtin/convert.js";
import { type CustomKind, convertCustomKinds } from "../crd/custom-kind.js";
import { fieldPath, lintSchema } from "../crd/lint.js";
import { findKinds, sortKinds } from "../openapi/kinds.js";
import type { SpecPart } from "../openapi/part.js";
import { joinParts, readSpecPart } from "../openapi/spec.js";
import { isKubernetesType, portableSchema } from "./aggregated.js";
import { looksCustom, publishedKind } from "./published-crds.js";

/** One OpenAPI document of a server, sorted by how the server treats each kind. */
export interface ServedDocument {
  origin: string;
  /** The kinds that it decodes into Go types: built-in ones, and those of aggregated APIs. */
  typed: SpecPart;
  custom: CustomKind[];
  isV2: boolean;
  /** The release that a kube-apiserver names in its own documents. Those in a release's tag name none. */
  release?: string;
}

export function readServedDocument(value: unknown, origin: string): ServedDocument {
  const part = readSpecPart(value, origin);
  const isV2 = isRecord(value) && !("openapi" in value || "components" in value);
  const { title, version } = isRecord(value) && isRecord(value.info) ? value.info : ({} as Record<string, unknown>);
  const isOfCrds = title === "Kubernetes CRD Swagger";
  const minor = title === "Kubernetes" ? /^v?(1\.\d{1,4})(?!\d)/.exec(String(version))?.[1] : undefined;
  const definitions = new Map(part.definitions);
  const custom: CustomKind[] = [];
  for (const kind of findKinds(part.definitions, part.endpoints)) {
    const schema = part.definitions.get(kind.definition) ?? {};
    if (isKubernetesType(kind.definition) || !(isV2 || isOfCrds) || !looksCustom(kind, schema)) continue;
    definitions.delete(kind.definition);
    const isList = kind.kind.endsWith("List") && schema.properties?.items?.items?.$ref !== undefined;
    if (!isList) custom.push(publishedKind(kind, schema, part.endpoints, isV2));
  }
  // Whatever a remaining type refers to stays, though it be a custom kind.
  for (const name of reachableFrom(definitions.keys(), referenceGraph(part.definitions)))
    definitions.set(name, part.definitions.get(name) ?? {});
  return { origin, typed: { definitions, endpoints: part.endpoints }, custom, isV2, release: minor && `v${minor}.0` };
}

const keyOf = (gvk: Gvk): string => `${apiVersionOf(gvk)} ${gvk.kind}`;

/** Converts all that a server serves. A kind in `crds`, which were read as objects, is not taken from a document. */
export function convertServed(
  documents: readonly ServedDocument[],
  crds: readonly CustomKind[],
  facts: ReleaseFacts | undefined,
  log: Log,
): Converted {
  const custom = new Map(crds.map((kind) => [keyOf(kind), kind]));
  for (const document of documents) addPublishedKinds(custom, document, log);
  const seen = new Set<string>();
  const surface = joinParts(documents.map((document) => portablePart(document, seen, log)));
  const typed = convertBuiltins({ ...surface, kinds: surface.kinds.filter((kind) => !custom.has(keyOf(kind))) }, facts);
  const others = convertCustomKinds([...custom.values()], new Set(typed.strict.definitions.keys()));
  return joinConverted(typed, others);
}

/** The kinds and types of both. Where they share a type's name, it is the second's. */
export function joinConverted(a: Converted, b: Converted): Converted {
  return { strict: joined(a.strict, b.strict), declared: joined(a.declared, b.declared) };
}

function addPublishedKinds(custom: Map<string, CustomKind>, document: ServedDocument, log: Log): void {
  const added = document.custom.filter((kind) => !custom.has(keyOf(kind)));
  for (const kind of added) {
    custom.set(keyOf(kind), kind);
    lintSchema(kind.schema, "crd", (path, message) =>
      log.warn(`${document.origin}: ${kind.kind} ${kind.version}, ${fieldPath(path)}: ${message}`),
    );
  }
  if (document.isV2 && added.length > 0)
    log.warn(
      `${document.origin}: OpenAPI v2 leaves out a CRD's defaults and choices, so custom resources are checked loosely`,
    );
}

/** `seen` keeps a type that several documents share from being warned of twice. */
function portablePart({ origin, typed }: ServedDocument, seen: Set<string>, log: Log): SpecPart {
  const definitions = new Map(typed.definitions);
  for (const [name, schema] of typed.definitions) {
    if (isKubernetesType(name)) continue;
    if (!seen.has(name))
      lintSchema(schema, "aggregated", (path, message) =>
        log.warn(`${origin}: ${name}, ${fieldPath(path)}: ${message}`),
      );
    seen.add(name);
    definitions.set(name, portableSchema(schema));
  }
  return { ...typed, definitions };
}

const joined = (a: ApiSurface, b: ApiSurface): ApiSurface => ({
  definitions: new Map([...a.definitions, ...b.definitions]),
  kinds: sortKinds([...a.kinds, ...b.kinds]),
});
