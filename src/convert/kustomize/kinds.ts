import { apiVersionOf, type KindName } from "../../api/kind-name.js";
import { isRecord } from "../../base/json.js";
import type { ApiKind, Converted, Gvk, Schema } from "../../schema/types.js";
import { definitionOf } from "../crd/custom-kind.js";
import { type DescribedFields, listOf, struct, TEXT, TEXT_MAP, TEXTS } from "./decoding.js";
import * as parts from "./parts.js";

// Kustomize publishes no schema. scripts/kustomize/main.ts compares this one with the program.

const GROUP = "kustomize.config.k8s.io";
const COMPONENT: Gvk = { group: GROUP, version: "v1alpha1", kind: "Component" };
const KUSTOMIZATION: Gvk = { group: GROUP, version: "v1beta1", kind: "Kustomization" };

const FIELDS: DescribedFields = {
  metadata: [parts.METADATA, "About the kustomization itself."],
  resources: [TEXTS, "Files of resources, and folders or URLs of other kustomizations."],
  components: [TEXTS, "Folders or URLs of Components, applied in turn to the resources so far."],
  bases: [TEXTS, "Deprecated: use resources."],
  crds: [TEXTS, "Files of OpenAPI definitions that say which fields name other resources."],
  openapi: [TEXT_MAP, "The OpenAPI document that decides how lists are merged: a path, or a version."],
  configurations: [TEXTS, "Files that name further fields for the built-in transformers."],
  namespace: [TEXT, "The namespace that every resource gets."],
  namePrefix: [TEXT, "Added to the start of every resource's name."],
  nameSuffix: [TEXT, "Added to the end of every resource's name."],
  labels: [listOf(parts.LABELS), "Labels for every resource."],
  commonLabels: [TEXT_MAP, "Deprecated: use labels, with includeSelectors."],
  commonAnnotations: [TEXT_MAP, "Annotations for every resource and pod template."],
  patches: [listOf(parts.PATCH), "Strategic merge patches and JSON patches, applied in turn."],
  patchesStrategicMerge: [TEXTS, "Deprecated: use patches."],
  patchesJson6902: [listOf(parts.PATCH), "Deprecated: use patches."],
  images: [listOf(parts.IMAGE), "Other names, tags and digests for images."],
  imageTags: [listOf(parts.IMAGE), "Deprecated: use images."],
  replicas: [listOf(parts.REPLICAS), "Other counts of replicas for workloads."],
  replacements: [listOf(parts.REPLACEMENT), "Copies the value of one field to others."],
  vars: [listOf(parts.VARIABLE), "Deprecated: use replacements."],
  configMapGenerator: [listOf(parts.CONFIG_MAP), "ConfigMaps made from files and literals."],
  secretGenerator: [listOf(parts.SECRET), "Secrets made from files and literals."],
  generatorOptions: [parts.GENERATOR_OPTIONS, "For all the ConfigMaps and Secrets that are generated here."],
  helmGlobals: [parts.HELM_GLOBALS, "For all the charts that are rendered here."],
  helmCharts: [listOf(parts.HELM_CHART), "Charts to render. They need --enable-helm."],
  helmChartInflationGenerator: [listOf(parts.OLD_HELM_CHART), "Deprecated: use helmCharts."],
  generators: [TEXTS, "Configurations of generators: files, folders or the YAML itself."],
  transformers: [TEXTS, "Configurations of transformers: files, folders or the YAML itself."],
  validators: [TEXTS, "Configurations of validators: files, folders or the YAML itself."],
  sortOptions: [parts.SORT_OPTIONS, "The order of the output. Only that of the kustomization that is built counts."],
  buildMetadata: [TEXTS, "What to record in the output: originAnnotations, transformerAnnotations, managedByLabel."],
};

/** Kustomize takes an empty text for an absent one, and fills in both of these. */
const ownOrEmpty = (value: string): Schema => ({ ...TEXT, enum: [value, ""] });

function kindSchema(gvk: Gvk, description: string): Schema {
  const isComponent = gvk === COMPONENT;
  const typeFields: DescribedFields = {
    apiVersion: [ownOrEmpty(apiVersionOf(gvk)), "May be left out."],
    kind: isComponent
      ? [{ type: "string", enum: [gvk.kind] }, "Without it, the file is a Kustomization."]
      : [ownOrEmpty(gvk.kind), "May be left out."],
  };
  return {
    description,
    ...struct({ ...typeFields, ...FIELDS }),
    nullable: false,
    ...(isComponent && { required: ["kind"] }),
    "x-kubernetes-group-version-kind": [gvk],
    "x-kubeschemas-type-optional": true,
  };
}

/** The kinds of `kustomization.yaml`. */
export function kustomizeKinds(): Converted {
  const definitions = new Map([
    [definitionOf(COMPONENT), kindSchema(COMPONENT, "Changes that kustomizations take in through components.")],
    [
      definitionOf(KUSTOMIZATION),
      kindSchema(KUSTOMIZATION, "Which resources kustomize builds, and how it changes them."),
    ],
  ]);
  const kinds = [COMPONENT, KUSTOMIZATION].map((gvk): ApiKind => ({ ...gvk, definition: definitionOf(gvk) }));
  return { strict: { definitions, kinds }, declared: { definitions, kinds } };
}

/** The kind whose schema fits a kustomization file, whatever it says of its own apiVersion. */
export function kustomizationName(value: unknown): KindName {
  const gvk = isRecord(value) && value.kind === COMPONENT.kind ? COMPONENT : KUSTOMIZATION;
  return { apiVersion: apiVersionOf(gvk), kind: gvk.kind };
}
