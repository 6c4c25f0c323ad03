import type { Schema } from "../../schema/types.js";
import { ANY_MAP, type DescribedFields, FLAG, INTEGER, listOf, struct, TEXT, TEXT_MAP, TEXTS } from "./decoding.js";

// What the fields of a kustomization hold.

const KIND: DescribedFields = {
  group: [TEXT, "The API group, without a version."],
  version: [TEXT, "The version within the group."],
  kind: [TEXT, "The kind."],
};

const IDENTITY: DescribedFields = {
  ...KIND,
  name: [TEXT, "The resource's name."],
  namespace: [TEXT, "The resource's namespace."],
};

const SELECTOR = struct({
  ...IDENTITY,
  labelSelector: [TEXT, "Only resources with these labels, written as for kubectl."],
  annotationSelector: [TEXT, "Only resources with these annotations, written as a label selector is."],
});

export const METADATA = struct({
  name: [TEXT, "A name for the kustomization itself."],
  namespace: [TEXT, "Has no effect on the resources."],
  labels: [TEXT_MAP, "Have no effect on the resources."],
  annotations: [TEXT_MAP, "Have no effect on the resources."],
});

export const LABELS = struct({
  pairs: [TEXT_MAP, "The labels to add."],
  includeSelectors: [FLAG, "Also add them to selectors and pod templates."],
  includeTemplates: [FLAG, "Also add them to pod templates."],
  fields: [
    listOf(
      struct({
        ...KIND,
        path: [TEXT, "The field, with / between its steps."],
        create: [FLAG, "Add the field where it is missing."],
      }),
    ),
    "Further fields that get the labels.",
  ],
});

export const PATCH = struct({
  path: [TEXT, "The file that holds the patch."],
  patch: [TEXT, "The patch itself, as text."],
  target: [SELECTOR, "Which resources are patched. Group, version, kind, name and namespace are regular expressions."],
  options: [
    struct({
      allowNameChange: [FLAG, "Let the patch rename the resource."],
      allowKindChange: [FLAG, "Let the patch change the resource's kind."],
    }),
    "What the patch may change besides.",
  ],
});

export const IMAGE = struct({
  name: [TEXT, "The image to change, without a tag."],
  newName: [TEXT, "The name that takes its place."],
  newTag: [TEXT, "The tag that takes the place of its own. Quote one that looks like a number."],
  tagSuffix: [TEXT, "Added to the end of its tag."],
  digest: [TEXT, "The digest to pin it to."],
});

export const REPLICAS = struct({
  name: [TEXT, "The workload's name."],
  count: [INTEGER, "How many replicas it gets."],
});

const FIELD_OPTIONS = struct({
  delimiter: [TEXT, "Splits the field's text into parts."],
  index: [INTEGER, "Which part is meant, from 0."],
  encoding: [TEXT, "Has no effect."],
  create: [FLAG, "Add the field where it is missing."],
});

const REPLACEMENT_SOURCE = struct({
  ...IDENTITY,
  fieldPath: [TEXT, "The field to read. By default metadata.name."],
  options: [FIELD_OPTIONS, "Reads only a part of the field."],
});

const REPLACEMENT_TARGET = struct({
  select: [SELECTOR, "The resources to write to."],
  reject: [listOf(SELECTOR), "Those among them to leave alone."],
  fieldPaths: [TEXTS, "The fields to write. By default metadata.name."],
  options: [FIELD_OPTIONS, "Writes only a part of each field, or adds it."],
});

export const REPLACEMENT = struct({
  path: [TEXT, "A file that holds replacements, in place of the other fields."],
  source: [REPLACEMENT_SOURCE, "The one resource that has the value."],
  sourceValue: [TEXT, "The value itself, in place of a source."],
  targets: [listOf(REPLACEMENT_TARGET), "Where the value goes."],
});

