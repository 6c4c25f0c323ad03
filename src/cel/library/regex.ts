import { type CelFunc, celFunc, celMethod } from "@bufbuild/cel";
import { search } from "../../schema/go-patterns.js";
import { spendOnTraversal } from "../budget.js";
import { BOOL, DYN, INT, STRING } from "./opaque.js";

function meteredSearch(pattern: string, text: string): ReturnType<typeof search> {
  spendOnTraversal((text.length * pattern.length) / 4);
  return search(pattern, text);
}

function findAll(text: string, pattern: string, limit = -1n): string[] {
  const matcher = meteredSearch(pattern, text);
  const found: string[] = [];
  for (let end = -1; found.length !== Number(limit) && matcher.find(); end = matcher.end()) {
    // Go ignores an empty match that touches the one before.
    if (matcher.end() > end) found.push(matcher.group() ?? "");
  }
  return found;
}

export const regexFunctions: CelFunc[] = [
  celFunc("matches", [STRING, STRING], BOOL, (text, pattern) => meteredSearch(pattern, text).find()),
  celMethod("matches", STRING, [STRING], BOOL, function (pattern) {
    return meteredSearch(pattern, this).find();
  }),
  celMethod("find", STRING, [STRING], STRING, function (pattern) {
    return findAll(this, pattern, 1n)[0] ?? "";
  }),
  celMethod("findAll", STRING, [STRING], DYN, function (pattern) {
    return findAll(this, pattern);
  }),
  celMethod("findAll", STRING, [STRING, INT], DYN, function (pattern, limit) {
    return findAll(this, pattern, limit);
  }),
];
