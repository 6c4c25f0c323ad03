// Keeps what the servers showed of their types in src/facts/defaults/types.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { compareText } from "../../src/base/text.js";
import type { GoField, GoTypes } from "../../src/facts/defaults/go-types.js";
import type { SeenTypes } from "./probe.js";

type Forms = GoTypes["types"][string][string];

const sortedKeys = (...records: (object | undefined)[]): string[] =>
  [...new Set(records.flatMap((record) => Object.keys(record ?? {})))].sort(compareText);

function formAt(forms: Forms, minor: number): GoField | undefined {
  const found = forms.findLast(({ since = 0 }) => since <= minor);
  if (!found) return undefined;
  const { since: _since, ...form } = found;
  return form;
}

/** One form for each run of minors that agree. A field that has gone keeps its last form, less the default. */
function asRuns(minors: readonly number[], fieldAt: (minor: number) => GoField | undefined): Forms {
  const forms: Forms = [];
  let last: GoField | undefined;
  for (const minor of minors) {
    const { default: _default, ...gone } = last ?? {};
    const field = fieldAt(minor) ?? (last && gone);
    if (field && !isDeepStrictEqual(field, last)) forms.push(minor === minors[0] ? field : { since: minor, ...field });
    last = field;
  }
  return forms;
}

/** Replaces what is known of `minor`, or with no `seen` forgets it. */
export function withMinor(known: GoTypes, minor: number, seen?: SeenTypes): GoTypes {
  const minors = [...known.minors.filter((each) => each !== minor), ...(seen ? [minor] : [])].sort((a, b) => a - b);
  const types: GoTypes["types"] = {};
  for (const type of sortedKeys(known.types, seen?.types)) {
    const [before, now] = [known.types[type], seen?.types[type]];
    for (const name of sortedKeys(before, now)) {
      // A whole type that a server lacks is as the others have it.
      const fieldAt = (each: number): GoField | undefined =>
        now && (each === minor || !before) ? now[name] : formAt(before?.[name] ?? [], each);
      const forms = asRuns(minors, fieldAt);
      const isPlain = forms.every((form) => Object.keys(form).every((key) => key === "since"));
      if (!isPlain) types[type] = { ...types[type], [name]: forms };
    }
  }
  const kinds = { ...known.kinds, ...seen?.kinds };
  return {
    formatVersion: 1,
    minors,
    kinds: Object.fromEntries(sortedKeys(kinds).map((key) => [key, kinds[key] ?? ""])),
    types,
  };
}

/** One kind or type a line, so that a change reads well in a pull request. */
export function recordTypes(src: string, minor: number, seen?: SeenTypes): void {
  const file = join(src, "facts/defaults/types.json");
  const { minors, kinds, types } = withMinor(JSON.parse(readFileSync(file, "utf8")), minor, seen);
  const lines = (record: object): string =>
    Object.entries(record)
      .map(([key, value]) => `\n    ${JSON.stringify(key)}: ${JSON.stringify(value)}`)
      .join(",");
  const members = [
    `"minors": ${JSON.stringify(minors)}`,
    `"kinds": {${lines(kinds)}\n  }`,
    `"types": {${lines(types)}\n  }`,
  ];
  writeFileSync(file, `{\n  "formatVersion": 1,\n  ${members.join(",\n  ")}\n}\n`);
}
