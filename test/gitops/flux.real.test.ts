import { beforeAll, describe, expect, it } from "vitest";
import {
  chart,
  configMap,
  deployed,
  dollars,
  ECHO,
  echoed,
  fluxSource,
  helmRelease,
  inputProvider,
  kustomization,
  OURS,
  resourceSet,
  SERVICE,
  secret,
  THEIRS,
  told,
} from "../support/deploying.js";
import { usePrograms } from "../support/rendering.js";

beforeAll(() => usePrograms());

const withApps = (spec, files) => ({ "sync.yaml": kustomization("apps", spec), ...files });

describe("a Kustomization", () => {
  it("takes the files that Flux takes", async () => {
    const { said } = await told(
      withApps(
        {},
        {
          ".sourceignore": "drafts/\n*.old.yaml\n!keep.old.yaml\n",
          "apps/drafts/a.yaml": configMap("A"),
          "apps/b.old.yaml": configMap("B"),
          "apps/keep.old.yaml": configMap("C"),
          "apps/.hidden/d.yaml": configMap("D"),
          "apps/.sops.yaml": "creation_rules: []\n",
          "apps/values.yaml": "replicas: 1\n",
        },
      ),
    );
    expect(said.sort()).toEqual([
      "bad-value apps/.hidden/d.yaml: name: D",
      "bad-value apps/keep.old.yaml: name: C",
      "unrendered apps/values.yaml: replicas: 1",
    ]);
  });

  it("needs a namespace for what has one, and adds its commonMetadata", async () => {
    const role = { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name: "r" } };
    const files = { "apps/a.yaml": [configMap("a", {}, { namespace: undefined }), role] };
    expect((await told(withApps({ commonMetadata: { labels: { team: "a b" } } }, files))).said.sort()).toEqual([
      "bad-value sync.yaml: team: a b",
      "cannot-deploy apps/a.yaml: metadata:",
    ]);
  });

  it("that is switched off is not blamed for what its parents would give it", async () => {
    const { said, names } = await told(
      withApps(
        {},
        {
          "apps/kustomization.yaml": "resources: [on.yaml]\n",
          "apps/on.yaml": configMap("on"),
          "apps/off/sync.yaml": kustomization("off", { path: "./apps/off/app" }),
          "apps/off/app/a.yaml": configMap("a-#{N:=1}", {}, { namespace: undefined }),
        },
      ),
    );
    expect(said).toEqual([]);
    expect(names).toContain("a-1");
  });

  it.each([
    ["ours", { url: OURS.replace("https://", "ssh://git@") }, ["unrendered sync.yaml: path: ./apps"]],
    ["another's", { url: THEIRS }, ["unseen other-repository sync.yaml: path: ./apps"]],
    ["a tag of ours", { url: OURS, ref: { tag: "v1" } }, ["unseen other-repository sync.yaml: path: ./apps"]],
  ])("whose path is absent, and whose source is %s", async (_, spec, expected) => {
    const sync = kustomization("apps", { sourceRef: { kind: "GitRepository", name: "team" } });
    expect((await told({ "sync.yaml": [sync, fluxSource("GitRepository", "team", spec)] })).said).toEqual(expected);
  });

  it("reads nothing outside the repository", async () => {
    const files = {
      "sync.yaml": [kustomization("apps", { path: "../.." }), helmRelease("a", {}, { valuesFiles: ["../x.yaml"] })],
    };
    const { messages } = await told({ ...files, ...chart(ECHO) });
    expect(messages.split("\n").sort()).toEqual([
      "../.. leads out of the repository",
      "../x.yaml leads out of the repository",
    ]);
  });

  it("is warned of a circle once, and of a resource that another also gives", async () => {
    const waiting = (name, other) => kustomization(name, { path: "./apps", dependsOn: [{ name: other }] });
    const { said, messages } = await told({
      "sync.yaml": [waiting("a", "b"), waiting("b", "a")],
      "apps/a.yaml": configMap("x"),
    });
    expect(said).toEqual(["suspect-deploy sync.yaml: - name: a", "duplicate-resource apps/a.yaml: apiVersion: v1"]);
    expect(messages).toContain("b → a → b");
  });

  it("says how each resource is applied", async () => {
    const marked = (name, key, value) =>
      configMap(name, {}, { annotations: { [`kustomize.toolkit.fluxcd.io/${key}`]: value } });
    const maps = [
      configMap("plain"),
      marked("kept", "prune", "disabled"),
      marked("forced", "force", "Enabled"),
      marked("once", "ssa", "IfNotPresent"),
    ];
    const { named } = await deployed(withApps({ prune: true }, { "apps/a.yaml": maps }));
    expect(named("plain")).toMatchObject({
      owner: "Kustomization flux-system/apps",
      isPruned: true,
      apply: { way: "server", replaces: false },
    });
    expect([named("kept").isPruned, named("forced").apply.replaces, named("once").isNeverUpdated]).toEqual([
      false,
      true,
      true,
    ]);
  });
});

