// What the real yaml-language-server says of sound manifests and of the usual mistakes.
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Document, isScalar, visit } from "yaml";
import { hasShared, sharedPath } from "../../scripts/support/shared.js";
import { serveSite } from "../../src/commands/serve/server.js";
import { validateManifests } from "../../src/validate/validate.js";
import { compile } from "../support/ajv.js";
import { startEditor } from "../support/language-server.js";
import { DEPLOYMENT, exampleSite, MISSPELT, widget } from "../support/manifests.js";

let site: Awaited<ReturnType<typeof serveSite>>;
let editor: Awaited<ReturnType<typeof startEditor>>;
const DEPLOYMENT_FILE = "v1.34.3-strict/apps-v1/deployment.json";

beforeAll(async () => {
  site = await serveSite({ site: await exampleSite() });
  editor = await startEditor(site.url, {
    [`${site.url}/v1.34.3-strict/all.json`]: "k8s/*.yaml",
    [`${site.url}/widgets-strict/all.json`]: ["crd/*.yaml", "both/*.yaml"],
    [`${site.url}/v1.34-strict/all.json`]: "both/*.yaml",
    [`${site.url}/${DEPLOYMENT_FILE}`]: "kind/*.yaml",
  });
});
afterAll(() => Promise.all([editor?.stop(), site?.close()]));

