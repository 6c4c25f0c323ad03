import { beforeAll, describe, expect, it } from "vitest";
import {
  application,
  applicationSet,
  appProject,
  chart,
  configMap,
  deployed,
  ECHO,
  echoed,
  OURS,
  SERVICE,
  THEIRS,
  told,
} from "../support/deploying.js";
import { usePrograms } from "../support/rendering.js";

beforeAll(() => usePrograms());

describe("an Application", () => {
  it("takes the files of a directory that it is told to", async () => {
    const directory = { recurse: true, include: "{*.yaml,*.json}", exclude: "*/old/*" };
    const { ofKind, problems } = await deployed({
      "app.yaml": application("a", { path: "web", directory }),
      "web/a.yaml": configMap("a"),
      "web/deep/b.json": JSON.stringify(configMap("b")),
      "web/deep/old/c.yaml": configMap("c"),
      "web/d.yml": configMap("d"),
      "web/values.yaml": "replicas: 1\n",
    });
    expect(ofKind("ConfigMap").map(({ metadata, owner }) => `${metadata.name} ${owner}`)).toEqual([
      "a Application argocd/a",
      "b Application argocd/a",
    ]);
    expect(problems).toEqual([]);
  });

  it("joins a chart's values as Argo CD does", async () => {
    const helm = {
      valueFiles: ["envs/*.yaml", "$values/$ARGOCD_APP_NAME.yaml", "none.yaml"],
      ignoreMissingValueFiles: true,
      values: "ignored: true\n",
      valuesObject: { c: "object", d: "object" },
      parameters: [
        { name: "d", value: "1", forceString: true },
        { name: "list", value: "{a,b}" },
        { name: "text", value: "a,$ARGOCD_APP_NAMESPACE" },
      ],
      fileParameters: [{ name: "file", path: "/note.txt" }],
    };
    const sources = [
      { repoURL: OURS, path: "chart", helm },
      { repoURL: OURS, ref: "values" },
    ];
    const files = {
      "app.yaml": application("web", undefined, { sources }),
      "chart/envs/1.yaml": "a: glob\nb: glob\n",
      "chart/.argocd-source-web.yaml": "helm: {releaseName: renamed}\n",
      "web.yaml": "b: ref\nc: ref\n",
      "note.txt": "x,y\n",
      ...chart(ECHO),
    };
    const result = await deployed(files);
    expect(echoed(result)).toEqual({
      a: "glob",
      b: "ref",
      c: "object",
      d: "1",
      list: ["a", "b"],
      text: "a,shop",
      file: "x,y\n",
    });
    expect(result.named("renamed").namespace).toBe("shop");
  });

  const web = { "web/kustomization.yaml": "resources: [a.yaml]\n", "web/a.yaml": configMap("a") };

  it("edits a kustomization", async () => {
    const kustomize = {
      nameSuffix: "-x",
      namespace: "n",
      commonLabels: { app: "$ARGOCD_APP_NAME" },
      images: ["a=b:1"],
      patches: [{ target: { name: "a" }, patch: "- {op: add, path: /immutable, value: true}" }],
    };
    const { named } = await deployed({ "app.yaml": application("web", { path: "web", kustomize }), ...web });
    expect(named("a-x")).toMatchObject({ immutable: true, metadata: { namespace: "n", labels: { app: "web" } } });
  });

  const outward = { "web/kustomization.yaml": "resources:\n- ../a.yaml\n", "a.yaml": configMap("a") };
  const settings = {
    "argocd.yaml": configMap("argocd-cm", { "kustomize.buildOptions": "--load-restrictor LoadRestrictionsNone" }),
  };

  it.each([
    ["a path that is missing", { path: "none" }, {}, ["unrendered app.yaml: path: none"]],
    [
      "another repository's path",
      { repoURL: THEIRS, path: "web" },
      web,
      ["unseen other-repository app.yaml: path: web"],
    ],
    [
      "a file of values that is missing",
      { path: "chart", helm: { valueFiles: ["x.yaml"] } },
      chart(SERVICE),
      ["unrendered app.yaml: - x.yaml"],
    ],
    [
      "a parameter",
      { path: "chart", helm: { parameters: [{ name: "affinity", value: "Sticky" }] } },
      chart(SERVICE),
      ["bad-value app.yaml: value: Sticky"],
    ],
    ["a label", { path: "web", kustomize: { commonLabels: { a: "b c" } } }, web, ["bad-value app.yaml: a: b c"]],
    [
      "a file outside its kustomization's folder",
      { path: "web" },
      outward,
      ["unrendered web/kustomization.yaml: - ../a.yaml"],
    ],
    ["the same where that is allowed", { path: "web" }, { ...outward, ...settings }, []],
    [
      "a chart that is not downloaded",
      { repoURL: "http://127.0.0.1:1", chart: "c" },
      {},
      ["unseen remote app.yaml: chart: c"],
    ],
    [
      "a plugin",
      { path: "web", plugin: { name: "p" } },
      {
        "web/kustomization.yaml": "resources: [made.yaml]\n",
        "web/patches/a.yaml": {
          apiVersion: "apps/v1",
          kind: "Deployment",
          metadata: { name: "a" },
          spec: { replicas: 1 },
        },
      },
      ["unseen unsupported app.yaml: plugin:"],
    ],
  ])("with %s", async (_, source, files, expected) => {
    expect((await told({ "app.yaml": application("web", source), ...files })).said).toEqual(expected);
  });

  it("is known to be ours by its path where the repository has no remote", async () => {
    const files = {
      "app.yaml": application("web", { path: "chart", helm: { valuesObject: { affinity: "None" } } }),
      ...chart(SERVICE),
    };
    expect(await told(files, { remote: "" })).toMatchObject({ said: [], names: ["web", "web"] });
  });

  it("that a chart makes gives its values to another chart, which is then not rendered alone", async () => {
    const inner = JSON.stringify(application("web", { path: "chart", helm: { valuesObject: { affinity: "None" } } }));
    expect(await told({ ...chart({ "app.yaml": inner }, "{}", "root"), ...chart(SERVICE) })).toMatchObject({
      said: [],
      names: ["web", "web"],
    });
  });

  it("may not have another's name, unless it is its own", async () => {
    const twins = { "apps/a.yaml": [application("web", { path: "apps" }), application("web", {})] };
    expect((await told(twins)).said).toEqual(["cannot-deploy apps/a.yaml: name: web"]);
    expect((await told({ "apps/a.yaml": application("root", { path: "apps" }) })).said).toEqual([]);
  });

  it.each([
    [[{ server: "https://kubernetes.default.svc", namespace: "sh*" }], ["*"], []],
    [
      [
        { name: "*", namespace: "*" },
        { name: "*", namespace: "!shop" },
      ],
      ["*"],
      ["suspect-deploy app.yaml: destination:"],
    ],
    [[{ server: "https://other.example.com", namespace: "*" }], ["*"], ["suspect-deploy app.yaml: destination:"]],
    [[{ name: "in-cluster", namespace: "shop" }], [THEIRS], [`suspect-deploy app.yaml: repoURL: ${OURS}`]],
  ])("is held to its project's %j and %j", async (destinations, sourceRepos, expected) => {
    const files = {
      "app.yaml": [application("a", {}, { project: "p" }), appProject("p", { destinations, sourceRepos })],
    };
    expect((await told(files)).said).toEqual(expected);
  });

  it("says where and how each resource is applied", async () => {
    const marked = (name, key, value) => configMap(name, {}, { annotations: { [`argocd.argoproj.io/${key}`]: value } });
    const { named } = await deployed({
      "app.yaml": application(
        "a",
        { path: "web" },
        {
          destination: { name: "edge" },
          syncPolicy: { automated: { prune: true }, syncOptions: ["ServerSideApply=true"] },
        },
      ),
      "web/a.yaml": [
        configMap("plain"),
        marked("client", "sync-options", "ServerSideApply=false, Prune=false"),
        marked("anew", "sync-options", "Force=true,Replace=true"),
        marked("hook", "hook", "PreSync"),
        marked("never", "hook", "Skip"),
      ],
    });
    expect(named("plain")).toMatchObject({
      cluster: "edge",
      isPruned: true,
      apply: { way: "server", replaces: false },
    });
    expect(named("client")).toMatchObject({ isPruned: false, apply: { way: "client" } });
    expect(named("anew").apply).toEqual({ way: undefined, replaces: true });
    expect(named("hook")).toMatchObject({ isPruned: false, apply: { replaces: true } });
    expect(named("never")).toBeUndefined();
  });
});

