import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { Failure } from "../base/errors.js";
import { type FieldPath, listAt, textAt, valueAt } from "../base/path.js";
import { rememberedByText } from "../base/sharing.js";
import { compareText, decodeText } from "../base/text.js";
import { syntaxResult } from "../check/findings.js";
import { type Item, linesOf, type Place } from "../inputs/manifest.js";
import { type Boundary, OUTSIDE, realPath } from "../io/boundary.js";
import { readLocalDocument } from "../io/local-file.js";
import { scanDocuments, type YamlDocument, YamlFailure } from "../yaml/documents.js";

/** A document whose fields may each be written in another file. */
export interface Traced extends YamlDocument {
  locate(path: FieldPath): Place;
}

export function traced(document: YamlDocument): Traced {
  const { origin, value, duplicateKeys, locate } = document;
  return { origin, value, duplicateKeys, locate: (path) => ({ file: origin, ...locate(path) }) };
}

export interface SourceFile {
  /** As a message shows it. */
  name: string;
  text: string;
  documents: Traced[];
  faults: YamlFailure[];
}

export function sourceFile(name: string, text: string): SourceFile {
  const scanned = [...scanDocuments(name, text)];
  const documents = scanned.filter((each): each is YamlDocument => !(each instanceof YamlFailure)).map(traced);
  return { name, text, documents, faults: scanned.filter((each) => each instanceof YamlFailure) };
}

/** Its documents among its faults, as the text has them. */
export function inTextOrder({ documents, faults }: SourceFile): readonly (Traced | YamlFailure)[] {
  const lineOf = (each: Traced | YamlFailure): number =>
    (each instanceof YamlFailure ? each.position : each.locate([])).line;
  return faults.length === 0 ? documents : [...documents, ...faults].sort((a, b) => lineOf(a) - lineOf(b));
}

export const syntaxResults = ({ name, faults }: SourceFile): Item[] => faults.map((fault) => syntaxResult(name, fault));

/** The user's files by their absolute paths, each read and parsed once. Nothing here writes, or reads outside the boundary. */
export class Repository {
  private readonly files = new Map<string, SourceFile>();
  private readonly lines = new Map<string, string[]>();
  private readonly realFolder = rememberedByText(realPath, Number.POSITIVE_INFINITY);
  private readonly foldersDownTo = rememberedByText((path) => this.findFoldersDownTo(path), Number.POSITIVE_INFINITY);

  constructor(
    private readonly showsAbsolutePaths: boolean,
    private readonly boundary: Boundary,
  ) {}

  shown(path: string): string {
    return this.showsAbsolutePaths ? path : relative("", path) || ".";
  }

  startOf(path: string): Place {
    return { file: this.shown(path), line: 1, column: 1 };
  }

  read(path: string, text?: string): SourceFile {
    const file = this.files.get(path) ?? sourceFile(this.shown(path), text ?? this.text(path));
    this.files.set(path, file);
    return file;
  }

  /** The one path that a file is known by, though links lead to its folder. */
  canonical(file: string): string {
    return join(this.realFolder(dirname(file)), basename(file));
  }

  text(path: string): string {
    if (!this.boundary.holds(path)) throw new Failure(this.shown(path), OUTSIDE);
    return this.files.get(path)?.text ?? readText(path);
  }

  hasFile(path: string): boolean {
    return isFile(path) && this.boundary.holds(path);
  }

  hasFolder(path: string): boolean {
    return isFolder(path) && this.boundary.holds(path);
  }

  /** None for a file that is not on disk, such as a template of a packed chart. */
  linesOf(file: string): string[] {
    const path = resolve(file);
    const lines = this.lines.get(path) ?? (this.hasFile(path) ? linesOf(this.text(path)) : []);
    this.lines.set(path, lines);
    return lines;
  }

  /** The files and folders below `folder`, each folder before what it holds. Like Go's walk, it enters no link. */
  *walk(folder: string, enters: (folder: string) => boolean = () => true): Generator<Entry> {
    const entries = this.hasFolder(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      const path = join(folder, entry.name);
      if (entry.name === ".git" || (entry.isSymbolicLink() && isFolder(path))) continue;
      yield { path, isFolder: entry.isDirectory() };
      if (entry.isDirectory() && enters(path)) yield* this.walk(path, enters);
    }
  }

  /** The folders that hold `file`, from the top of its repository down. */
  foldersAbove(file: string): readonly string[] {
    return this.foldersDownTo(dirname(resolve(file)));
  }

  private findFoldersDownTo(path: string): string[] {
    const folder = this.realFolder(path);
    const top = this.boundary.topAbove(folder);
    if (top === undefined) return [];
    const steps = relative(top, folder).split(sep).filter(Boolean);
    return [top, ...steps.map((_, index) => join(top, ...steps.slice(0, index + 1)))];
  }
}

export interface Entry {
  path: string;
  isFolder: boolean;
}

/** Whether an error is a file's or a folder's fault, and not ours. */
export const isUnreadable = (error: unknown): boolean =>
  error instanceof Failure || (error instanceof Error && "syscall" in error);

export const readText = (path: string): string => decodeText(readLocalDocument(path).bytes);

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** With forward slashes on any system. */
export const pathFrom = (folder: string, path: string): string => relative(folder, path).split(sep).join("/");

export const isKind = ({ value }: { value: unknown }, group: string, kind: string): boolean =>
  textAt(value, "kind") === kind && textAt(value, "apiVersion")?.split("/")[0] === group;

export const nameOf = (value: unknown): string => textAt(value, "metadata", "name") ?? "";

export const namespaceOf = (value: unknown): string | undefined => textAt(value, "metadata", "namespace") || undefined;

/** What stands at `path`, as a document of its own. */
export function partAt({ origin, value, locate }: Traced, path: FieldPath): Traced {
  return { origin, value: valueAt(value, path), locate: (within) => locate([...path, ...within]), duplicateKeys: [] };
}

/** The items of the list at `path`. */
export const partsAt = (document: Traced, path: FieldPath): Traced[] =>
  listAt(document.value, ...path).map((_, index) => partAt(document, [...path, index]));
