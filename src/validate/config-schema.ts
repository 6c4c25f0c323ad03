import * as v from "valibot";

export const CONFIG_FORMAT_VERSION = 1;

const described = <T extends v.GenericSchema>(schema: T, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

const TEXT = v.pipe(v.string("must be text"), v.nonEmpty("must not be empty"));
const TEXTS = v.array(TEXT, "must be a list");
const SWITCH = v.boolean("must be true or false");
// To YAML, 1.30 is the number 1.3.
const VERSION = v.string('must be in quotes, as in "1.30"');
const MAP = "must be keys with values";

const IGNORE_RULE = v.strictObject(
  {
    file: described(TEXT, "A glob for the files."),
    kind: described(TEXT, "A kind, a group, or group/version/Kind."),
    name: described(TEXT, "The resource's name."),
    field: described(TEXT, "A field with all that is within it, such as spec.containers[*].image."),
    code: described(TEXT, "A finding's code, such as unknown-field."),
    reason: described(TEXT, "Why it is ignored."),
  },
  MAP,
);

/** `.kubeschemas.yaml`. kubeschemas.schema.json is made from this, for editors. */
export const CONFIG = v.strictObject(
  {
    formatVersion: v.pipe(
      v.literal(CONFIG_FORMAT_VERSION, `must be ${CONFIG_FORMAT_VERSION}`),
      v.description("The version of this file's format."),
    ),
    paths: described(TEXTS, "What to check if the command names nothing."),
    version: described(VERSION, "A release, a span such as 1.32.3..1.36, or a collection."),
    projects: described(
      v.record(v.string(), VERSION, MAP),
      "The version, range or span of each project whose CRDs are used.",
    ),
    with: described(TEXTS, "Sets of CRDs, clusters or projects whose kinds are added."),
    site: described(TEXT, "The folder or URL of the site to read."),
    source: described(TEXT, "The folder or URL that a missing release is generated from."),
    schemaLocations: described(TEXTS, "Templates for further schemas, as kubeconform takes them."),
    strict: described(SWITCH, "False lets unknown fields and repeated keys through."),
    waive: described(TEXTS, "Kinds or groups that may have no schema."),
    ignoreMissingSchemas: described(SWITCH, "Waives every custom resource that has no schema."),
    failOnWarnings: described(SWITCH, "Makes a warning fail the run."),
    exclude: described(TEXTS, "Globs for the files and folders to leave out."),
    skipOtherFiles: described(SWITCH, "Skips what is no manifest in named files too."),
    gitops: described(SWITCH, "Checks what Kustomize, Helm and Flux make of the files."),
    variables: described(
      v.record(v.string(), v.string("must be in quotes"), MAP),
      "Values for variables, as --var gives them.",
    ),
    ignore: described(v.array(IGNORE_RULE, "must be a list"), "Findings to ignore. Each key of an entry must match."),
  },
  MAP,
);

export const KEYS = { top: Object.keys(CONFIG.entries), ignore: Object.keys(IGNORE_RULE.entries) };
