import { statSync } from "node:fs";
import { describeError, Failure } from "../../base/errors.js";
import { silentLog } from "../../base/log.js";
import { decodeText } from "../../base/text.js";
import { catalogOf, catalogReader } from "../../check/catalog.js";
import { checkDocument } from "../../check/document.js";
import { syntaxResult } from "../../check/findings.js";
import { CRD_KIND, InputCrds } from "../../check/input-crds.js";
import type { CheckContext } from "../../check/resource.js";
import type { Result } from "../../check/results.js";
import { listInputs } from "../../io/inputs.js";
import { ROOT_INDEX } from "../../model/indexes.js";
import { scanDocuments, YamlFailure } from "../../yaml/documents.js";
import { exclusions, manifestsIn } from "./other-files.js";
import { chooseSteps, type SiteSettings } from "./steps.js";

export interface ValidateOptions extends SiteSettings {
  /** Files, folders, URLs and "-". */
  paths: readonly string[];
  /** False lets unknown fields and repeated keys through. */
  strict?: boolean;
  /** Kinds or groups that may have no schema. */
  waive?: readonly string[];
  /** Waives every kind that a CRD may define. */
  ignoreMissingSchemas?: boolean;
  /** Globs for the files and folders to leave out. */
  exclude?: readonly string[];
  /** Skips what is no manifest in named files too, and not only in folders. */
  skipOtherFiles?: boolean;
}

export interface Validation {
  /** The collections that each resource is checked against, in order. */
  releases: string[];
  /** One file is read at a time, as these are taken. */
  results: AsyncIterable<Result>;
}

interface InputText {
  origin: string;
  text: string;
  isInFolder: boolean;
}

/** What `validate` does. */
export async function validateManifests(options: ValidateOptions): Promise<Validation> {
  const context = await contextFor(options);
  const readInputs = inputReader(options);
  async function* results(): AsyncGenerator<Result> {
    // A CRD may come after its resources. Reading twice keeps memory flat, where holding them back would not.
    for await (const input of readInputs()) {
      if (input instanceof Error || !input.text.includes(CRD_KIND)) continue;
      for (const each of manifestsIn(input.origin, input.text)) if (!(each instanceof Error)) context.crds.offer(each);
    }
    for await (const input of readInputs()) {
      if (input instanceof Error) yield { type: "unreadable", message: describeError(input) };
      else yield* checkFile(input, context, options);
    }
  }
  return { releases: context.steps.flatMap(({ name }) => name ?? []), results: results() };
}

async function contextFor(options: ValidateOptions): Promise<CheckContext> {
  const { site, root, names } = await chooseSteps(options);
  const variant = options.strict === false ? "standalone" : "strict";
  const readCatalog = catalogReader(site, variant);
  const collections = root.collections.map(({ name }) => name);
  const unknown = options.with?.find((name) => !collections.includes(name) && !Object.hasOwn(root.aliases, name));
  if (unknown !== undefined) {
    const others = root.collections.filter(({ type }) => type !== "release").map(({ name }) => name);
    const hint = others.length > 0 ? `it has ${others.join(", ")}` : "gen --crd adds one";
    throw new Failure(site.locate(ROOT_INDEX), `has no collection named ${unknown}; ${hint}`);
  }
  const steps = await Promise.all(names.map(async (name) => ({ name, kinds: await readCatalog(name) })));
  const added = await Promise.all((options.with ?? []).map(readCatalog));
  return {
    steps: steps.length > 0 ? steps : [{ name: undefined, kinds: catalogOf([]) }],
    added: catalogOf(added.flatMap((catalog) => [...catalog.values()])),
    crds: new InputCrds(async (documents) => {
      const { servedKindsOf } = await import("../../convert/crd/served-kinds.js");
      return servedKindsOf(documents, variant, options.log ?? silentLog);
    }),
    lifecycle: root.lifecycle?.kinds ?? [],
    waive: options.waive ?? [],
    ignoreMissingSchemas: options.ignoreMissingSchemas ?? false,
  };
}

/** Returns a function that goes through the inputs. A pipe or a URL is read only once, and kept. */
function inputReader({ paths, exclude = [], site }: ValidateOptions): () => AsyncGenerator<InputText | Error> {
  const isExcluded = exclusions(exclude, site);
  const kept = new Map<string, InputText | Error>();
  const isFile = (path: string): boolean =>
    path !== "-" && statSync(path, { throwIfNoEntry: false })?.isFile() === true;

  async function* read(path: string): AsyncGenerator<InputText | Error> {
    try {
      for (const { isInFolder, read } of listInputs([path], isExcluded)) {
        const input = await read().then(
          ({ origin, bytes }) => ({ origin, text: decodeText(bytes), isInFolder }),
          (error: Error) => error,
        );
        if (!isInFolder && (input instanceof Error || !isFile(path))) kept.set(path, input);
        yield input;
      }
    } catch (error) {
      yield error as Error;
    }
  }
  return async function* () {
    for (const path of new Set(paths)) {
      const input = kept.get(path);
      if (input) yield input;
      else if (!isExcluded(path)) yield* read(path);
    }
  };
}

async function* checkFile(input: InputText, context: CheckContext, options: ValidateOptions): AsyncGenerator<Result> {
  const { origin, text } = input;
  const maySkip = input.isInFolder || options.skipOtherFiles;
  let isSkipped = maySkip;
  for (const document of maySkip ? manifestsIn(origin, text) : scanDocuments(origin, text)) {
    isSkipped = false;
    if (document instanceof YamlFailure) yield syntaxResult(origin, document);
    else {
      const checked = options.strict === false ? { ...document, duplicateKeys: [] } : document;
      yield checkDocument(checked, context);
    }
  }
  if (isSkipped) yield { type: "skipped", file: origin };
}