describe("an ApplicationSet", () => {
  const list = (...elements) => ({ list: { elements } });
  const git = (more) => ({ git: { repoURL: OURS, revision: "HEAD", ...more } });
  const folders = git({ directories: [{ path: "envs/*" }, { path: "envs/old", exclude: true }] });
  const configs = git({ files: [{ path: "envs/*/config.json" }] });
  const FILES = {
    "envs/Dev_1/config.json": '{"app": {"tag": "v1"}}',
    "envs/live/config.json": '[{"app": {"tag": "v2"}}, {"app": {"tag": "v3"}}]',
    "envs/old/notes.txt": "",
  };
  const GO = { goTemplate: true, goTemplateOptions: ["missingkey=error"] };
  const merge = (...generators) => ({ merge: { mergeKeys: ["a"], generators } });

  it.each([
    ["a list", list({ a: "x", values: { b: "y" } }), "{{a}}-{{ values.b }}-{{c}}", {}, ["x-y-{{c}}"]],
    ["a selector", { ...list({ a: "x" }, { a: "y" }), selector: { matchLabels: { a: "y" } } }, "{{a}}", {}, ["y"]],
    ["folders", folders, "{{path[0]}}-{{path.basenameNormalized}}", {}, ["envs-dev-1", "envs-live"]],
    ["files", configs, "{{path.filename}}-{{app.tag}}", {}, ["config.json-v1", "config.json-v2", "config.json-v3"]],
    [
      "a merge",
      merge(list({ a: "x", b: "1" }, { a: "y", b: "1" }), list({ a: "y", b: "2" }, { a: "z" })),
      "{{a}}{{b}}",
      {},
      ["x1", "y2"],
    ],
    [
      "Go's functions",
      list({ a: { b: "Big Name_" } }),
      "{{ normalize .a.b }}.{{ .a.b | slugify 5 }}",
      GO,
      ["big-name.big"],
    ],
    [
      "a matrix whose second sees the first",
      {
        matrix: {
          generators: [
            list({ env: "live" }),
            git({ files: [{ path: "envs/{{.env}}/*.json" }], pathParamPrefix: "p", values: { v: "{{.app.tag}}" } }),
          ],
        },
      },
      "{{.env}}-{{index .p.path.segments 0}}-{{.values.v}}",
      GO,
      ["live-envs-v2", "live-envs-v3"],
    ],
    [
      "a templatePatch",
      list({ a: "x" }),
      "a",
      { ...GO, templatePatch: "metadata: {name: {{ .a }}-patched}" },
      ["x-patched"],
    ],
  ])("makes Applications from %s", async (_, generator, name, more, expected) => {
    const { ofKind, problems } = await deployed({
      ...FILES,
      "set.yaml": applicationSet([generator], application(name, {}), more),
    });
    expect(problems).toEqual([]);
    expect(ofKind("Application").map(({ metadata }) => metadata.name)).toEqual(expected);
  });

  const installing = (name, affinity) => application(name, { path: "chart", helm: { valuesObject: { affinity } } });

  it.each([
    [
      "an element",
      list({ a: "a", b: "None" }, { a: "b", b: "Sticky" }),
      installing("{{a}}", "{{b}}"),
      {},
      "bad-value set.yaml: b: Sticky",
    ],
    [
      "an element that lacks a key",
      list({ a: "a", b: "None" }, { a: "c" }),
      installing("{{.a}}", "{{.b}}"),
      GO,
      "unrendered set.yaml: - a: c",
    ],
    [
      "a number in the plain dialect",
      list({ a: "a" }, { a: 1 }),
      installing("{{a}}", "None"),
      {},
      "unrendered set.yaml: - a: 1",
    ],
    [
      "two Applications of one name",
      list({ a: "a" }, { a: "b" }),
      installing("web", "None"),
      {},
      "cannot-deploy set.yaml: name: web",
    ],
  ])("has one line for %s", async (_, generator, template, more, expected) => {
    expect((await told({ "set.yaml": applicationSet([generator], template, more), ...chart(SERVICE) })).said).toEqual([
      expected,
    ]);
  });

  it("that needs a cluster is unseen, and so is the chart that waits for its values", async () => {
    const { said } = await told({
      "set.yaml": applicationSet([{ clusters: {} }], installing("{{name}}", "None")),
      ...chart(SERVICE),
    });
    expect(said).toEqual([
      "unseen cluster set.yaml: - clusters: {}",
      "unseen cluster chart/Chart.yaml: apiVersion: v2",
    ]);
  });
});

