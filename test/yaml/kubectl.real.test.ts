import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { kubectl } from "../../scripts/support/programs.js";
import { hasShared, sharedPath } from "../../scripts/support/shared.js";
import { stringifyJson } from "../../src/base/json.js";
import { readDocuments, scanDocuments } from "../../src/yaml/documents.js";
import { run, scratch } from "../support/cli.js";

const BODIES = [
  "  a:\n  - b: 1\n    c:\n    - - x\n      - z\n    - |\n      t\n\n      u\n  -\n    d: &x\n      e: f\n  - *x\n",
  "  g: >+\n   a\n    b\n\n   c\n\n  h: |2-\n     i\n  j: k\n    l\n\n    m # n\n",
  "  ? a\n  : b\n  d: [e, {f: g, h}, i: j,\n   k]\n  args: [-f, -, 'it''s', http://x/z]\n",
  '  &a k: !!str 1\n  "q": "w\\\n  e \\t\n\n   \\x41"\n  m: &m {p: 010, q: on}\n  o:\n    <<: *m\n    p: 1e3\n',
];
const INSERTS = [..." \n\t:-?,[]{}#'\"\\|>%x1~", ": ", "- ", " #", "\n  ", "\n    ", "&b ", "*x", "\r\n", ""];

const edit = fc.tuple(fc.nat(), fc.constantFrom(...INSERTS), fc.nat(1));
const body = fc.tuple(fc.constantFrom(...BODIES), fc.array(edit, { maxLength: 2 })).map(([text, edits]) =>
  edits.reduce((each, [place, insert, removed]) => {
    const at = 2 + (place % each.length);
    return each.slice(0, at) + insert + each.slice(at + removed);
  }, text),
);

test("reads seeded variations of YAML as kubectl does", async () => {
  const folder = join(scratch(), "texts");
  mkdirSync(folder);
  const texts = fc
    .sample(body, { seed: 13, numRuns: 3000 })
    .map((spec, n) => `apiVersion: x.io/v1\nkind: X\nmetadata:\n  name: n${n}\nspec:\n${spec}`);
  for (const [n, text] of texts.entries()) writeFileSync(join(folder, `${n}.yaml`), text);

  // With --local it asks no server, and it goes on past a file that it cannot read.
  const template = "jsonpath={.metadata.name} {@}{'\\n'}";
  const flags = ["--local", "-f", folder, "-o", template, "--server", "http://127.0.0.1:1"];
  const { stdout } = await run(await kubectl(), ["annotate", ...flags, "a=b"], {
    env: { KUBECONFIG: join(folder, "none") },
  });
  const lines = stdout
    .trim()
    .split("\n")
    .map((line) => /^n(\d+) (.*)/.exec(line));
  const theirs = new Map(lines.map(([, n, json]) => [Number(n), JSON.parse(json).spec]));
  expect(theirs.size).toBeGreaterThan(1000);
  expect(theirs.size).toBeLessThan(2500);

  for (const [n, text] of texts.entries()) {
    const [first] = scanDocuments("f", text);
    const ours = first instanceof Error ? undefined : JSON.parse(stringifyJson(first.value)).spec;
    expect(ours, JSON.stringify(text)).toEqual(theirs.get(n));
  }
});

test.runIf(hasShared)("reads the shared texts as kubectl did", () => {
  for (const line of readFileSync(sharedPath("cases/yaml.jsonl"), "utf8").trim().split("\n")) {
    const { id, text, specs } = JSON.parse(line);
    const read = () => readDocuments({ origin: id, bytes: Buffer.from(text) }).map(({ value }) => value.spec ?? null);
    if (specs) expect(JSON.parse(stringifyJson(read())), id).toEqual(specs);
    else expect(read, id).toThrow();
  }
});