describe("postBuild", () => {
  const app = { "apps/a.yaml": configMap("a", { text: "is #{TYPO} here" }) };
  const own = { postBuild: { substitute: { A: "a" } } };
  const controller = (version, more = "") => ({
    "flux.yaml": `image: ghcr.io/fluxcd/kustomize-controller:${version}\n${more}`,
  });
  const WEBHOOK = { "webhook.yaml": "chart: fluxcd-kustomize-mutating-webhook\n" };
  const POLICY = { "policy.yaml": "mutate:\n  patchStrategicMerge:\n    spec:\n      postBuild: {}\n" };
  const UNSET = dollars('apps/a.yaml: text: "is #{TYPO} here"');

  it.each([
    ["fails on an unset variable", own, {}, [`cannot-deploy ${UNSET}`]],
    ["of an older Flux drops it", own, controller("v1.8.0"), []],
    [
      "of an older Flux may be strict",
      own,
      controller("v1.8.0", "gates: StrictPostBuildSubstitutions=true\n"),
      [`cannot-deploy ${UNSET}`],
    ],
    [
      "lists it where a source is not in the repository",
      { postBuild: { substituteFrom: [{ kind: "Secret", name: "s" }] } },
      {},
      [`unchecked ${UNSET}`],
    ],
    ["that is absent leaves it as text", {}, {}, []],
    ["that is absent may come from a webhook", {}, WEBHOOK, [`unchecked ${UNSET}`]],
    ["may get further sources from a policy", own, POLICY, [`unchecked ${UNSET}`]],
    [
      "refuses a name with a hyphen",
      { postBuild: { substitute: { TYPO: "a", "my-var": "b" } } },
      {},
      ["cannot-deploy sync.yaml: my-var: b"],
    ],
  ])("%s", async (_, spec, files, expected) => {
    expect((await told(withApps(spec, { ...app, ...files }))).said).toEqual(expected);
  });

  it("waits for a ConfigMap that another build makes, and takes that of its own namespace", async () => {
    const { named } = await deployed({
      "sync.yaml": [
        kustomization("apps", { postBuild: { substituteFrom: [{ kind: "ConfigMap", name: "vars" }] } }),
        kustomization("vars"),
        configMap("vars", { TYPO: "wrong" }, { namespace: "other" }),
      ],
      "vars/kustomization.yaml":
        "namespace: flux-system\nconfigMapGenerator:\n- {name: vars, literals: [TYPO=right], options: {disableNameSuffixHash: true}}\n",
      ...app,
    });
    expect(named("a").data.text).toBe("is right here");
  });
});

it("shows no value of a Secret, though it passes through a chart", async () => {
  const { said, results } = await told({
    "sync.yaml": [
      kustomization("apps", { postBuild: { substituteFrom: [{ kind: "Secret", name: "vars" }] } }),
      secret("vars", { TOKEN: "Hunter2!" }),
      secret("values", { "values.yaml": "affinity: Hunter3!\n" }),
    ],
    "apps/a.yaml": [
      configMap("x-#{TOKEN}", { "#{TOKEN}": "a" }),
      configMap("y-#{TOKEN}", {}, { namespace: undefined }),
      kustomization("nested", { path: "./#{TOKEN}" }),
      helmRelease("one", { values: { affinity: "#{TOKEN}" } }),
      helmRelease("two", { valuesFrom: [{ kind: "Secret", name: "values" }] }),
    ],
    ...chart(SERVICE),
  });
  expect(said.filter((each) => /^(bad-value|unrendered|cannot-deploy)/.test(each))).toHaveLength(6);
  expect(JSON.stringify(results)).not.toMatch(/Hunter/);
});

