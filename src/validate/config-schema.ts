import * as v from "valibot";

export const CONFIG_FORMAT_VERSION = 1;

const described = <T extends v.GenericSchema>(schema: T, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

const TEXT = v.pipe(v.string(), v.nonEmpty());
const TEXTS = v.array(TEXT);
const SWITCH = v.boolean();

const IGNORE_RULE = v.strictObject({
  file: described(TEXT, "A glob for the files."),
  kind: described(TEXT, "A kind, a group, or group/version/Kind."),
  name: described(TEXT, "The resource's name."),
  field: described(TEXT, "A field with all that is within it, such as spec.containers[*].image."),
  code: described(TEXT, "A finding's code, such as unknown-field."),
  reason: described(TEXT, "Why it is ignored."),
});

/** `.kubeschemas.yaml`. kubeschemas.schema.json is made from this, for editors. */
export const CONFIG = v.strictObject({
  formatVersion: v.pipe(v.literal(CONFIG_FORMAT_VERSION), v.description("The version of this file's format.")),
  paths: described(TEXTS, "What to check if the command names nothing."),
  version: described(v.string(), "A release, a span such as 1.32.3..1.36, or a collection."),
  projects: described(
    v.record(v.string(), v.string()),
    "The version, range or span of each project whose CRDs are used.",
  ),
  with: described(TEXTS, "Sets of CRDs, clusters or projects whose kinds are added."),
  site: described(TEXT, "The folder or URL of the site to read."),
  source: described(TEXT, "The folder or URL that a missing release is generated from."),
  schemaLocations: described(TEXTS, "Templates for further schemas, as kubeconform takes them."),
  strict: described(SWITCH, "False lets unknown fields and repeated keys through."),
  waive: described(TEXTS, "Kinds or groups that may have no schema."),
  ignoreMissingSchemas: described(SWITCH, "Waives every custom resource whose schema is found nowhere."),
  failOnWarnings: described(SWITCH, "Makes a warning fail the run."),
  failOnUnseen: described(SWITCH, "Fails the run if something is deployed that was not rendered."),
  apply: described(v.picklist(["server", "client"]), "How resources are applied, if not as their controller does it."),
  gates: described(v.picklist(["default", "all"]), "The feature gates and API versions that are on."),
  admission: described(SWITCH, "False leaves out the Pod Security labels, policies and LimitRanges among the inputs."),
  exclude: described(TEXTS, "Globs for the files and folders to leave out."),
  skipOtherFiles: described(SWITCH, "Skips what is no manifest in named files too."),
  gitops: described(SWITCH, "Checks what Kustomize, Helm, Flux and Argo CD make of the files."),
  variables: described(v.record(v.string(), v.string()), "Values for variables, as --var gives them."),
  ignore: described(v.array(IGNORE_RULE), "Findings to ignore. Each key of an entry must match."),
});
