import { beforeAll, describe, expect, it } from "vitest";
import { checkSchema } from "../../src/check/schema/check.js";
import { Matcher } from "../../src/schema/matcher.js";
import { validateManifests } from "../../src/validate/validate.js";
import { scratch } from "../support/cli.js";
import { DEPLOYMENT, exampleSite, MISSPELT, widget } from "../support/manifests.js";

let site: string;
beforeAll(async () => {
  site = await exampleSite();
});

async function findingsOf(content, options = {}) {
  const paths = [`${scratch({ "m.yaml": content })}/m.yaml`];
  const { results } = await validateManifests({ site, paths, with: ["widgets"], ...options });
  const lines = [];
  for await (const { findings } of results) {
    lines.push(...findings.map(({ line, column, path, message }) => `${line}:${column} ${path}: ${message}`));
  }
  return lines.map((line) => line.replaceAll("spec.template.spec.containers[0]", "…"));
}

const edited = (from, to) => DEPLOYMENT.replace(from, to);

describe("one mistake gives one finding", () => {
  it.each([
    ["replicas:", "replcas:", "8:3 spec.replcas: unknown field; did you mean `replicas`?"],
    ["image:", "imgae:", "19:11 ….imgae: unknown field; did you mean `image`?"],
    ["name: web", "Name: web", "4:3 metadata.Name: unknown field; did you mean `name`?"],
    ["apiVersion:", "apiversion:", "1:1 apiversion: unknown field; did you mean `apiVersion`?"],
    ["replicas:", "colour:", "8:3 spec.colour: unknown field"],
    [
      "  replicas: 2",
      "  replicas: 2\n  dnsPolicy: Default",
      "9:3 spec.dnsPolicy: unknown field here; it belongs under `spec.template.spec`",
    ],
    ["            limits:", "          limits:", "29:11 ….limits: unknown field here; it belongs under `….resources`"],
    ["replicas: 2", 'replicas: "2"', "8:3 spec.replicas: must be an integer, not a string: remove the quotes"],
    ["replicas: 2", "replicas: 2.5", "8:3 spec.replicas: must be an integer, not a fraction"],
    ["replicas: 2", "replicas: -1", "8:3 spec.replicas: must not be negative"],
    ['"8080"', "yes", "25:15 ….env[0].value: must be a string, not a boolean: put it in quotes"],
    ["- containerPort", "containerPort", '26:11 ….ports: must be a list, not a map: start each item with "- "'],
    ["Port: 8080", "Port: 80800", "27:15 ….ports[0].containerPort: must be from 1 to 65535"],
    ["IfNotPresent", "Sometimes", "20:11 ….imagePullPolicy: must be one of Always, IfNotPresent, Never"],
    [
      "IfNotPresent",
      "never",
      "20:11 ….imagePullPolicy: must be one of Always, IfNotPresent, Never; did you mean `Never`?",
    ],
    ["128Mi", "128MB", expect.stringMatching(/^30:15 ….resources.limits.memory: must be a quantity[^\\^$[]*$/)],
    ["          image: nginx:1.27\n", "", "18:11 ….image: is required, but missing"],
    ["  name: web\n", "", expect.stringMatching(/^3:1 metadata: .*name or generateName/)],
    ["args:", "livenessProbe: {}\n          args:", expect.stringMatching(/^21:11 ….livenessProbe: .*httpGet/)],
    ["  replicas: 2", "  replicas: 2\n  replicas: 3", "9:3 spec.replicas: is written twice in the same map"],
    [
      /$/,
      "        - {name: web, image: x}\n",
      '31:11 spec.template.spec.containers[1]: repeats the name "web" of containers[0]',
    ],
    ["Deployment", "deployment", "2:1 kind: apps/v1 deployment is not served by 1.34; did you mean `Deployment`?"],
    ["apps/v1", "v1", "1:1 apiVersion: v1 Deployment is not served by 1.34; did you mean `apps/v1`?"],
    ["apps/v1", "extensions/v1beta1", "1:1 apiVersion: extensions/v1beta1 Deployment was removed in 1.16: use apps/v1"],
  ])("%j as %j", async (from, to, finding) => {
    expect(await findingsOf(edited(from, to))).toEqual([finding]);
  });

  it.each([
    ["{min: 11}", "5:8 spec.min: min must not exceed max"],
    ["{min: x}", "5:8 spec.min: must be an integer, not a string"],
    [
      "{ports: [{port: 80}, {port: 80, protocol: TCP, name: b}]}",
      '5:28 spec.ports[1]: repeats the port 80 and protocol "TCP" of ports[0]',
    ],
    ["{ports: [{port: 80}, {port: 80}]}", '5:28 spec.ports[1]: repeats the port 80 and protocol "TCP" of ports[0]'],
    // JavaScript's own engine would need longer than the age of the earth for this.
    [`{code: ${"a".repeat(100)}b}`, expect.stringMatching(/^5:8 spec.code: must match the pattern `/)],
  ])("a Widget with %s", async (spec, finding) => {
    expect(await findingsOf(widget(spec))).toEqual([finding]);
  });

  it("the fields of another version of the kind", async () => {
    const scaler = "apiVersion: autoscaling/v1\nkind: HorizontalPodAutoscaler\nmetadata: {name: web}\nspec:\n";
    const spec =
      "  maxReplicas: 3\n  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}\n  metrics: []\n  behavior: {}\n";
    expect(await findingsOf(scaler + spec)).toEqual([
      "7:3 spec.metrics: unknown field (the manifest is valid as autoscaling/v2)",
    ]);
  });

  it.each([
    [
      { anyOf: [{ type: "integer" }, { type: "string", pattern: "%$", title: "a percentage" }] },
      "x",
      "must be a percentage",
    ],
    [{ anyOf: [{ type: "integer" }, { type: "string" }] }, {}, "must be an integer, or a string"],
    [{ oneOf: [{ required: ["a"] }, { required: ["b"] }] }, {}, "needs `a` or `b`"],
    [{ oneOf: [{ required: ["a"] }, { required: ["b"] }] }, { a: 1, b: 1 }, "may have only one of `a` and `b`"],
    [{ not: { required: ["a", "b"] } }, { a: 1, b: 1 }, "must not have `a` together with `b`"],
    [{ anyOf: [{ pattern: "^a" }, { maxLength: 1 }] }, "bb", "fits none of the forms that its schema allows"],
    [{ pattern: "^\\d+s$", description: "How long, such as 5s." }, "x", "must match the pattern `^\\d+s$`"],
    [
      { pattern: `^(${"\\d+s|".repeat(20)}0)$`, description: "How long, such as 5s. More." },
      "x",
      "does not have the form that its schema asks for (How long, such as 5s)",
    ],
  ])("a failed choice or pattern: %j", (schema, value, message) => {
    expect(checkSchema(new Matcher(schema), value)).toMatchObject([{ message }]);
  });
});

it("tells each of several mistakes, in the file's order", async () => {
  const findings = await findingsOf(MISSPELT.replace("  name: web\n", "").replace("IfNotPresent", "x"));
  expect(findings.map((each) => each.split(": ")[0])).toEqual([
    "3:1 metadata",
    "7:3 spec.replcas",
    "19:11 ….imagePullPolicy",
  ]);
});

it("finds nothing in sound manifests, nor in a status that a create discards", async () => {
  expect(
    await findingsOf(
      `${DEPLOYMENT}---\n${widget("{max: 1, ports: [{port: 1}, {port: 1, protocol: UDP}]}")}status: {}\n`,
    ),
  ).toEqual([]);
});

it("lets unknown fields and repeated keys through when not strict, and nothing else", async () => {
  const manifest = `${MISSPELT.replace("IfNotPresent", "x")}kind: Deployment\n`;
  expect(await findingsOf(manifest, { strict: false })).toEqual([expect.stringContaining("imagePullPolicy")]);
});

it("takes a List without items for an empty one, and __proto__ for a key", async () => {
  const map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {__proto__: 1}\n";
  expect(await findingsOf(`apiVersion: v1\nkind: List\nitems:\n---\n${map}`)).toEqual([
    "8:8 data.__proto__: must be a string, not a number: put it in quotes",
  ]);
});

it("refuses a manifest that is too deep to check, and goes on", async () => {
  const deep = widget(`${"[".repeat(300)}${"]".repeat(300)}`);
  expect(await findingsOf(`${deep}---\n${MISSPELT}`)).toEqual([
    expect.stringContaining("nested more than 200 deep"),
    expect.stringContaining("replcas"),
  ]);
});

it("goes on after a document that does not parse", async () => {
  expect(await findingsOf(`a: [\n---\n${MISSPELT}`)).toEqual([
    expect.stringMatching(/^\d:\d : is not valid YAML/),
    expect.stringMatching(/^10:3 spec.replcas/),
  ]);
});

describe("a manifest as people save it", () => {
  const flawed = MISSPELT.replace("IfNotPresent", "Sometimes");
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

  it.each([
    ["CRLF", flawed.replaceAll("\n", "\r\n")],
    ["CR", flawed.replaceAll("\n", "\r")],
    ["a byte-order mark", `\ufeff${flawed}`],
    ["UTF-16", utf16(flawed.replaceAll("\n", "\r\n"))],
    ["big-endian UTF-16", utf16(flawed).swap16()],
    ["Latin-1 in a comment", Buffer.from(`${flawed}# café\n`, "latin1")],
    ["comments and spaces at line ends", flawed.replaceAll("\n", "  # note: x \t\n")],
    ["no last line end", flawed.trimEnd()],
    ["closing markers", `${flawed}...\n---\n# nothing\n`],
  ])("with %s has the same findings", async (_, content) => {
    const clean = await findingsOf(flawed);
    expect(clean).toHaveLength(2);
    expect(await findingsOf(content)).toEqual(clean);
  });

  it("pasted from a page is refused, with the cause", async () => {
    expect(await findingsOf(`\`\`\`yaml\n${flawed}\`\`\`\n`)).toEqual([expect.stringMatching(/^1:1 .*code fence/)]);
    expect(await findingsOf(flawed.replace(": ", ":\u00a0"))).toEqual([expect.stringMatching(/^1:1 .*no-break space/)]);
  });

  it("with other indentation has them in other columns", async () => {
    const wide = flawed.replace(/^( *)(- )?/gm, (_, spaces, dash) => spaces.repeat(2) + (dash ? "-   " : ""));
    expect(await findingsOf(wide)).toEqual(
      (await findingsOf(flawed)).map((each) => each.replace(":3 ", ":5 ").replace(":11 ", ":21 ")),
    );
  });
});
