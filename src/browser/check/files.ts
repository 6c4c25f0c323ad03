// The editor holds one text. A line such as `--- # file: web.yaml` starts each file that was opened, so that the names
// survive edits and reloads, and the whole is still a stream of YAML documents.

export interface NamedText {
  name: string;
  text: string;
}

export interface Section extends NamedText {
  /** How many of the editor's lines come before its first. */
  offset: number;
}

/** The name of what stands before any file. */
export const PASTED = "manifest";

const HEADER = "--- # file: ";

/** The files within a text. Each gets a name of its own. */
export function splitFiles(text: string): Section[] {
  const lines = text.split("\n");
  const headers = lines.flatMap((line, position) => (line.startsWith(HEADER) ? position : []));
  const counts = new Map<string, number>();
  return [-1, ...headers].map((header, position) => {
    const name = lines[header]?.slice(HEADER.length).trim() ?? PASTED;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const own = lines.slice(header + 1, headers[position]).join("\n");
    return { name: count > 1 ? `${name} (${count})` : name, text: own, offset: header + 1 };
  });
}

const withLastBreak = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

export function appendFiles(text: string, files: readonly NamedText[]): string {
  const added = files.map((file) => `${HEADER}${file.name.replace(/\s/g, " ")}\n${file.text}`);
  return [text.trim() === "" ? "" : text, ...added].map(withLastBreak).join("");
}