describe("what nothing is seen to install", () => {
  const prod = { "chart/values-prod.yaml": "affinity: None\nstage: prod\n" };
  const app = JSON.stringify(application("a", { path: "stages/{{ .Values.stage }}/web" }));

  it.each([
    ["fails for a value that no file has", chart(SERVICE), "unrendered"],
    ["is unseen if it may get the value from a file", { ...chart(SERVICE), ...prod }, "unseen cluster"],
    ["is wrong all the same if it does not parse", { ...chart({ "a.yaml": "{{ end }}" }), ...prod }, "unrendered"],
    ["is not blamed for a path that lacks a value", { ...chart({ "a.yaml": app }), ...prod }, "unseen cluster"],
    ["is blamed for it without such a file", chart({ "a.yaml": app }), "unrendered"],
  ])("%s", async (_, files, verdict) => {
    expect((await told(files)).said).toEqual([expect.stringMatching(`^${verdict} chart/`)]);
  });

  it("is not built if it is another tool's template", async () => {
    const { said } = await told({
      "starter/boilerplate.yml": "variables: []\n",
      "starter/kustomization.yaml": "namespace: {{ .name }}\nresources: [a.yaml]\n",
      "starter/a.yaml": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: {{ .name }}\n",
    });
    expect(said).toEqual([]);
  });
});

it.each([
  ["two stages", "root-prod.yaml", "shop", "duplicate-resource"],
  ["two places in one cluster", "root-prod.yaml", "prod", "cannot-deploy"],
  ["no stage", "second.yaml", "shop", "cannot-deploy"],
])("Applications of one name, in files for %s", async (_, file, namespace, code) => {
  const root = (namespace) => application("root", { path: "web" }, { destination: { name: "in-cluster", namespace } });
  const { said } = await told({ "root-dev.yaml": root("shop"), [file]: root(namespace), "web/a.yaml": configMap("a") });
  expect(said).toEqual([expect.stringMatching(`^${code} ${file}`)]);
});
