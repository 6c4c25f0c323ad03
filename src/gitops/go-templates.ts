import { renderTemplates, type TemplateJob, type TemplateOptions, type TemplateResult } from "./helm/templates.js";
import type { RenderSettings } from "./rendering.js";

// Argo CD and the Flux Operator add functions to Sprig's. Helm lacks them, so each call becomes one of a helper.

/** Argo CD's SanitizeName. */
export const normalized = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, "-")
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, "");

const NORMALIZE = `{{ define "normalize" }}{{ regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." }}{{ end }}`;

/** With `isSmart` it is cut between words, if there is more than one. */
function slugify(name: string, length: string, isSmart: boolean): string {
  const words = `(regexReplaceAll "[^a-z0-9]+" (lower .) "-" | trimAll "-")`;
  const whole = isSmart ? `regexFind "^.*-" (print ${words} "-" | trunc (int (add1 ${length})))` : '""';
  return `{{ define "${name}" }}{{ ${whole} | default (trunc ${length} ${words}) | trimAll "-" }}{{ end }}`;
}

const CALL =
  /"(?:\\.|[^"\\])*"|`[^`]*`|(?<![\w.$])(normalize|inputs|slugify)(?!\w)(?:(?<=y) +(\d+)(?: +(true|false))?)?/g;

export interface Dialect extends Pick<TemplateOptions, "delimiters" | "missingKey" | "secrets"> {
  /** Where `slugify` cuts by default. */
  slugLength: number;
}

/** `inputs` is taken from the dot. */
export function renderGoTemplates(
  jobs: readonly TemplateJob[],
  { slugLength, ...options }: Dialect,
  settings: RenderSettings,
): Promise<TemplateResult[]> {
  const helpers = new Set([NORMALIZE]);
  const rewrite = (action: string): string =>
    action.replace(CALL, (whole, name?: string, length = String(slugLength), isSmart = "true") => {
      if (name === undefined) return whole;
      if (name !== "slugify") return name === "inputs" ? "$.inputs" : `include "${name}"`;
      const helper = `slugify-${length}-${isSmart}`;
      helpers.add(slugify(helper, length, isSmart === "true"));
      return `include "${helper}"`;
    });
  // Only to collect the helpers.
  for (const text of new Set(jobs.map((job) => job.text)))
    for (const [call] of text.matchAll(/slugify[ \w]*/g)) rewrite(call);
  return renderTemplates(jobs, { ...options, rewrite, helpers: [...helpers].join("") }, settings);
}
