import { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { sha256 } from "../../base/digest.js";
import { Failure, reasonOf } from "../../base/errors.js";
import { LIMITS, megabytes } from "../../base/limits.js";
import type { SourceDocument } from "../../schema/types.js";
import { type Files, isGzip } from "../projects/crd-files.js";

/** What may still be unpacked. An archive shares it with the archives inside it. */
interface Budget {
  bytes: number;
}

const PACKED_SUBCHART = /(^|\/)charts\/[^/]+\.tgz$/;
const DEEPEST_SUBCHART = 10;

export const digestOf = (...files: Uint8Array[]): string => `sha256:${sha256(...files)}`;

/** The files of a .tgz, in memory. A chart's packed subcharts become folders beside where they were. */
export function unpack(archive: SourceDocument): Promise<Files> {
  return unpackNested(archive, { bytes: LIMITS.documentBytes }, 0);
}

async function unpackNested(archive: SourceDocument, budget: Budget, depth: number): Promise<Files> {
  if (depth > DEEPEST_SUBCHART)
    throw new Failure(archive.origin, `has subcharts deeper than the limit of ${DEEPEST_SUBCHART}`);
  const files = new Map<string, Uint8Array>();
  for (const [path, bytes] of await readTar(archive, budget)) {
    if (!PACKED_SUBCHART.test(path)) {
      files.set(path, bytes);
      continue;
    }
    const subchart = await unpackNested({ origin: `${archive.origin}/${path}`, bytes }, budget, depth + 1);
    const folder = path.slice(0, -".tgz".length);
    for (const [inner, content] of withoutTopFolder(subchart)) files.set(`${folder}/${inner}`, content);
  }
  return files;
}

/** Helm drops the first step of each path, whatever its name. */
export function withoutTopFolder(files: Files): Files {
  return new Map([...files].map(([path, bytes]) => [path.slice(path.indexOf("/") + 1), bytes]));
}

async function readTar({ origin, bytes }: SourceDocument, budget: Budget): Promise<Files> {
  if (!isGzip(bytes)) throw new Failure(origin, "is no .tgz archive");
  const entries = extract();
  const expanded = Readable.from(expand({ origin, bytes }, budget));
  expanded.on("error", (error) => entries.destroy(error)).pipe(entries);

  const files = new Map<string, Uint8Array>();
  try {
    for await (const entry of entries) {
      const path = pathWithin(entry.header.name, origin);
      const chunks: Uint8Array[] = [];
      for await (const chunk of entry) chunks.push(chunk as Uint8Array);
      if (entry.header.type === "file") files.set(path, Buffer.concat(chunks));
    }
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(origin, `is a damaged archive: ${reasonOf(error)}`);
  } finally {
    expanded.destroy();
  }
  return files;
}

async function* expand({ origin, bytes }: SourceDocument, budget: Budget): AsyncGenerator<Buffer> {
  for await (const chunk of createGunzip({ chunkSize: 1 << 20 }).end(bytes)) {
    budget.bytes -= chunk.length;
    if (budget.bytes < 0) throw new Failure(origin, `expands past the limit of ${megabytes(LIMITS.documentBytes)}`);
    yield chunk;
  }
}

/** A path in its plain form. Charts packed on Windows have backslashes. */
export function pathWithin(name: string, origin: string): string {
  const steps = name.split(/[/\\]/);
  if (/^([/\\]|[a-z]:)/i.test(name) || steps.includes(".."))
    throw new Failure(origin, `names a path outside itself: ${JSON.stringify(name)}`);
  return steps.filter((step) => step !== "" && step !== ".").join("/");
}
