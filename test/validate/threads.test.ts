import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { beforeAll, describe, expect, test } from "vitest";
import { startThread } from "../../src/cli/thread.js";
import { validateWith } from "../../src/validate/validate.js";
import { kubeschemas, scratch } from "../support/cli.js";
import { DEPLOYMENT, exampleSite, MISSPELT, STRANGER, WIDGET_CRD, widget } from "../support/manifests.js";

const PADDING = `# ${"-".repeat(9000)}\n`;
const gadget = (text) => text.replaceAll("example.com", "example.net").replaceAll("idget", "adget");
const POD =
  "apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: shop}\nspec: {hostPID: true, containers: [{name: a, image: a}]}\n";
const SHOP =
  "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}\n";
const TEXTS = [
  DEPLOYMENT,
  MISSPELT,
  POD,
  widget("{min: 11}"),
  gadget(widget("{colour: blue}")),
  STRANGER,
  "apiVersion: v1\nkind: [\n",
  "replicas: 2\n",
  "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {key: hunter2!}\n",
];

let site: string;
let folder: string;

async function outcome(start) {
  const lines: string[] = [];
  const log = { warn: (line) => lines.push(line), progress: (line) => lines.push(line) };
  const validation = await validateWith({ site, paths: [folder], log, sourceLines: true }, start);
  const results = [];
  for await (const result of validation.results) results.push(result);
  return { results, lines, used: validation.used };
}

describe.skipIf(availableParallelism() < 2)("many files", () => {
  let alone: Awaited<ReturnType<typeof outcome>>;
  beforeAll(async () => {
    site = await exampleSite();
    const files = Array.from({ length: 1250 }, (_, n) => [`${n % 7}/${n}.yaml`, TEXTS[n % TEXTS.length] + PADDING]);
    folder = scratch({ ...Object.fromEntries(files), "z/crd.yaml": gadget(WIDGET_CRD), "z/shop.yaml": SHOP });
    alone = await outcome(undefined);
  });

  test("give the same results, in the same order and with the same log, with threads as without", async () => {
    const answers = [];
    const shared = await outcome((assignment) =>
      startThread(assignment).on("message", (each) => answers.push(...each)),
    );
    expect(shared).toEqual(alone);

    const codesOf = (results) => new Set(results.flatMap(({ findings = [] }) => findings.map(({ code }) => code)));
    const ofThreads = answers.flatMap((items = []) => items.map((item) => item.result ?? item));
    expect(codesOf(ofThreads)).toEqual(new Set(["unknown-field", "pod-security", "bad-value", "syntax"]));
    expect(codesOf(alone.results)).toEqual(new Set([...codesOf(ofThreads), "cel-rule", "no-schema"]));
    expect(alone.results.some(({ warnings = [] }) => warnings[0]?.code === "duplicate-resource")).toBe(true);
  });

  test.each(["process.exit()", "throw new Error()"])("lose nothing to a thread that ends by %s", async (code) => {
    const script = `require("node:worker_threads").parentPort.on("message", ({ files }) => { if (files) ${code} })`;
    expect(await outcome(() => new Worker(script, { eval: true }))).toEqual(alone);
  });

  test("let the command end, with the count of all", async () => {
    const { status, stdout } = await kubeschemas(["validate", folder, "--site", site]);
    expect(status).toBe(1);
    expect(stdout).toContain(`\n${alone.results.filter(({ type }) => type === "resource").length} resources against`);
  });
});

test("a few files start no thread", async () => {
  const paths = [scratch({ "web.yaml": DEPLOYMENT })];
  const { results } = await validateWith({ site: await exampleSite(), paths }, () => expect.unreachable());
  const statuses = [];
  for await (const { status } of results) statuses.push(status);
  expect(statuses).toEqual(["valid"]);
});
