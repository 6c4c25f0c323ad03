import { readFileSync, statSync } from "node:fs";
import { at } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";
import type { SourceDocument } from "../model/types.js";

export function readLocalDocument(path: string): SourceDocument {
  return at(path, () => {
    if (statSync(path).size > LIMITS.documentBytes)
      throw new Error(`is larger than the limit of ${megabytes(LIMITS.documentBytes)}`);
    return { origin: path, bytes: readFileSync(path) };
  });
}
