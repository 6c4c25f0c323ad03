import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringifyJson } from "../../base/json.js";
import { decodeText } from "../../base/text.js";
import { isUrl } from "../../base/urls.js";
import { type Input, listInputs } from "../../io/inputs.js";
import { ROOT_INDEX } from "../../model/indexes.js";
import { globMatcher } from "./globs.js";
import type { InMemory, ValidateOptions } from "./options.js";

export interface InputText {
  origin: string;
  text: string;
  /** "folder" is a file that was met in one, and "file" one that the user named. Text in memory counts as a pipe. */
  from: "folder" | "file" | "url" | "pipe";
}

/** An input that has been read, and gives its text once more. */
export type KeptInput = () => Promise<InputText | Error>;

/** Files past this many characters in all are read a second time, so that memory stays flat. */
const KEPT_CHARACTERS = 4_000_000;

/** Reads every input and shows it to `onText`. A pipe or a URL cannot be read again, so it is always kept. */
export async function readInputs(options: ValidateOptions, onText: (input: InputText) => void): Promise<KeptInput[]> {
  const kept: KeptInput[] = [];
  let room = KEPT_CHARACTERS;
  for (const read of readersOf(options)) {
    const input = await read();
    const isText = !(input instanceof Error);
    if (isText) onText(input);
    if (isText) room -= input.text.length;
    kept.push(isText && isOnDisk(input) && room < 0 ? read : keep(input));
  }
  return kept;
}

export const isOnDisk = ({ from }: InputText): boolean => from === "folder" || from === "file";

function keep(input: InputText | Error): KeptInput {
  return async () => input;
}

function* readersOf(options: ValidateOptions): Generator<KeptInput> {
  const isExcluded = exclusions(options);
  for (const path of new Set(options.paths)) {
    if (isExcluded(path)) continue;
    try {
      for (const input of listInputs([path], isExcluded)) yield () => readText(input, path);
    } catch (error) {
      yield keep(error as Error);
    }
  }
  for (const [index, manifest] of (options.manifests ?? []).entries()) yield keep(textOf(manifest, index));
}

async function readText({ isInFolder, read }: Input, path: string): Promise<InputText | Error> {
  try {
    const { origin, bytes } = await read();
    return { origin, text: decodeText(bytes), from: isInFolder ? "folder" : sortOf(path) };
  } catch (error) {
    return error as Error;
  }
}

function sortOf(path: string): InputText["from"] {
  if (isUrl(path)) return "url";
  return path !== "-" && statSync(path).isFile() ? "file" : "pipe";
}

function textOf({ name, content }: InMemory, index: number): InputText {
  const text = typeof content === "string" ? content : stringifyJson(content);
  return { origin: name ?? `<manifest ${index + 1}>`, text, from: "pipe" };
}

/** Returns a test for the paths that are left out: the site, and what a glob names. */
export function exclusions({ exclude = [], root, site }: ValidateOptions): (path: string) => boolean {
  const folder = isUrl(site) || !existsSync(join(site, ROOT_INDEX)) ? undefined : resolve(site);
  const isNamed = globMatcher(exclude, root);
  return (path) => resolve(path) === folder || isNamed(path);
}
