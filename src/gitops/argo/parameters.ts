import { isRecord, stringifyJson } from "../../base/json.js";
import { type FieldPath, member, textAt, valueAt, valuesIn } from "../../base/path.js";
import { type Item, type Place, unrendered } from "../../inputs/manifest.js";
import { renderGoTemplates } from "../go-templates.js";
import type { TemplateResult } from "../helm/templates.js";
import type { RenderSettings } from "../rendering.js";
import type { Traced } from "../repository.js";
import type { Resource } from "../resource.js";

/** One set of parameters from a generator: nested with `goTemplate`, and else texts under dotted names. */
export type Row = Traced;

export const flatten = (value: unknown): Record<string, string> =>
  Object.fromEntries(
    [...valuesIn(value)].flatMap(([path, each]) =>
      typeof each === "object" && each !== null ? [] : [[path.join("."), String(each ?? "<nil>")]],
    ),
  );

/** Fills parameters into the texts of an ApplicationSet, in its dialect (applicationset/utils/utils.go). */
export class Dialect {
  readonly isGo: boolean;

  constructor(
    private readonly set: Resource,
    private readonly settings: RenderSettings,
  ) {
    this.isGo = set.at("spec", "goTemplate") === true;
  }

  /** The row for nested parameters. */
  row(nested: Traced): Row {
    if (this.isGo) return nested;
    return {
      ...nested,
      value: flatten(nested.value),
      locate: ([name = ""]) => nested.locate(String(name).split(".").filter(Boolean)),
    };
  }

  /** `template` once for each row. */
  async fill(template: Traced, rows: readonly Row[]): Promise<(Traced | Item)[]> {
    const places = templatedTexts(template.value);
    const texts = [...places.keys()];
    const jobs = rows.flatMap((row) => texts.map((text) => ({ text, data: row.value })));
    const results = this.isGo
      ? await this.renderGo(jobs)
      : jobs.map(({ text, data }) => ({ text: fillPlain(text, data) }));
    const resultAt = (row: number, text: number): TemplateResult =>
      results[row * texts.length + text] as TemplateResult;
    return rows.map((row, index) => {
      const own = texts.map((_, text) => resultAt(index, text));
      const failed = own.findIndex(({ error }) => error !== undefined);
      if (failed < 0)
        return filled(
          template,
          new Map(texts.map((text, at) => [text, textAt(own[at], "text") ?? ""])),
          row,
          this.isGo,
        );
      const place = template.locate(places.get(texts[failed] ?? "") ?? []);
      const suitsOthers = rows.some((_, other) => resultAt(other, failed).error === undefined);
      const reason = own[failed]?.error ?? "";
      return suitsOthers
        ? unrendered(row.locate([]), `the template at ${place.file}:${place.line} fails on this: ${reason}`)
        : unrendered(place, reason);
    });
  }

  private renderGo(jobs: { text: string; data: unknown }[]): Promise<TemplateResult[]> {
    const missingKey = this.set.list("spec", "goTemplateOptions").includes("missingkey=error") ? "error" : "default";
    return renderGoTemplates(jobs, { missingKey, slugLength: 50, secrets: this.set.chain.secrets }, this.settings);
  }
}

/** Keys too, each with the first place that has it. */
function templatedTexts(value: unknown): Map<string, FieldPath> {
  const texts = new Map<string, FieldPath>();
  for (const [path, each] of valuesIn(value)) {
    for (const text of [path.at(-1), each]) {
      if (typeof text === "string" && text.includes("{{") && !texts.has(text)) texts.set(text, path);
    }
  }
  return texts;
}

/** A parameter that is not there stays as it is written. */
const fillPlain = (text: string, parameters: unknown): string =>
  text.replace(/\{\{([^{}]*)\}\}/g, (whole, name: string) => textAt(parameters, name.trim()) ?? whole);

function filled(template: Traced, texts: ReadonlyMap<string, string>, row: Row, isGo: boolean): Traced {
  const fill = (value: unknown): unknown => {
    if (typeof value === "string") return texts.get(value) ?? value;
    if (Array.isArray(value)) return value.map(fill);
    return isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, each]) => [fill(key), fill(each)]))
      : value;
  };
  /** A field that is one parameter and nothing else is edited where the generator got that. */
  function locate(path: FieldPath): Place {
    const name = /^\{\{-?\s*\.?([\w.-]+)(?:\s*\|\s*\w+)*\s*-?\}\}$/.exec(textAt(template.value, ...path) ?? "")?.[1];
    const within = isGo ? name?.split(".") : name && [name];
    return within && valueAt(row.value, within) !== undefined ? row.locate(within) : template.locate(path);
  }
  return { ...template, value: fill(template.value), locate };
}

/** What tells one row from another by these parameters. */
export const rowKey = ({ value }: Row, keys: readonly string[]): string =>
  stringifyJson(keys.map((key) => member(value as Record<string, unknown>, key) ?? null));
