import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { convert, widgetCrd } from "../support/crds.js";
import { serve } from "../support/http.js";

const spec = { type: "object", description: "Größe\nand more\n", properties: { size: { type: "integer" } } };
const crd = widgetCrd({ spec });
const clean = stringify(crd);
const inGroup = (group) => stringify(widgetCrd({ spec }, { group }));

test("files, folders, URLs and standard input make one collection", async () => {
  const { url } = await serve((_request, response) => response.end(inGroup("url.example.com")));
  const cwd = scratch({
    "one.yaml": `---\nkind: Namespace\napiVersion: v1\n---\n${clean}---\n`,
    "chart/crds/a.yml": inGroup("folder.example.com"),
    "chart/crds/again.json": crd,
    "chart/crds/patch.yaml": stringify({ ...crd, spec: { conversion: { strategy: "Webhook" } } }),
    "chart/templates/pod.yaml": "{{- if .Values.pod }}\nkind: Pod\n{{- end }}",
  });
  const inputs = ["one.yaml", "chart", url, "-"].flatMap((input) => ["--crd", input]);
  const gen = () =>
    kubeschemas(["gen", ...inputs, "--name", "set", "--out", "site"], { cwd, input: inGroup("stdin.example.com") });
  expect(await gen()).toMatchObject({
    status: 0,
    stdout: "set: 4 kinds, added, in site\n",
    stderr: expect.stringContaining("only patches"),
  });
  expect(readJson(cwd, "site/set-catalog/url.example.com/widget_v1.json")).toEqual(
    readJson(cwd, "site/set-strict/url.example.com-v1/widget.json"),
  );
  expect((await gen()).stdout).toContain("unchanged");
  expect((await kubeschemas(["verify", "--site", "site"], { cwd })).status).toBe(0);
});

test("each served version has a schema of its own", () => {
  const [v1] = crd.spec.versions;
  const versions = [v1, { ...v1, name: "v1beta1", deprecated: true }, { ...v1, name: "v1alpha1", served: false }];
  expect(convert({ ...crd, spec: { ...crd.spec, versions } }).kinds.map(({ kind }) => kind)).toMatchObject([
    { version: "v1", scope: "Namespaced", deprecated: false },
    { version: "v1beta1", deprecated: true },
  ]);
});

test("a CRD gives the same bytes however it is saved", async () => {
  const utf16 = Buffer.from(`\ufeff${clean.replaceAll("\n", "\r\n")}`, "utf16le");
  const forms = {
    "clean.yaml": clean,
    "bom-crlf.yaml": `\ufeff${clean.replaceAll("\n", "\r\n")}`,
    "utf16le.yaml": utf16,
    "utf16be.yaml": Buffer.from(utf16).swap16(),
    "indented.yaml": `# A comment\n---\n${stringify(crd, { indent: 4, indentSeq: false }).replace("scope:", "# why\n    scope:")}...\n`,
    "tabs.json": JSON.stringify(crd, null, "\t"),
    "list.yaml": stringify({ apiVersion: "v1", kind: "List", items: [{ kind: "Secret" }, crd] }),
  };
  const cwd = scratch(forms);
  await Promise.all(
    Object.keys(forms).map((file) =>
      kubeschemas(["gen", "--crd", file, "--name", "a", "--out", `${file}.site`], { cwd }),
    ),
  );
  for (const file of Object.keys(forms))
    expect(readFileSync(join(cwd, `${file}.site/a-strict/example.com-v1/widget.json`), "utf8"), file).toBe(
      convert(crd).text,
    );
});

test("additionalProperties: true is warned of, with its place", () => {
  const text = stringify(widgetCrd({ spec: { type: "array", items: { type: "object", additionalProperties: true } } }));
  const line = text.split("\n").findIndex((each) => each.includes("additionalProperties")) + 1;
  expect(convert(text).warnings).toEqual([
    expect.stringContaining(`crd.yaml:${line}: Widget v1, spec[]: additionalProperties: true`),
  ]);
});

describe("bad input gets one line, and makes no site", () => {
  const bomb = Array.from({ length: 10 }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : "x")}]`).join(
    "\n",
  );
  test.concurrent.for([
    ["no CRD", "# pod\nkind: Pod", /^in.yaml:2: has no CustomResourceDefinition, only Pod/],
    ["an empty file", "", /^in.yaml: has no CustomResourceDefinition/],
    ["a template", `{{- if .Values.crds }}\n${clean}{{- end }}`, /^in.yaml:1:1: is a template/],
    [
      "a quoted template",
      clean.replace("group: example.com", 'group: "{{ .Values.group }}"'),
      /^in.yaml:6: .*spec.group is a template/,
    ],
    ["broken YAML", clean.replace("  scope", " scope"), /^in.yaml:7:2: is not valid YAML/],
    [
      "two CRDs for a kind",
      `${clean}---\n${clean.replace("integer", "string")}`,
      /^in.yaml:\d+: defines Widget of example.com differently from in.yaml:1/,
    ],
    ["an alias bomb", `${bomb}\n${clean}`, /^in.yaml:7:\d+: its aliases expand/],
    [
      "a group that is a path",
      clean.replace("group: example.com", "group: ../x"),
      /^in.yaml:6: the CRD's spec.group must be/,
    ],
    ["a CRD with no names", clean.replace("names:", "nomes:"), /^in.yaml:5: the CRD's spec.names is missing/],
    [
      "a wrong keyword",
      clean.replace("type: integer", "type: int"),
      /^in.yaml:\d+: Widget v1, spec.size: type: must be a JSON type/,
    ],
    ["a reference", clean.replace("type: integer", "$ref: '#/definitions/a'"), /^in.yaml:\d+: .*cannot have a \$ref/],
    ["no served version", clean.replace("served: true", "served: false"), /^in.yaml: has no CRD with a served version/],
  ])("%s", async ([_what, text, message], { expect }) => {
    const cwd = scratch({ "in.yaml": text });
    const { status, stderr } = await kubeschemas(["gen", "--crd", "in.yaml", "--name", "a"], { cwd });
    expect(stderr.replace("error: ", "")).toMatch(message);
    expect([status, stderr.trim().split("\n").length, readdirSync(cwd)]).toEqual([1, 1, ["in.yaml"]]);
  });

  test.concurrent.for([
    ["--name", "../a"],
    ["--name", "v1.33"],
    [],
    ["--name", "a", "--snapshot"],
    ["--name", "a", "--context", "b"],
  ])("wrong usage %#", async (flags, { expect }) => {
    const cwd = scratch({ "in.yaml": clean });
    expect((await kubeschemas(["gen", "--crd", "in.yaml", ...flags], { cwd })).status).toBe(2);
    expect(existsSync(join(cwd, "output"))).toBe(false);
  });
});
