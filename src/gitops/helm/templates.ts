import { textAt } from "../../base/path.js";
import { templatesIn } from "../../inputs/helm-output.js";
import { writtenOut } from "../../io/confined.js";
import { holdsSecret } from "../masking.js";
import { runHelm } from "../programs.js";
import type { RenderSettings } from "../rendering.js";
import { sourceFile } from "../repository.js";

/** A Go template, and its dot. */
export interface TemplateJob {
  text: string;
  data: unknown;
}

export interface TemplateOptions {
  delimiters?: readonly [string, string] | undefined;
  missingKey?: "error" | "default" | undefined;
  /** `define` blocks that every template may `include`, between the usual braces. */
  helpers?: string | undefined;
  /** Changes what stands between two delimiters, such as to call a helper in place of a function that Helm lacks. */
  rewrite?: ((action: string) => string) | undefined;
  /** Texts in the data that an error may not show. */
  secrets?: readonly string[] | undefined;
}

/** `line` is that of the template. */
export type TemplateResult = { text: string; error?: undefined } | { error: string; line?: number | undefined };

/** Renders Go templates with Helm's functions, which are Sprig's and a few more. It takes one run, and one for each failure. */
export async function renderTemplates(
  jobs: readonly TemplateJob[],
  options: TemplateOptions,
  settings: RenderSettings,
): Promise<TemplateResult[]> {
  const results = new Map<number, TemplateResult>();
  const texts = [...new Set(jobs.map(({ text }) => text))];
  const { secrets = [] } = options;
  const isKept = !holdsSecret(jobs, secrets);
  for (let pending = [...jobs.keys()]; pending.length > 0; pending = pending.filter((index) => !results.has(index))) {
    const textOf = (index: number): number => texts.indexOf(jobs[index]?.text ?? "");
    const files = new Map([["chart/Chart.yaml", '{"apiVersion":"v2","name":"t","version":"0.0.0"}']]);
    files.set("chart/templates/_helpers", options.helpers ?? "");
    for (const text of new Set(pending.map(textOf)))
      files.set(`chart/templates/_${text}`, inHelmsForm(texts[text] ?? "", options));
    for (const index of pending) {
      files.set(`chart/data/${index}`, writtenOut({ data: jobs[index]?.data }));
      const call = `include "t/templates/_${textOf(index)}" (.Files.Get "data/${index}" | fromJson).data`;
      // In base64, since Helm takes every "<no value>" out of its output.
      files.set(`chart/templates/${index}.yaml`, `text: "{{ ${call} | b64enc }}"`);
    }
    const job = { args: ["template", "t", "./chart"], files, name: "templates", secrets, isKept };
    const run = await runHelm(job, settings);
    const rendered = run.error === undefined ? renderedTexts(run.output) : undefined;
    const [, isText, number] = (run.error !== undefined && /t\/templates\/(_?)(\d+)/.exec(run.errors)) || [];
    const blamed = pending.filter((index) => String(isText ? textOf(index) : index) === number);
    for (const index of blamed.length > 0 ? blamed : pending)
      results.set(index, run.error === undefined ? { text: rendered?.get(index) ?? "" } : failureIn(run.error));
  }
  return jobs.map((_, index) => results.get(index) as TemplateResult);
}

function renderedTexts(output: string): Map<number, string> {
  return new Map(
    templatesIn(output).map(({ template = "", text }) => [
      Number(/\d+/.exec(template)?.[0]),
      Buffer.from(textAt(sourceFile("", text).documents[0]?.value, "text") ?? "", "base64").toString(),
    ]),
  );
}

/** Without the names of the files that were made for Helm. */
function failureIn(error: string): TemplateResult {
  const place = [...error.matchAll(/\(?t\/templates\/_\d+:(\d+)(?::\d+)?\)?:? ?/g)].at(-1);
  const reason = place ? error.slice(place.index + place[0].length) : error;
  const plain = reason.replace(/^executing "[^"]*" /, "").replace(/^helm: execution error at \(.*?\): /, "");
  return { error: plain, line: place && Number(place[1]) };
}

const LITERAL = /"(?:\\.|[^"\\])*"|`[^`]*`|'(?:\\.|[^'\\])*'|\/\*.*?\*\//s.source;

function inHelmsForm(
  text: string,
  { delimiters = ["{{", "}}"], missingKey, rewrite = String }: TemplateOptions,
): string {
  const [open, close] = delimiters.map((each) => each.replace(/\W/g, "\\$&"));
  // Each character fits one branch only, so that an action which never ends takes no more than linear time.
  const action = new RegExp(`${open}((?:${LITERAL}|(?!${close}|/\\*)[^"\`'])*)${close}|\\{(?=\\{|${open})`, "gs");
  return text.replace(action, (brace: string, inner: string | undefined) => {
    if (inner === undefined) return open === "\\{\\{" ? brace : '{{"{"}}';
    return `{{${missingKey === "error" ? withKeyChecks(rewrite(inner)) : rewrite(inner)}}}`;
  });
}

/** Helm has no `missingkey=error`, so each `.a.b` asks first. A name with a capital may be a method, and take arguments. */
function withKeyChecks(action: string): string {
  const chain = new RegExp(`${LITERAL}|(?<![\\w).$])(\\$\\w*)?((?:\\.[a-z_]\\w*)+)(?![\\w.])`, "gs");
  return action.replace(chain, (whole: string, variable = "", fields: string | undefined) => {
    if (fields === undefined) return whole;
    const names = fields.slice(1).split(".");
    const checks = names.map((name, depth) => {
      const holder = [variable, ...names.slice(0, depth)].join(".") || ".";
      const failure = `fail "map has no entry for key \\"${name}\\""`;
      return `(or (ne (typeOf ${holder}) "map[string]interface {}") (hasKey ${holder} "${name}") (${failure}))`;
    });
    return `(and ${checks.join(" ")} ${whole})`;
  });
}
