import { stringifyJson } from "../../src/base/json.js";
import { convertCrds } from "../../src/convert/crd/convert.js";
import { renderCollection } from "../../src/convert/render/collection.js";
import { bytesOf } from "../../src/convert/render/fragments.js";
import { readDocuments } from "../../src/yaml/documents.js";

/** A CRD of the kind Widget, whose root has `properties`. */
export function widgetCrd(properties, { group = "example.com", scope = "Namespaced", root = {}, ...version } = {}) {
  const openAPIV3Schema = { type: "object", properties, ...root };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope,
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, ...version }],
    },
  };
}

export const widget = (fields, group = "example.com") => ({
  apiVersion: `${group}/v1`,
  kind: "Widget",
  metadata: { name: "a" },
  ...fields,
});

/** Converts a CRD, given as an object or as text. `strict` and `standalone` are the first kind's files. */
export function convert(crd) {
  const warnings = [];
  const documents = readDocuments({
    origin: "crd.yaml",
    bytes: Buffer.from(typeof crd === "string" ? crd : stringifyJson(crd)),
  });
  const { kinds } = renderCollection(convertCrds(documents, { warn: (line) => warnings.push(line), progress() {} }));
  const text = (variant) => bytesOf(kinds[0][variant]).toString();
  return {
    kinds,
    warnings,
    text: text("strict"),
    strict: JSON.parse(text("strict")),
    standalone: JSON.parse(text("standalone")),
  };
}
