import { isRecord } from "../../base/json.js";
import type { Checkout } from "../controller.js";
import type { Referent, Resource } from "../resource.js";
import { MAYBE_SUBSTITUTED, NOT_SUBSTITUTED, type Substitution, type Variable } from "../variables.js";
import type { Reference } from "../written.js";
import { dataOf, isComplete } from "./data.js";
import { mutatesPostBuild, substitutesStrictly } from "./installation.js";

const FROM = ["spec", "postBuild", "substituteFrom"];
const INLINE = ["spec", "postBuild", "substitute"];
const NAME = /^[A-Za-z_]\w*$/;

export const variableSources = (resource: Resource): Reference[] =>
  resource.list(...FROM).map((_, index) => resource.reference(...FROM, index));

/** What a Kustomization does to the variables of its build (fluxcd/pkg, kustomize_varsub.go). */
export function postBuild(resource: Resource, { written }: Checkout): Substitution {
  const { lacksParents, isPartial, cluster } = resource.chain;
  const mayBePatched =
    lacksParents || isPartial || resource.namespace === undefined || mutatesPostBuild(written, cluster.name);
  if (!resource.at("spec", "postBuild")) return mayBePatched ? MAYBE_SUBSTITUTED : NOT_SUBSTITUTED;
  const sources = variableSources(resource).map((reference) => resource.find(reference));
  const variables = new Map([
    ...sources.flatMap((source) => (source ? sourceVariables(source) : [])),
    ...inlineVariables(resource),
  ]);
  const areAllKnown = !mayBePatched && sources.every((source) => source && isComplete(source));
  const needsSource = sources.some((_, index) => resource.at(...FROM, index, "optional") !== true);
  const isAlways = resource.text("spec", "postBuild", "substituteStrategy") === "Always";
  if (variables.size === 0 && !isAlways && (areAllKnown || !needsSource))
    return areAllKnown ? NOT_SUBSTITUTED : MAYBE_SUBSTITUTED;
  for (const [name, { locate }] of variables) {
    if (!NAME.test(name) && !name.includes("${"))
      resource.fail(
        ["spec", "postBuild"],
        `${name} is no name for a variable: Flux takes letters, digits and _`,
        locate?.(),
      );
  }
  if (!areAllKnown) return { by: "flux", variables, unset: "unknown" };
  return { by: "flux", variables, unset: substitutesStrictly(written, cluster.name) ? "fault" : "empty" };
}

function sourceVariables(source: Referent): [string, Variable][] {
  return [...dataOf(source)].map(([name, { text, isSecret, path }]) => [
    name,
    { value: known(text), isSecret, locate: () => source.document.locate(path) },
  ]);
}

function inlineVariables(resource: Resource): [string, Variable][] {
  const values = resource.at(...INLINE);
  const secrets = resource.chain.secrets;
  return Object.entries(isRecord(values) ? values : {}).map(([name, value]) => {
    const text = String(value ?? "");
    const isSecret = secrets.some((secret) => text.includes(secret));
    return [name, { value: known(text), isSecret, locate: () => resource.place(...INLINE, name) }];
  });
}

/** Flux drops the line breaks of a value. */
const known = (text: string | undefined): string | undefined =>
  text === undefined || /\$\{|^ENC\[/.test(text) ? undefined : text.replaceAll("\n", "");