const manifest = (apiVersion, kind, rest, metadata = "name: web") =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {${metadata}}\n${rest}\n`;

function deployment({ metadata = undefined, spec = "", pod = "", container = "" }) {
  const template = `{metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web, ${container}}], ${pod}}}`;
  const body = `spec: {selector: {matchLabels: {app: web}}, template: ${template}, ${spec}}`;
  return manifest("apps/v1", "Deployment", body, metadata);
}

const inContainer = (container) => deployment({ container });
const inPod = (pod) => deployment({ pod });
const withMode = (mode) => inPod(`volumes: [{name: a, configMap: {name: a, defaultMode: ${mode}}}]`);
const service = (spec) => manifest("v1", "Service", `spec: {${spec}}`);
const job = (pod) =>
  manifest("batch/v1", "Job", `spec: {template: {spec: {containers: [{name: a, image: a}], ${pod}}}}`);
const ingress = (rule) => manifest("networking.k8s.io/v1", "Ingress", `spec: {rules: [{${rule}}]}`);
const BACKEND = "backend: {service: {name: web, port: {number: 80}}}";

const said = async (text, folder = undefined) =>
  (await editor.diagnostics(text, folder)).map((each) => each.replace(/^\d+: /, ""));

async function findings(content) {
  const { results } = await validateManifests({ site: site.url, manifests: [{ name: "a.yaml", content }] });
  const found = [];
  for await (const result of results) found.push(...(result.findings ?? []));
  return found.map(({ message }) => message);
}

/** The last item marks those that a kind's own file tells less well than all.json. */
const MISTAKES: [text: string, sentence: string, onlyInAll?: true][] = [
  [
    deployment({ metadata: "name: My_App" }),
    "Must be a DNS subdomain: lower-case letters, digits and inner '-' or '.'.",
  ],
  [
    deployment({ metadata: "name: a, namespace: a.b" }),
    "Must be a DNS label: lower-case letters, digits and inner '-'.",
  ],
  [deployment({ metadata: "name: a, labels: {version: 1.2}" }), "Must be a string: try quotes."],
  [deployment({ metadata: "name: a, labels: {a: b c}" }), "Must be a label value: up to 63"],
  [deployment({ metadata: "name: a, labels: {a b: c}" }), "Must be a qualified name: up to 63"],
  [deployment({ metadata: "name: a, labels: [a]" }), "Must be a map of keys and values."],
  [deployment({ metadata: "name: a, annotations: {scrape: true}" }), "Must be a string: try quotes."],
  [deployment({ metadata: "namespace: a" }), "Needs one of name or generateName."],
  [deployment({ spec: "replcas: 2" }), "Property replcas is not allowed."],
  [deployment({ spec: 'replicas: "2"' }), "Must be an integer, without quotes."],
  [deployment({ spec: "strategy: {type: Rolling}" }), "Must be Recreate or RollingUpdate."],
  [deployment({ spec: "strategy: {type: Recreate, rollingUpdate: {}}" }), "type Recreate takes no rollingUpdate."],
  [deployment({ spec: "strategy: {rollingUpdate: {maxSurge: '25'}}" }), "Must be a whole number, or a percentage"],
  [inContainer("resources: {limits: {memory: 1gb}}"), "Must be a quantity from 0, such as 500m, 2 or 1.5Gi."],
  [inContainer("resources: {limits: {cpu: [1]}}"), "Must be a string or a number."],
  [inContainer("resources: {limits: {gpu: 1}}"), "Must be cpu, memory"],
  [inContainer("resources: [limits]"), "Must be a map of keys and values.", true],
  [inContainer("imagePullPolicy: always"), "Must be one of Always, IfNotPresent or Never."],
  [inContainer("command: sleep 1"), "Must be a list: start each item with '- '."],
  [inContainer("env: {A: b}"), "Must be a list: start each item with '- '."],
  [inContainer("env: [{name: PORT, value: 80}]"), "Must be a string: try quotes."],
  [inContainer("env: [{value: a}]"), 'Missing property "name".'],
  [
    inContainer("env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]"),
    "May have only one of value or valueFrom.",
  ],
  [inContainer("env: [{name: A, valueFrom: {fieldRef: {fieldPath: name}}}]"), "Must be a field of the pod, such as"],
  [inContainer("ports: [{containerPort: 70000}]"), "Value is above the maximum of 65535."],
  [inContainer("ports: [{containerPort: 80, protocol: tcp}]"), "Must be one of SCTP, TCP or UDP."],
  [inContainer("ports: [{containerPort: 80, name: Web_Port}]"), "Must be a port name: up to 15"],
  [inContainer("livenessProbe: {periodSeconds: 5}"), "Needs one of httpGet, tcpSocket, exec or grpc."],
  [inContainer("livenessProbe: {httpGet: {port: 80}, exec: {command: [a]}}"), "May have only one of httpGet"],
  [inContainer("securityContext: {privileged: 'true'}"), "Must be true or false, without quotes."],
  [inPod("restartPolicy: Never"), "Must be Always."],
  [inPod("volumes: [{name: a, emptyDir: {}, hostPath: {path: /a}}]"), "May have only one source."],
  [inPod("tolerations: [{key: a, operator: Exists, value: b}]"), "operator Exists takes no value.", true],
  [service("type: Nodeport, ports: [{port: 80}]"), "Must be one of ClusterIP, ExternalName, LoadBalancer or NodePort."],
  [service("ports: [{port: 80, nodePort: 30080}]"), "nodePort"],
  [service("ports: [{port: 80, targetPort: '8080'}]"), "Must be a port name"],
  [job("restartPolicy: Always"), "Must be Never or OnFailure."],
  [manifest("v1", "Secret", "data: {password: hunter2}"), "Must be padded base64."],
  [
    manifest("v1", "Secret", "type: kubernetes.io/tls\ndata: {tls.crt: ''}"),
    "A Secret of type kubernetes.io/tls needs",
  ],
  [manifest("v1", "ConfigMap", "data: {a/b: c}"), "Must be a key of letters, digits"],
  [
    ingress(`host: 10.0.0.1, http: {paths: [{path: /, pathType: Prefix, ${BACKEND}}]}`),
    "Must be a host name, not an IP",
  ],
  [ingress(`http: {paths: [{path: api, pathType: Prefix, ${BACKEND}}]}`), "Must be a path that starts with '/'."],
  [manifest("extensions/v1beta1", "Ingress", ""), "Must be one of "],
  [widget("{min: big}"), "Must be an integer, without quotes."],
];

describe("mistakes", () => {
  it.concurrent.each(MISTAKES.map(([text, sentence, onlyInAll]) => [sentence, text, onlyInAll]))(
    "%s",
    async (sentence, text, onlyInAll) => {
      const others = text.includes("kind: Deployment") && !onlyInAll ? ["kind"] : [];
      const folders = [text.includes("kind: Widget") ? "crd" : "k8s", ...others];
      for (const messages of await Promise.all(folders.map((folder) => said(text, folder)))) {
        expect(messages).toEqual([expect.stringContaining(sentence)]);
        expect(messages[0]).not.toMatch(/null|""|\[a-z|\^/);
      }
    },
  );
});

it("offers and lists only real choices", async () => {
  const text = manifest("v1", "Pod", "spec:\n  restartPolicy: ‸");
  expect(await editor.completions(text)).toEqual(["Always", "Never", "OnFailure"]);
  const hover = await editor.hover(text.replace("‸", "Ne‸ver"));
  expect(hover).toContain("OnFailure");
  expect(hover).not.toMatch(/null|''|""|\|/);
  expect(await editor.completions(manifest("v1", "Pod", "spec:\n  ‸"))).toContain("containers");
});

it.concurrent.each([
  ["0644", withMode("0644")],
  ["0777", withMode("0777")],
  ["0o644", withMode("0o644")],
  ["420", withMode("420")],
  ["an omitted choice", inContainer("imagePullPolicy: '', terminationMessagePolicy: null, resources: null")],
  ["a merge among labels", deployment({ metadata: "name: a, annotations: &a {a: b}, labels: {<<: *a, c: d}" })],
  ["a number as a key", manifest("v1", "ConfigMap", "data: {9000: default/web}")],
  ["a time without quotes", deployment({ metadata: "name: a, creationTimestamp: 2025-01-02T03:04:05Z" })],
  ["empty documents", `---\n# Source: empty.yaml\n---\n${inPod("")}---\n`],
])("%s is sound to the editor and to validate", async (_, text) => {
  expect(await said(text)).toEqual([]);
  expect(await findings(text)).toEqual([]);
});