it.each([
  ["a finding", "{{ .Values.password | upper | urlquery }}", "bad-value"],
  ["its own complaint", '{{ fail (print "too weak: " (.Values.password | upper | trunc 7)) }}', "unrendered"],
])("shows nothing in %s that a chart has made of a Secret's value", async (_, expression, code) => {
  const { said, results } = await told({
    "sync.yaml": [
      secret("values", { "values.yaml": "password: hunter2@home\n" }),
      helmRelease("web", { valuesFrom: [{ kind: "Secret", name: "values" }] }),
    ],
    ...chart({ "a.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${expression}\n` }),
  });
  expect(said).toEqual([expect.stringContaining(code)]);
  expect(JSON.stringify(results)).not.toMatch(/hunter/i);
});

describe("a HelmRelease", () => {
  it("joins its values as Flux does", async () => {
    const from = (valuesKey, more) => ({ kind: "ConfigMap", name: "values", valuesKey, ...more });
    const valuesFrom = [
      from("all"),
      from("one", { targetPath: "image.tag" }),
      from("list", { targetPath: "list" }),
      from("list", { targetPath: "text", literal: true }),
      from("none", { optional: true }),
    ];
    const release = helmRelease(
      "a",
      { valuesFrom, values: { c: "inline", image: { tag: "inline" } } },
      { valuesFiles: ["./prod.yaml"] },
    );
    const values = configMap("values", { all: "b: from\nc: from\n", one: "'1'", list: "{x,y}" });
    const files = { "a.yaml": [release, values], "prod.yaml": "a: file\nb: file\n", ...chart(ECHO, "own: default\n") };
    expect(echoed(await deployed(files))).toEqual({
      a: "file",
      b: "from",
      c: "inline",
      image: { tag: "1" },
      list: ["x", "y"],
      text: "{x,y}",
    });
  });

  it("is named as Flux names it", async () => {
    const releases = [helmRelease("a", { targetNamespace: "shop" }), helmRelease("b".repeat(56))];
    const { ofKind } = await deployed({ "a.yaml": releases, ...chart(ECHO) });
    expect(ofKind("ConfigMap").map(({ metadata, namespace }) => `${namespace} ${metadata.name}`)).toEqual([
      "shop shop-a",
      expect.stringMatching(/^flux-system b{40}-[\da-f]{12}$/),
    ]);
  });

  const fromMap = { valuesFrom: [{ kind: "ConfigMap", name: "values" }] };
  const patch = "- op: replace\n  path: /spec/sessionAffinity\n  value: Patched\n";
  const postRenderers = [{ kustomize: { patches: [{ target: { kind: "Service" }, patch }] } }];

  it.each([
    ["its values", [helmRelease("a", { values: { affinity: "Sticky" } })], "bad-value a.yaml: affinity: Sticky"],
    [
      "its ConfigMap",
      [helmRelease("a", fromMap), configMap("values", { "values.yaml": "a: b\naffinity: Sticky\n" })],
      "bad-value a.yaml: affinity: Sticky",
    ],
    [
      "its post-renderer",
      [helmRelease("a", { values: { affinity: "None" }, postRenderers })],
      "bad-value a.yaml: path: /spec/sessionAffinity",
    ],
    [
      "a key that its ConfigMap lacks",
      [helmRelease("a", fromMap), configMap("values", { a: "b" })],
      "cannot-deploy a.yaml: - kind: ConfigMap",
    ],
    [
      "a file of values that is missing",
      [helmRelease("a", {}, { valuesFiles: ["none.yaml"] })],
      "unrendered a.yaml: - none.yaml",
    ],
    ["values that only the cluster has", [helmRelease("a", fromMap)], "unseen cluster a.yaml: chart: ./chart"],
  ])("has one line for %s", async (_, documents, expected) => {
    expect((await told({ "a.yaml": documents, ...chart(SERVICE) })).said).toEqual([expected]);
  });

  it("points into the file that its ConfigMap is generated from", async () => {
    const { said } = await told({
      "apps/kustomization.yaml":
        "namespace: flux-system\nresources: [a.yaml]\nconfigMapGenerator:\n- name: values\n  files: [values.yaml=mine.yaml]\n  options: {disableNameSuffixHash: true}\n",
      "apps/a.yaml": helmRelease("a", fromMap),
      "apps/mine.yaml": "affinity: Sticky\n",
      ...chart(SERVICE),
    });
    expect(said).toEqual(["bad-value apps/mine.yaml: affinity: Sticky"]);
  });

  it("does not judge one value that only the cluster has", async () => {
    const release = helmRelease("a", {
      valuesFrom: [{ kind: "Secret", name: "s", valuesKey: "k", targetPath: "affinity" }],
    });
    expect(await told({ "a.yaml": release, ...chart(SERVICE) })).toMatchObject({
      said: ["unchecked a.yaml: - kind: Secret"],
    });
  });
});

describe("a ResourceSet", () => {
  const map = configMap("<< inputs.team | slugify >>", { seats: "<< inputs.seats | quote >>" });

  it("renders each resource for each input, and keeps the first of a name", async () => {
    const inputs = [
      { team: "Team A", seats: 1 },
      { team: "team-a", seats: 2 },
    ];
    const files = {
      "a.yaml": [
        resourceSet("s", { inputs, inputsFrom: [{ name: "p" }], resources: [map] }),
        inputProvider("p", { type: "Static", defaultValues: { team: "b", seats: 3 } }),
      ],
    };
    const maps = (await deployed(files)).ofKind("ConfigMap");
    expect(maps.map(({ metadata, data }) => [metadata.name, data.seats])).toEqual([
      ["team-a", "1"],
      ["b", "3"],
    ]);
  });

  it("multiplies its providers", async () => {
    const resources = [configMap("<< inputs.my_set.a >>-<< inputs.p.b >>")];
    const spec = {
      inputStrategy: { name: "Permute" },
      inputs: [{ a: "x" }, { a: "y" }],
      inputsFrom: [{ name: "p" }],
      resources,
    };
    const { names } = await told({
      "a.yaml": [resourceSet("my-set", spec), inputProvider("p", { type: "Static", defaultValues: { b: "z" } })],
    });
    expect(names).toEqual(["my-set", "p", "x-z", "y-z"]);
  });

  const resourcesTemplate =
    "apiVersion: v1\nkind: ConfigMap\n<<- if true >>\nmetadata: {name: a, namespace: b}\n<<- end >>\ndata:\n  seats: << inputs.seats >>\n";

  it.each([
    [
      "an input",
      { inputs: [{ name: "Big" }], resources: [configMap("<< inputs.name >>")] },
      "bad-value a.yaml: - name: Big",
    ],
    [
      "a line of its template",
      { inputs: [{ seats: 5 }], resourcesTemplate },
      "wrong-type a.yaml: seats: << inputs.seats >>",
    ],
    ["a missing input", { inputs: [{}, {}], resourcesTemplate }, "unrendered a.yaml: resourcesTemplate: |"],
    [
      "inputs from a forge",
      { inputsFrom: [{ name: "pulls" }], resourcesTemplate },
      "unseen cluster a.yaml: inputsFrom:",
    ],
  ])("has one line for %s", async (_, spec, expected) => {
    expect((await told({ "a.yaml": resourceSet("s", spec) })).said).toEqual([expected]);
  });
});

it("a component that nothing uses is not blamed for what its user would add", async () => {
  const binding = {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRoleBinding",
    metadata: { name: "job", labels: { team: "a b" } },
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "view" },
    subjects: [{ kind: "ServiceAccount", name: "job" }],
  };
  const { said } = await told({
    "part/kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [a.yaml]\n",
    "part/a.yaml": binding,
  });
  expect(said).toEqual(["bad-value part/a.yaml: team: a b"]);
});
