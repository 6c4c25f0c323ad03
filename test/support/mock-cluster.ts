import { createHash } from "node:crypto";
import { join } from "node:path";
import { kubeschemas, scratch } from "./cli.js";
import { serve } from "./http.js";

const text = { type: "string" };
const META = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });

/** An OpenAPI v3 document of one kind. */
export function groupDocument(definition, gvk, properties, others = {}, title = "Kubernetes") {
  const fields = { apiVersion: text, kind: text, metadata: { allOf: [ref(META)] }, ...properties };
  const schemas = {
    [META]: { type: "object", properties: { name: text } },
    [definition]: { type: "object", properties: fields, "x-kubernetes-group-version-kind": [gvk] },
    ...others,
  };
  return { openapi: "3.0.0", info: { title }, components: { schemas } };
}

export const CORE = groupDocument(
  "io.k8s.api.core.v1.ConfigMap",
  { group: "", version: "v1", kind: "ConfigMap" },
  { immutable: { type: "boolean" } },
);

export const AGGREGATED = groupDocument(
  "com.example.pkg.apis.Tenant",
  { group: "apps.example.com", version: "v1", kind: "Tenant" },
  { spec: ref("com.example.pkg.apis.Spec") },
  {
    "com.example.pkg.apis.Spec": {
      type: "object",
      properties: {
        values: { type: "object", additionalProperties: true },
        host: { ...text, pattern: "(?i)^a" },
        share: { type: "number", minimum: 0, exclusiveMinimum: true },
        source: {
          type: "object",
          properties: { a: text, b: text },
          oneOf: [{ properties: { a: {} }, required: ["a"] }, { not: { required: ["a"] } }],
        },
        parent: ref("com.example.pkg.apis.Spec"),
      },
    },
  },
);

export const kubeconfigOf = (cluster, user = {}) => ({
  "current-context": "a",
  contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
  clusters: [{ name: "a", cluster }],
  users: [{ name: "a", user }],
});

/** What an API server with one aggregated API answers. A number in `answers` is a status. */
export function clusterAnswers(documents = { "api/v1": CORE, "apis/apps.example.com/v1": AGGREGATED }) {
  const entries = Object.entries(documents);
  const urlOf = (path, document) =>
    `/openapi/v3/${path}?hash=${createHash("sha1").update(JSON.stringify(document)).digest("hex")}`;
  return {
    "/version": { gitVersion: "v1.33.4-eks-49a6c0" },
    "/apis": { groups: [{ versions: [{ groupVersion: "apps.example.com/v1" }] }] },
    "/apis/apps.example.com/v1": {},
    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions": { items: [] },
    "/openapi/v3": {
      paths: {
        version: {},
        ...Object.fromEntries(entries.map(([path, document]) => [path, { serverRelativeURL: urlOf(path, document) }])),
      },
    },
    ...Object.fromEntries(entries.map(([path, document]) => [`/openapi/v3/${path}`, document])),
  };
}

export const answering = (answers) => (request, response) => {
  const answer = answers[request.url] ?? answers[request.url.replace(/\?.*/, "")] ?? 404;
  if (typeof answer === "number") response.writeHead(answer).end("no");
  else response.end(JSON.stringify(answer));
};

/** A mock cluster, and `gen --cluster` on it. `answers` may be changed between runs. */
export async function mockCluster(answers = clusterAnswers(), user = {}) {
  const { url, requests } = await serve(answering(answers));
  const cwd = scratch({ config: kubeconfigOf({ server: url }, user) });
  const gen = (cache = "cache") =>
    kubeschemas(["gen", "--cluster", "--name", "prod", "--kubeconfig", "config", "--cache", cache], { cwd });
  return { answers, requests, cwd, gen, site: join(cwd, "output") };
}
