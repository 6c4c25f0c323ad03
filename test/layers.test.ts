import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** docs/development.md shows the same list. */
const LAYERS = `base schema api indexes yaml facts convert cel check explain diff
  io sources site publish generate inputs gitops validate commands cli`.split(/\s+/);
const PORTABLE = LAYERS.slice(0, LAYERS.indexOf("io"));

const files = readdirSync("src", { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"));
const textOf = (file) => readFileSync(`src/${file}`, "utf8");
const folderOf = (file) => file.split("/")[0];

/** Type-only and lazy imports count too. */
const importsOf = new Map(
  files.map((file) => [
    file,
    [...textOf(file).matchAll(/(?:from |import\(|import )"(\.[^"]+)\.js"/g)].map(
      ([, path]) => `${posix.join(posix.dirname(file), path)}.ts`,
    ),
  ]),
);

function reachableFrom(roots) {
  const reached = new Set(roots);
  for (const file of reached) for (const target of importsOf.get(file)) reached.add(target);
  return reached;
}

test("a folder imports only from those above it", () => {
  const rank = (file) => (file === "index.ts" ? Infinity : LAYERS.indexOf(folderOf(file)));
  const mayImport = (file, target) =>
    folderOf(file) === "browser"
      ? ["browser", ...PORTABLE].includes(folderOf(target))
      : rank(target) >= 0 && rank(target) <= rank(file);
  const wrong = files.flatMap((file) =>
    importsOf.get(file).flatMap((target) => (mayImport(file, target) ? [] : [`${file} imports ${target}`])),
  );
  expect(wrong).toEqual([]);
  expect(new Set(files.map(folderOf))).toEqual(new Set([...LAYERS, "browser", "index.ts"]));
});

test.each([
  ["generate", /^check\/(?!crd\/warnings\.ts)/],
  ["gitops", /^(generate|site)\//],
  ["publish", /^sources\//],
])("%s imports nothing like %s", (folder, banned) => {
  const targets = files.filter((file) => folderOf(file) === folder).flatMap((file) => importsOf.get(file));
  expect(targets.filter((target) => banned.test(target))).toEqual([]);
});

test("no file leads back to itself", () => {
  expect(files.filter((file) => reachableFrom(importsOf.get(file)).has(file))).toEqual([]);
});

test("checking, explaining, comparing and the browser use nothing of Node", () => {
  const roots = files.filter((file) => ["check", "explain", "diff", "browser"].includes(folderOf(file)));
  const usesNode = (file) => /"node:|\bBuffer\b|\bprocess\.[a-z]/.test(textOf(file));
  expect([...reachableFrom(roots)].filter(usesNode)).toEqual([]);
});
