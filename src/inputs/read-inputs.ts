import { statSync } from "node:fs";
import { getHeapStatistics } from "node:v8";
import { describeError } from "../base/errors.js";
import { stringifyJson } from "../base/json.js";
import { decodeText } from "../base/text.js";
import { isUrl } from "../base/urls.js";
import type { Result } from "../check/results.js";
import { type Input, listInputs, shownInputs } from "../io/inputs.js";
import type { InMemory, InputOptions } from "./options.js";

export interface InputText {
  origin: string;
  text: string;
  /** "folder" is a file that was met in one, and "file" one that the user named. Text in memory counts as a pipe. */
  from: "folder" | "file" | "url" | "pipe";
}

/** An input that has been read, and gives its text once more. */
export type KeptInput = () => Promise<InputText | Error>;

/** Past this many characters in all, a file or a folder is read a second time, so that memory stays bounded. */
const keptCharacters = (): number => Math.min(32_000_000, getHeapStatistics().heap_size_limit / 64);

/** Shows every input to `onText`, and then gives them as often as wanted. A pipe or a URL cannot be read again, so it is always kept. */
export async function readInputs(
  options: InputOptions,
  onText: (input: InputText) => void,
): Promise<Iterable<KeptInput>> {
  const listings: (() => Iterable<KeptInput>)[] = [];
  let room = keptCharacters();
  for (const list of listingsOf(options)) {
    let kept: KeptInput[] | undefined = [];
    for (const read of list()) {
      const input = await read();
      const isText = !(input instanceof Error);
      if (isText) onText(input);
      if (isText) room -= input.text.length;
      if (isText && isOnDisk(input) && room < 0) kept = undefined;
      kept?.push(keep(input));
    }
    listings.push(() => kept ?? list());
  }
  return {
    *[Symbol.iterator]() {
      for (const list of listings) yield* list();
    },
  };
}

export const unreadable = (error: Error): Result => ({
  type: "unreadable",
  message: describeError(error),
  ...(error instanceof UnreadableInput && { input: error.input }),
});

class UnreadableInput extends Error {
  constructor(
    readonly input: string,
    cause: unknown,
  ) {
    super(describeError(cause), { cause });
  }
}

export const isOnDisk = ({ from }: InputText): boolean => from === "folder" || from === "file";

function keep(input: InputText | Error): KeptInput {
  return async () => input;
}

/** For each path, and for the manifests in memory, a function that lists its inputs. */
function listingsOf(options: InputOptions): (() => Iterable<KeptInput>)[] {
  const paths = [...new Set(options.paths)].filter((path) => !options.isExcluded(path));
  const inMemory = (): KeptInput[] => options.manifests.map((manifest, index) => keep(textOf(manifest, index)));
  return [...paths.map((path) => () => readersAt(path, options)), inMemory];
}

function* readersAt(path: string, options: InputOptions): Generator<KeptInput> {
  try {
    for (const input of listInputs([path], options)) yield () => readText(input, path);
  } catch (error) {
    yield keep(new UnreadableInput(shownInputs([path]), error));
  }
}

async function readText({ location, isInFolder, read }: Input, path: string): Promise<InputText | Error> {
  try {
    const { origin, bytes } = await read();
    return { origin, text: decodeText(bytes), from: isInFolder ? "folder" : sortOf(path) };
  } catch (error) {
    return new UnreadableInput(shownInputs([location]), error);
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
