import { Ajv } from "ajv";
import { expect } from "vitest";
import { isSwitchedOff } from "../../src/api/announcements.js";
import { restoreSpelling } from "../../src/schema/file-spelling.js";
import { readJson } from "./cli.js";

// This reads each kind's own strict file, where `diff` reads _definitions.json, and shares no code with it.

const SAMPLES = ["a", "1", "YQ==", "2025-01-02T03:04:05Z", 1, 2 ** 40, 1.5, true, {}, { a: "a" }, { a: {} }];
const VALUES = [...SAMPLES, [], ...SAMPLES.map((sample) => [sample])];

/** The strict schemas of one collection. */
function schemasOf(site, collection) {
  const { kinds } = readJson(site, collection, "index.json");
  const entryOf = (name) => kinds.find(({ apiVersion, kind }) => apiVersion === name.apiVersion && kind === name.kind);
  const files = new Map();
  function at(place) {
    const { path } = entryOf(place).strict;
    if (!files.has(path)) files.set(path, restoreSpelling(readJson(site, path)));
    const { definitions } = files.get(path);
    const follow = (node) => definitions?.[(node?.$ref ?? node?.allOf?.[0]?.$ref)?.split("/")[2]] ?? node;
    const step = (node, name) =>
      follow(name === "[]" ? node?.items : name === "*" ? node?.additionalProperties : node?.properties?.[name]);
    const names = place.path.replaceAll("[]", ".[]").split(".");
    const parent = names.slice(0, -1).reduce(step, files.get(path));
    const schema = step(parent, names.at(-1));
    return {
      exists: schema !== undefined,
      isRefused: !schema && parent?.additionalProperties === false,
      isRequired: parent?.required?.includes(names.at(-1)) ?? false,
      accepted: (values) => {
        const check = new Ajv({ strict: false, validateSchema: false }).compile({ ...schema, definitions });
        return values.filter((value) => check(value));
      },
    };
  }
  return { entryOf, at };
}

const losesOneOf = (values, before, after) => {
  const accepted = before.accepted(values);
  return after.accepted(accepted).length < accepted.length;
};

const CLAIMS = {
  "field-added": (before, after) => !before.exists && after.exists && !after.isRequired,
  "field-removed": (before, after, { breaking }) => before.exists && (breaking ? after.isRefused : !after.exists),
  "field-required": (before, after) => !before.isRequired && after.isRequired,
  "field-optional": (before, after) => before.isRequired && !after.isRequired,
  "field-retyped": (before, after, { breaking }) => !breaking || losesOneOf(VALUES, before, after),
  "enum-removed": (before, after, { breaking, values }) => !breaking || losesOneOf(values, before, after),
  "enum-added": (_before, _after, { breaking }) => !breaking,
};

/** Holds each change of a difference between two releases against their schemas. Returns the sort of each. */
export function checkChanges(site, { from, to, changes }) {
  const [older, newer] = [schemasOf(site, from), schemasOf(site, to)];
  for (const change of changes) {
    const label = `${from} to ${to}: ${change.change} ${change.field ?? change.kind}`;
    // 1.16 stopped serving kinds that its spec, and so the site, still has.
    if (change.change === "kind-removed" && !isSwitchedOff(change, to))
      expect.soft([Boolean(older.entryOf(change)), newer.entryOf(change)], label).toEqual([true, undefined]);
    if (change.change === "kind-rescoped")
      expect.soft(newer.entryOf(change).scope, label).not.toBe(older.entryOf(change).scope);
    for (const place of change.places?.slice(0, change.breaking ? undefined : 1) ?? []) {
      const holds = CLAIMS[change.change](older.at(place), newer.at(place), change);
      expect.soft(holds, `${label} at ${place.apiVersion} ${place.kind} ${place.path}`).toBe(true);
    }
  }
  return changes.map(({ change }) => change);
}
