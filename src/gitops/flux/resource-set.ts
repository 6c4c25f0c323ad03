import { type FieldPath, textAt, valueAt } from "../../base/path.js";
import { series } from "../../base/text.js";
import { type Item, linesOf, type Place, unrendered, unseen } from "../../inputs/manifest.js";
import { identityOf } from "../cluster.js";
import type { Checkout, Controller, Delivery, Handling } from "../controller.js";
import { renderGoTemplates } from "../go-templates.js";
import { writeGoYaml } from "../go-yaml.js";
import type { TemplateResult } from "../helm/templates.js";
import { partAt, partsAt, type Repository, sourceFile, type Traced } from "../repository.js";
import type { Resource } from "../resource.js";
import { ABSENT_VALUE } from "../variables.js";
import { switchOf, withCommonMetadata } from "./common.js";
import { setInputs } from "./set-inputs.js";

const PREFIX = "fluxcd.controlplane.io";

export const RESOURCE_SET: Controller = {
  group: PREFIX,
  kind: "ResourceSet",
  patience: (set) =>
    set.countAbsent(
      set.list("spec", "inputsFrom").map((each) => ({
        kind: "ResourceSetInputProvider",
        name: textAt(each, "name") ?? "",
        namespace: set.namespace,
      })),
    ),
  deploy,
};

/** One of `resources`, or a `resourcesTemplate`, with one set of inputs. */
interface Job {
  template: Traced;
  text: string;
  input: Traced | undefined;
}

/** As the Flux Operator's builder/resourceset.go. */
async function deploy(set: Resource, checkout: Checkout): Promise<Delivery> {
  const { inputs, absent } = setInputs(set, checkout);
  const rounds = inputs.length > 0 || absent.length > 0 ? inputs : [undefined];
  const jobs = templates(set).flatMap((template) => {
    const text = typeof template.value === "string" ? template.value : writeGoYaml(template.value);
    return rounds.map((input): Job => ({ template, text, input }));
  });
  const results = await renderGoTemplates(
    jobs.map(({ text, input }) => ({ text, data: { inputs: input?.value ?? {} } })),
    { delimiters: ["<<", ">>"], missingKey: "error", slugLength: 10_000, secrets: set.chain.secrets },
    checkout.settings,
  );
  const made = jobs.flatMap((job, index) => read(job, results[index] as TemplateResult, set, checkout.repository));
  const problems = made.filter((each): each is Item => "type" in each);
  if (absent.length > 0)
    problems.push(
      unseen(set.place("spec", "inputsFrom"), "cluster", `only the cluster has the inputs of ${series(absent, "and")}`),
    );
  const documents = firstOfEach(made.filter((each): each is Traced => !("type" in each))).map(withCopiedData);
  return {
    builds: [withCommonMetadata({ documents, partial: [], problems, used: [] }, set)],
    withoutNamespace: "has no namespace, and a ResourceSet gives it none",
    handle,
  };
}

function templates({ document }: Resource): Traced[] {
  const steps = [partAt(document, ["spec"]), ...partsAt(document, ["spec", "steps"])];
  return steps.flatMap((step) => [
    ...partsAt(step, ["resources"]),
    ...(textAt(step.value, "resourcesTemplate") ? [partAt(step, ["resourcesTemplate"])] : []),
  ]);
}

function read(job: Job, result: TemplateResult, set: Resource, repository: Repository): (Traced | Item)[] {
  const { template } = job;
  const failure = (reason: string, line?: number): Item[] => {
    const place = typeof template.value === "string" ? lineOf(template, line ?? 0, repository) : template.locate([]);
    const unset = set.unsetWithin("spec");
    return [
      unset.length > 0
        ? unseen(place, "variable", `it needs a value for ${series(unset, "and")}`)
        : unrendered(place, reason),
    ];
  };
  if (result.error !== undefined) return failure(result.error, result.line);
  const { documents, faults } = sourceFile(template.origin, result.text);
  if (faults.length > 0) return failure(`gives no valid YAML: ${faults[0]?.reason}`);
  const lines = linesOf(result.text);
  return documents
    .filter((document) => switchOf(document, `${PREFIX}/reconcile`) !== "disabled")
    .map((document) => {
      const locate = (path: FieldPath): Place =>
        typeof template.value === "string"
          ? lineOf(template, templateLine(job.text, lines, document.locate(path).line), repository)
          : (inputAt(job, path) ?? template.locate(path));
      return { ...document, locate, duplicateKeys: [] };
    });
}

/** The input that is the whole of a field. */
function inputAt({ template, input }: Job, path: FieldPath): Place | undefined {
  const names = /^<<-? *inputs\.([\w.]+)(?: *\| *\w+)* *-?>>$/
    .exec(textAt(template.value, ...path) ?? "")?.[1]
    ?.split(".");
  return names && valueAt(input?.value, names) !== undefined ? input?.locate(names) : undefined;
}

/** The line of a template that most likely gave a line of its output: the nearest that starts alike up to its first action. */
function templateLine(template: string, output: readonly string[], line: number): number {
  const given = output[line - 1] ?? "";
  const starts = linesOf(template).map((each, index) => ({ start: each.split("<<")[0] ?? "", line: index + 1 }));
  const [best] = starts
    .filter(({ start }) => start.trim() !== "" && given.startsWith(start))
    .sort((a, b) => b.start.length - a.start.length || Math.abs(a.line - line) - Math.abs(b.line - line));
  return best?.line ?? 0;
}

/** In a literal block, the lines of a text are those of the file. */
function lineOf(text: Traced, line: number, repository: Repository): Place {
  const key = text.locate([]);
  const lines = repository.linesOf(key.file);
  if (!/\|[-+]?\s*(#.*)?$/.test(lines[key.line - 1] ?? "") || line === 0) return key;
  return { file: key.file, line: key.line + line, column: (lines[key.line + line - 1]?.search(/\S|$/) ?? 0) + 1 };
}

function firstOfEach(documents: readonly Traced[]): Traced[] {
  const firsts = new Map<string, Traced>();
  for (const each of documents) if (!firsts.has(identityOf(each.value))) firsts.set(identityOf(each.value), each);
  return [...firsts.values()];
}

/** The operator fills such a Secret or ConfigMap from another, so its type may need keys that are not written. */
function withCopiedData(document: Traced): Traced {
  const isCopy = ["copyFrom", "convertKubeConfigFrom"].some((name) => switchOf(document, `${PREFIX}/${name}`));
  return isCopy ? { ...document, value: { ...(document.value as object), data: ABSENT_VALUE } } : document;
}

function handle(document: Traced): Handling {
  return {
    apply: { way: "server", replaces: switchOf(document, `${PREFIX}/force`) === "enabled" },
    isPruned: switchOf(document, `${PREFIX}/prune`) !== "disabled",
  };
}
