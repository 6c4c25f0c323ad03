import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { FieldPath } from "../base/path.js";
import { textAt } from "../base/path.js";
import { decodeText } from "../base/text.js";
import { linesOf, type Place } from "../inputs/manifest.js";
import { readLocalDocument } from "../io/local-file.js";
import { scanDocuments, type YamlDocument, YamlFailure } from "../yaml/documents.js";

/** A document whose fields may each be written in another file. */
export interface Traced extends YamlDocument {
  locate(path: FieldPath): Place;
}

export function traced(document: YamlDocument): Traced {
  return { ...document, locate: (path) => ({ file: document.origin, ...document.locate(path) }) };
}

export interface SourceFile {
  /** As a message shows it. */
  name: string;
  text: string;
  documents: Traced[];
  faults: YamlFailure[];
}

export function sourceFile(name: string, text: string): SourceFile {
  const file: SourceFile = { name, text, documents: [], faults: [] };
  for (const each of scanDocuments(name, text)) {
    if (each instanceof YamlFailure) file.faults.push(each);
    else file.documents.push(traced(each));
  }
  return file;
}

/** The user's files by their absolute paths, each read and parsed once. Nothing here writes. */
export class Repository {
  private readonly files = new Map<string, SourceFile>();
  private readonly lines = new Map<string, string[]>();

  constructor(private readonly showsAbsolutePaths: boolean) {}

  shown(path: string): string {
    return this.showsAbsolutePaths ? path : relative("", path) || ".";
  }

  startOf(path: string): Place {
    return { file: this.shown(path), line: 1, column: 1 };
  }

  read(path: string, text?: string): SourceFile {
    const file = this.files.get(path) ?? sourceFile(this.shown(path), text ?? readText(path));
    this.files.set(path, file);
    return file;
  }

  /** None for a file that is not on disk, such as a template of a packed chart. */
  linesOf(file: string): string[] {
    const path = resolve(file);
    const lines = this.lines.get(path) ?? (isFile(path) ? linesOf(readText(path)) : []);
    this.lines.set(path, lines);
    return lines;
  }
}

export const readText = (path: string): string => decodeText(readLocalDocument(path).bytes);

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

export const isBelow = (path: string, folder: string): boolean => path === folder || path.startsWith(join(folder, sep));

/** The one path that a file is known by, though links lead to its folder. */
export const canonical = (file: string): string => join(realpathSync(dirname(file)), basename(file));

/** The folders that hold `file`, from the top of its git repository down. */
export function foldersAbove(file: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(resolve(file)); folder !== dirname(folder); folder = dirname(folder)) {
    folders.unshift(folder);
    if (existsSync(join(folder, ".git"))) break;
  }
  return folders;
}

export const isKind = ({ value }: YamlDocument, group: string, kind: string): boolean =>
  textAt(value, "kind") === kind && textAt(value, "apiVersion")?.split("/")[0] === group;

export const nameOf = (value: unknown): string => textAt(value, "metadata", "name") ?? "";
