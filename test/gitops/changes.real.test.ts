import { beforeAll, expect, it } from "vitest";
import { application, configMap, kustomization, toldOfChange } from "../support/deploying.js";
import { usePrograms } from "../support/rendering.js";

beforeAll(() => usePrograms());

const claim = (source, mode = "ReadWriteOnce") => ({
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { name: "data", namespace: "shop" },
  spec: {
    accessModes: [mode],
    resources: { requests: { storage: "1Gi" } },
    dataSourceRef: { apiGroup: "example.com", kind: "Backup", name: source },
  },
});

const flux = (ignore) => ({ "sync.yaml": kustomization("apps", { ignore }) });
const argo = (rule, syncOptions = ["RespectIgnoreDifferences=true"]) => ({
  "app.yaml": application(
    "apps",
    { path: "apps" },
    { ignoreDifferences: [{ kind: "PersistentVolumeClaim", ...rule }], syncPolicy: { syncOptions } },
  ),
});

const POINTERS = ["/spec/dataSource", "/spec/dataSourceRef"];
const REFUSED = ["immutable-field spec.dataSourceRef.name"];

it.each([
  ["is one finding", flux(undefined), REFUSED],
  ["passes where Flux ignores it", flux([{ paths: POINTERS, target: { kind: "Persistent.*" } }]), []],
  ["fails where Flux ignores it in another resource", flux([{ paths: POINTERS, target: { name: "b" } }]), REFUSED],
  ["passes where Argo CD ignores it", argo({ jsonPointers: POINTERS }), []],
  ["passes where jq names it", argo({ jqPathExpressions: ['.spec["dataSourceRef"] | select(.name)'] }), []],
  ["fails where Argo CD ignores it in another group", argo({ group: "apps", jsonPointers: POINTERS }), REFUSED],
  ["fails where only Argo CD's diff ignores it", argo({ jsonPointers: POINTERS }, []), REFUSED],
  [
    "passes in a file that its kustomization leaves out",
    { ...flux(undefined), "apps/kustomization.yaml": "resources: [b.yaml]\n", "apps/b.yaml": configMap("b") },
    [],
  ],
])("a claim's new source %s", async (_, files, expected) => {
  const side = (source) => ({ ...files, "apps/a.yaml": claim(source) });
  expect(await toldOfChange(side("old"), side("new"))).toEqual(expected);
});

it.each([
  [".spec.accessModes[]?", []],
  [".spec.accessModes[1]", ["immutable-field spec.accessModes[0]"]],
])("the items that %s names are left alone", async (expression, expected) => {
  const side = (mode) => ({ ...argo({ jqPathExpressions: [expression] }), "apps/a.yaml": claim("a", mode) });
  expect(await toldOfChange(side("ReadWriteOnce"), side("ReadWriteMany"))).toEqual(expected);
});
