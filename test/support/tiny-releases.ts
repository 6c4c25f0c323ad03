import { scratch } from "./cli.js";

export const MARKUP = '<img src="http://127.0.0.1:9/x.png" onerror="document.title=1"><b>bold</b></script>';

function kind(group, version, name, description = `${name} is a kind.`) {
  const definition = {
    description,
    type: "object",
    properties: {
      apiVersion: { type: "string" },
      kind: { type: "string" },
      spec: { $ref: "#/definitions/io.example.WidgetSpec" },
    },
    "x-kubernetes-group-version-kind": [{ group, version, kind: name }],
  };
  return { [`io.example.${group}.${version}.${name}`]: definition };
}

function spec(kinds, fields, wording = "How many.") {
  const properties = {
    size: { type: "integer", description: wording },
    mode: { type: "string", enum: ["Fast", "Slow"], description: MARKUP },
    parts: { type: "array", items: { $ref: "#/definitions/io.example.WidgetSpec" } },
    ...fields,
  };
  return {
    swagger: "2.0",
    info: { title: "Kubernetes", version: "unversioned" },
    paths: {},
    definitions: Object.assign(
      { "io.example.WidgetSpec": { type: "object", required: ["size"], properties } },
      ...kinds,
    ),
  };
}

/** A folder for --source. 1.20.1 repeats 1.20.0, 1.20.2 rewords it, and 1.21.0 removes kinds and a field. */
export function tinyReleases() {
  const kept = [kind("toys", "v1", "Widget", MARKUP), kind("toys", "v1", "SpinningTop")];
  const older = [...kept, kind("toys", "v1beta1", "Widget"), kind("toys", "v1beta1", "Gadget", "Deprecated in 1.19.")];
  const specs = {
    "v1.20.0": spec(older, { colour: { type: "string" } }),
    "v1.20.1": spec(older, { colour: { type: "string" } }),
    "v1.20.2": spec(older, { colour: { type: "string" } }, "The number of them."),
    "v1.21.0": spec(kept, { weight: { type: "integer" } }),
  };
  return scratch(
    Object.fromEntries(Object.entries(specs).map(([tag, each]) => [`${tag}/api/openapi-spec/swagger.json`, each])),
  );
}

/** A file with one CRD, whose `spec` has these fields. */
export function tinyCrd(properties) {
  const status = { type: "object", properties: { heights: { type: "array", items: { type: "integer" } } } };
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties }, status } };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "kites.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Kite", plural: "kites" },
      versions: [
        { name: "v1", served: true, storage: true, subresources: { status: {} }, schema: { openAPIV3Schema } },
      ],
    },
  };
  return `${scratch({ "crd.json": crd })}/crd.json`;
}
