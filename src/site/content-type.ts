import { extname } from "node:path";

const TYPES = new Map([
  [".json", "application/json"],
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".md", "text/markdown; charset=utf-8"],
  [".txt", "text/plain; charset=utf-8"],
]);

export function contentTypeOf(path: string): string {
  return TYPES.get(extname(path)) ?? "application/octet-stream";
}