it("validate refuses a mode that is decimal, and every reader one that is no octal", async () => {
  expect(await findings(withMode("644"))).toEqual(["must be from 0 to 511"]);
  expect(await said(withMode("0644"), "kind")).toEqual([]);
  expect(await said(withMode("1000"))).toEqual(["Value is above the maximum of 777."]);
});

it("a validator that prints a quantity's pattern prints a short one, and still lets white space through", async () => {
  const { definitions } = await (await fetch(`${site.url}/v1.34.3-strict/_definitions.json`)).json();
  const validate = compile(definitions["io.k8s.apimachinery.pkg.api.resource.Quantity"]);
  expect(["1Gi", " 1Gi\u00a0", "1gb"].map((text) => validate(text))).toEqual([true, true, false]);
  expect(validate.errors[0].params.pattern).toMatch(/^[!-~]{20,75}$/);
});

const inList = (manifest) => `apiVersion: v1\nkind: List\nitems:\n- ${manifest.replaceAll("\n", "\n  ")}`;

describe("all.json", () => {
  it("is silent on sound manifests, and on groups that it does not know", async () => {
    const foreign = "apiVersion: cert-manager.io/v1\nkind: Certificate\nspec: {}\n";
    const file = [DEPLOYMENT, widget("{colour: red}"), foreign, inList(DEPLOYMENT)].join("\n---\n");
    expect(await editor.diagnostics(file, "both")).toEqual([]);
  });

  it.concurrent.each([
    ["a misspelt field", MISSPELT, /^8: Property replcas is not allowed/],
    ["one in a container", DEPLOYMENT.replace("args:", "arg:"), /^21: Property arg is not allowed/],
    ["one in a custom resource", widget("{color: red}"), /^5: Property color is not allowed/],
    ["one in a List", inList(MISSPELT), /^11: Property replcas is not allowed/],
    ["a wrong type", DEPLOYMENT.replace("replicas: 2", 'replicas: "2"'), /^8: Must be an integer/],
    ["a word outside an enum", DEPLOYMENT.replace("IfNotPresent", "Sometimes"), /^20: .* IfNotPresent /],
    ["a misspelt kind", DEPLOYMENT.replace("Deployment", "Deploymnet"), /^2: .* Deployment, /],
    ["a removed apiVersion", DEPLOYMENT.replace("apps/v1", "extensions/v1beta1"), /^1: .* apps\/v1, /],
  ])("gives one diagnostic for %s", async (_, text, diagnostic) => {
    expect(await editor.diagnostics(text, text.includes("Widget") ? "both" : "k8s")).toEqual([
      expect.stringMatching(diagnostic),
    ]);
  });

  it("takes the schema from a comment in the file", async () => {
    const comment = `# yaml-language-server: $schema=${site.url}/v1.34.3-standalone-strict/all.json\n`;
    expect(await editor.diagnostics(MISSPELT, "elsewhere")).toEqual([]);
    expect(await editor.diagnostics(comment + MISSPELT, "elsewhere")).toEqual([expect.stringMatching(/^9: .*replcas/)]);
  });

  it("shows a field's description on hover", async () => {
    expect(await editor.hover(widget("{col‸our: red}"), "crd")).toContain("What it is painted");
  });

  it("completes apiVersion, and the kinds of that apiVersion", async () => {
    expect(await editor.completions("apiVersion: ‸", "both")).toEqual(
      expect.arrayContaining(["apps/v1", "example.com/v1"]),
    );
    const kinds = await editor.completions("apiVersion: batch/v1\nkind: ‸");
    expect(kinds.filter((kind) => kind !== "null").sort()).toEqual(["CronJob", "CronJobList", "Job", "JobList"]);
  });

  it("completes the fields of this kind only", async () => {
    const fields = await editor.completions(DEPLOYMENT.replace("replicas: 2", "‸"));
    expect(fields).toEqual(expect.arrayContaining(["replicas", "strategy", "minReadySeconds"]));
    expect(fields).not.toContain("serviceName");
  });

  it("completes enum values", async () => {
    const values = await editor.completions(DEPLOYMENT.replace("IfNotPresent", "‸"));
    expect(values).toEqual(["Always", "IfNotPresent", "Never"]);
  });
});

/** As people write it: modes in octal, and no quotes that kubectl does not need. */
function asWritten(object) {
  const document = new Document(object, { version: "1.1", aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }) {
      if (/^(defaultMode|mode)$/.test(key.value) && isScalar(value)) value.format = "OCT";
    },
  });
  return document.toString();
}

it.skipIf(!hasShared)("real manifests that the server accepts get no diagnostic", async () => {
  const lines = readFileSync(sharedPath("cases/wild.jsonl"), "utf8").trim().split("\n");
  const accepted = lines.map((line) => JSON.parse(line)).filter(({ verdict }) => verdict === "accept");
  expect(accepted.length).toBeGreaterThan(500);
  const text = accepted.map(({ object }) => asWritten(object)).join("---\n");
  expect(text).toMatch(/defaultMode: 0[67]\d\d/);
  expect(await editor.diagnostics(text)).toEqual([]);
});
