import { beforeAll, describe, expect, it } from "vitest";
import {
  application,
  chart,
  configMap,
  deployed,
  fluxSource,
  helmRelease,
  kustomization,
  told,
} from "../support/deploying.js";
import { usePrograms } from "../support/rendering.js";

beforeAll(() => usePrograms());

function queueCrd(field) {
  const schema = {
    type: "object",
    properties: { spec: { type: "object", properties: { [field]: { type: "integer" } } } },
  };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "queues.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Queue", plural: "queues" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: schema } }],
    },
  };
}

const queue = (field) => ({
  apiVersion: "example.com/v1",
  kind: "Queue",
  metadata: { name: "q", namespace: "a" },
  spec: { [field]: 1 },
});

describe("a cluster", () => {
  it("is told by its folder, or by giving what another gives", async () => {
    const files = ["clusters/a/x", "apps/web/overlays/a/x", "sites/north/x", "sites/south/x", "loose/x"].map((path) => [
      `${path}.yaml`,
      configMap(path.startsWith("sites") ? "same" : path.split("/")[0]),
    ]);
    const maps = (await deployed(Object.fromEntries(files))).ofKind("ConfigMap");
    expect(maps.map(({ cluster }) => cluster).sort()).toEqual(["", "a", "a", "north", "south"]);
  });

  it("has its own CRDs", async () => {
    const { said } = await told({
      "north/a.yaml": [queueCrd("size"), queue("capacity")],
      "south/a.yaml": [queueCrd("capacity"), queue("capacity")],
    });
    expect(said).toEqual(["unknown-field north/a.yaml: capacity: 1"]);
  });

  it("shows a chart its own APIs, also those that another chart installs", async () => {
    const has = (api) => `{{ .Capabilities.APIVersions.Has "${api}" }}`;
    const asking = configMap(`has-${has("example.com/v1/Queue")}`);
    const { ofKind } = await deployed({
      ...chart({ "a.yaml": JSON.stringify(asking).replaceAll('\\"', '"') }),
      ...chart({ "a.yaml": queueCrd("size") }, "{}", "operator"),
      "clusters/a/sync.yaml": [helmRelease("web"), helmRelease("operator", {}, { chart: "./operator" })],
      "clusters/b/sync.yaml": helmRelease("web"),
    });
    expect(ofKind("ConfigMap").map(({ cluster, metadata }) => `${cluster} ${metadata.name}`)).toEqual([
      "a has-true",
      "b has-false",
    ]);
  });

  it("may have a CRD that a chart insists on, though the repository does not show it", async () => {
    const insisting = '{{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}{{ fail "no CRD" }}{{ end }}';
    expect((await told({ ...chart({ "a.yaml": insisting }), "a.yaml": helmRelease("web") })).said).toEqual([]);
  });

  it("may have a gate on, if the repository starts its servers so", async () => {
    const metrics = [{ type: "External", external: { metric: { name: "up" }, target: { type: "Value", value: "1" } } }];
    const spec = {
      scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "a" },
      minReplicas: 0,
      maxReplicas: 1,
      metrics,
    };
    const files = {
      "a.yaml": { apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: { name: "a" }, spec },
    };
    const flag = "  extraArgs:\n    feature-gates: HPAScaleToZero=true\n";
    expect((await told({ ...files, "node.yaml.j2": `kubelet:\n${flag}` })).said).toEqual([
      "off-by-default a.yaml: minReplicas: 0",
    ]);
    expect((await told({ ...files, "node.yaml.j2": `apiServer:\n${flag}` })).said).toEqual([]);
  });

  it("pins the projects whose own source it names, with nothing downloaded", async () => {
    const repoURL = "https://github.com/cert-manager/cert-manager";
    const sourceRef = { kind: "GitRepository", name: "upstream" };
    const { pins } = await deployed({
      "clusters/a/sync.yaml": [
        kustomization("crds", { sourceRef }),
        fluxSource("GitRepository", "upstream", { url: repoURL, ref: { tag: "v1.15.0" } }),
      ],
      "clusters/b/app.yaml": application("crds", { repoURL, path: "deploy/crds", targetRevision: "v1.16.0" }),
      "clusters/c/kustomization.yaml": { resources: [`${repoURL}/releases/download/v1.17.0/cert-manager.yaml`] },
      "clusters/d/a.yaml": configMap("a"),
    });
    expect(Object.fromEntries(pins)).toEqual({
      a: ["cert-manager@1.15.0"],
      b: ["cert-manager@1.16.0"],
      c: ["cert-manager@1.17.0"],
      d: [],
    });
  });
});