export const VARIABLE = struct({
  name: [TEXT, "Stands in resources as $(NAME)."],
  objref: [
    struct({ ...IDENTITY, apiVersion: [TEXT, "Group and version in one."] }),
    "The resource that has the value.",
  ],
  fieldref: [struct({ fieldPath: [TEXT, "By default metadata.name."] }), "The field that has the value."],
});

export const SORT_OPTIONS = struct({
  order: [TEXT, "fifo keeps the order of the files, and legacy sorts by kind."],
  legacySortOptions: [
    struct({ orderFirst: [TEXTS, "The kinds that come first."], orderLast: [TEXTS, "The kinds that come last."] }),
    "The order of kinds, for legacy.",
  ],
});

export const GENERATOR_OPTIONS = struct({
  labels: [TEXT_MAP, "Labels for what is generated."],
  annotations: [TEXT_MAP, "Annotations for what is generated."],
  disableNameSuffixHash: [FLAG, "Add no hash of the content to the name."],
  immutable: [FLAG, "Mark what is generated as immutable."],
});

const GENERATOR: DescribedFields = {
  name: [TEXT, "Its name, before any prefix, suffix and hash."],
  namespace: [TEXT, "Its namespace."],
  behavior: [TEXT, "create, or what to do with one that a base has: merge or replace."],
  literals: [TEXTS, "Entries as KEY=VALUE."],
  files: [TEXTS, "Files, each one entry, as PATH or KEY=PATH."],
  envs: [TEXTS, "Files with one KEY=VALUE on each line."],
  env: [TEXT, "Deprecated: use envs."],
  options: [GENERATOR_OPTIONS, "Added to generatorOptions, for this one."],
};

export const CONFIG_MAP: Schema = struct(GENERATOR);
export const SECRET: Schema = struct({ ...GENERATOR, type: [TEXT, "The Secret's type. By default Opaque."] });

export const HELM_GLOBALS = struct({
  chartHome: [TEXT, "The folder that holds the charts. By default charts."],
  configHome: [TEXT, "The folder of helm's own settings."],
});

export const HELM_CHART = struct({
  name: [TEXT, "The chart's name."],
  version: [TEXT, "The chart's version. Quote one that looks like a number."],
  repo: [TEXT, "Where it is pulled from, unless chartHome has it."],
  releaseName: [TEXT, "The release's name."],
  nameTemplate: [TEXT, "A template for the release's name."],
  namespace: [TEXT, "The release's namespace."],
  valuesFile: [TEXT, "A file or URL that takes the place of the chart's values.yaml."],
  additionalValuesFiles: [TEXTS, "Further files of values."],
  valuesInline: [ANY_MAP, "Values, written here."],
  valuesMerge: [TEXT, "How valuesInline joins the file: override, merge or replace."],
  includeCRDs: [FLAG, "Also render the chart's crds folder."],
  skipHooks: [FLAG, "Leave out its hooks."],
  skipTests: [FLAG, "Leave out its tests."],
  apiVersions: [TEXTS, "What the chart sees as Capabilities.APIVersions."],
  kubeVersion: [TEXT, "What the chart sees as Capabilities.KubeVersion."],
  debug: [FLAG, "Run helm with --debug."],
  devel: [FLAG, "Allow pre-releases of the chart."],
});

export const OLD_HELM_CHART = struct({
  chartName: [TEXT, "Now name."],
  chartVersion: [TEXT, "Now version."],
  chartRepoUrl: [TEXT, "Now repo."],
  chartRepoName: [TEXT, "Has no effect."],
  chartHome: [TEXT, "Now helmGlobals.chartHome."],
  helmHome: [TEXT, "Now helmGlobals.configHome."],
  helmBin: [TEXT, "Has no effect."],
  values: [TEXT, "Now valuesFile."],
  valuesLocal: [ANY_MAP, "Now valuesInline."],
  valuesMerge: [TEXT, "How valuesLocal joins the file: override, merge or replace."],
  releaseName: [TEXT, "The release's name."],
  releaseNamespace: [TEXT, "Now namespace."],
  extraArgs: [TEXTS, "Has no effect."],
});
