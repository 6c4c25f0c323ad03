import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import traverse from "json-schema-traverse";
import { beforeAll, describe, expect, test } from "vitest";
import { kubeconform } from "../../scripts/support/programs.js";
import { realReleases, SPEC_PATH } from "../../scripts/support/real-releases.js";
import { corpusPath, furtherReleases, hasShared, sharedPath } from "../../scripts/support/shared.js";
import { compile } from "../support/ajv.js";
import { CLI, kubeschemas, readJson, run, scratch } from "../support/cli.js";
import { siteOf } from "../support/manifests.js";
import { treeOf } from "../support/tree.js";

const deployment = (field) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web" },
  spec: {
    [field]: 2,
    selector: { matchLabels: { app: "web" } },
    template: { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "web", image: "web" }] } },
  },
});

async function expectKubeconformVerdicts(site, version) {
  const folder = scratch({ "good.json": deployment("replicas"), "bad.json": deployment("replica") });
  const check = async (file) =>
    run(await kubeconform(), ["-schema-location", site, "-strict", "-kubernetes-version", version, join(folder, file)]);
  expect(await check("good.json")).toMatchObject({ status: 0, stdout: "" });
  expect(await check("bad.json")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("'replica' not allowed"),
  });
}

test("kubeconform needs only the site's location", async () => {
  const site = scratch();
  await kubeschemas(["gen", "--snapshot", "--out", site]);
  await expectKubeconformVerdicts(site, "1.34.3");
});

describe.skipIf(!hasShared)("from a stand-in for GitHub", () => {
  const gen = (flags, out, ...args) =>
    run(sharedPath("tools/upstream.mjs"), [
      ...flags,
      "sh",
      "-c",
      '"$@" --source "$UPSTREAM"',
      "sh",
      process.execPath,
      CLI,
      "gen",
      "--out",
      out,
      ...args,
    ]);

  test("each version of HorizontalPodAutoscaler in 1.7.8 has its own fields", async () => {
    const site = scratch();
    expect((await gen([], site, "--version", "1.7.8")).status).toBe(0);
    const verdicts = (version) =>
      [{ targetCPUUtilizationPercentage: 50 }, { metrics: [] }].map((field) =>
        compile(readJson(site, `v1.7.8-strict/autoscaling-${version}/horizontalpodautoscaler.json`))({
          apiVersion: `autoscaling/${version}`,
          kind: "HorizontalPodAutoscaler",
          metadata: { name: "web" },
          spec: { scaleTargetRef: { kind: "Deployment", name: "web" }, maxReplicas: 3, ...field },
        }),
      );
    expect([verdicts("v1"), verdicts("v2alpha1")]).toEqual([
      [true, false],
      [false, true],
    ]);
  });

  test("faults on the way change no byte", async () => {
    const versions = ["1.2.7", "1.7.x", "1.33.12", "master"].flatMap((version) => ["--version", version]);
    const [clean, faulty] = [scratch(), scratch()];
    expect((await gen([], clean, ...versions)).status).toBe(0);
    expect((await gen(["--faults"], faulty, ...versions)).status).toBe(0);
    expect(treeOf(faulty)).toEqual(treeOf(clean));
  });
});

test("without a version, kubeconform gets master, which has the newest rules", async () => {
  const spec = readFileSync(join(await realReleases("1.34.3"), "v1.34.3", SPEC_PATH));
  const site = await siteOf(["--version", "master", "--source", scratch({ [`master/${SPEC_PATH}`]: spec })]);
  const pod = (container, name = "a") => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name },
    spec: { containers: [{ name: "a", image: "a", ...container }] },
  });
  const cwd = scratch({
    "good.json": pod({ imagePullPolicy: "Always" }),
    "policy.json": pod({ imagePullPolicy: "always" }),
    "memory.json": pod({ resources: { limits: { memory: "1gb" } } }),
    "name.json": pod({}, "My_App"),
  });
  const { stdout } = await run(await kubeconform(), ["-schema-location", site, "-output", "json", "."], { cwd });
  const refused = JSON.parse(stdout).resources.map(({ filename, status }) => `${filename} ${status}`);
  expect(refused.sort()).toEqual(["memory", "name", "policy"].map((name) => `${name}.json statusInvalid`));
});

test.skipIf(!hasShared).each(["v1.0.7", "v1.1.8", "v1.2.7", "v1.3.9", "v1.4.4"])(
  "%s requires no field that a server fills in, and still finds a misspelt one",
  async (tag) => {
    const site = await siteOf(["--version", tag, "--source", furtherReleases()]);
    const passes = (kind, spec) =>
      compile(readJson(site, `${tag}-strict/v1/${kind.toLowerCase()}.json`))({
        apiVersion: "v1",
        kind,
        metadata: { name: "a" },
        spec,
      });
    const volumes = [{ name: "a", rbd: { monitors: ["10.0.0.1:6789"], image: "a" } }];
    expect(passes("Service", { ports: [{ port: 80, targetPort: "http" }] })).toBe(true);
    expect(passes("Pod", { containers: [{ name: "a", image: "a" }], volumes })).toBe(true);
    expect(passes("Service", { ports: [{ port: 80, targetPorts: 80 }] })).toBe(false);
  },
);

/**
 * The distinct files of a site, by their digests. Compiling each whole is slow; KUBESCHEMAS_EVERY_FILE=1 does it. By
 * default a subschema stands only in the first file that has it, in place of the thousands of times that it is inlined.
 */
function textsToCompile(site, tags) {
  const pairs = tags
    .map((tag) => readJson(site, tag, "index.json"))
    .flatMap((index) => [...index.kinds, index.all, index.definitions]);
  const paths = new Map(
    pairs.flatMap((pair) => [pair.standalone, pair.strict]).map((file) => [file.sha256, file.path]),
  );
  const seen = new Set();
  const dropSeen = ({ properties = {} }) => {
    for (const [name, field] of Object.entries(properties)) {
      const text = JSON.stringify(field);
      if (seen.has(text)) properties[name] = {};
      seen.add(text);
    }
  };
  const shortened = (text) => {
    const schema = JSON.parse(text.replace(/"description":"(?:[^"\\]|\\["\\/bfnrtu])*"/g, '"description":""'));
    traverse(schema, { cb: { pre: dropSeen } });
    return JSON.stringify(schema);
  };
  const readerOf = (path) => {
    const read = () => readFileSync(join(site, path), "utf8");
    // The whole files do not fit in memory together.
    if (process.env.KUBESCHEMAS_EVERY_FILE) return read;
    const text = shortened(read());
    return () => text;
  };
  return new Map([...paths].map(([sha256, path]) => [sha256, readerOf(path)]));
}

describe("every real release at hand", () => {
  const site = scratch();
  let source = "";
  const tags = () => readdirSync(source);
  let distinct: Map<string, () => string> | undefined;
  const distinctFiles = () => (distinct ??= textsToCompile(site, tags()));

  beforeAll(async () => {
    source = hasShared ? corpusPath("releases") : await realReleases("1.25.3", "1.33.4");
    expect((await kubeschemas(["gen", "--all", "--source", source, "--out", site])).status).toBe(0);
  });

  test("has every kind that its spec tags or its paths name", () => {
    for (const tag of tags()) {
      const have = new Set(
        readJson(site, tag, "index.json").kinds.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`),
      );
      const folder = join(source, tag, "api");
      const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".json"));
      const wanted = new Set(["v1 Pod", "v1 PodList"]);
      for (const file of files.filter(
        (each) => each.endsWith("swagger.json") || !files.some((other) => other.endsWith("swagger.json")),
      )) {
        JSON.parse(readFileSync(join(folder, file), "utf8"), (key, value) => {
          for (const gvk of key === "x-kubernetes-group-version-kind" ? [value].flat() : []) {
            const [group, version, kind] = ["group", "version", "kind"].map(
              (name) => gvk[name] ?? gvk[name[0].toUpperCase() + name.slice(1)],
            );
            // Options of connections have no definition, and the others are written once, under v1.
            if (!/Options$|^WatchEvent$/.test(kind)) wanted.add(`${group ? `${group}/` : ""}${version} ${kind}`);
          }
          return value;
        });
      }
      expect(
        [...wanted].filter((each) => !have.has(each)),
        tag,
      ).toEqual([]);
    }
  });

  test.skipIf(!hasShared).each([
    ["v1.8.9", "v1beta1"],
    ["v1.16.3", "v1"],
    ["v1.33.12", "v1"],
  ])("a CustomResourceDefinition validates on %s", (tag, version) => {
    const validate = compile(
      readJson(site, `${tag}-strict/apiextensions.k8s.io-${version}/customresourcedefinition.json`),
    );
    const crd = (keyword) => {
      const schema = {
        openAPIV3Schema: {
          type: "object",
          properties: { tags: { type: "array", items: { type: "string" }, [keyword]: 1 } },
        },
      };
      const versions =
        version === "v1"
          ? { versions: [{ name: "v1", served: true, storage: true, schema }] }
          : { version: "v1", validation: schema };
      const spec = {
        group: "example.com",
        scope: "Cluster",
        names: { kind: "Widget", plural: "widgets" },
        ...versions,
      };
      return {
        apiVersion: `apiextensions.k8s.io/${version}`,
        kind: "CustomResourceDefinition",
        metadata: { name: "widgets.example.com" },
        spec,
      };
    };
    expect([validate(crd("maxItems")), validate(crd("maxItem"))]).toEqual([true, false]);
  });

  test("kubeconform, given the site, passes a good Deployment and fails a misspelt one", () =>
    expectKubeconformVerdicts(site, "1.25.3"));

  test("every distinct file compiles in kubeconform", async () => {
    // It reports a file that does not compile as missing. A kind named for each digest makes it load that file.
    const files = [...distinctFiles()];
    for (let start = 0; start < files.length; start += 300) {
      const batch = files.slice(start, start + 300);
      const input = join(scratch(), "kinds.yaml");
      writeFileSync(input, batch.map(([sha256]) => `apiVersion: v1\nkind: "${sha256}"\n`).join("---\n"));
      const folder = scratch(Object.fromEntries(batch.map(([sha256, read]) => [`${sha256}.json`, read()])));
      const location = `${folder}/{{.ResourceKind}}.json`;
      const { stdout } = await run(await kubeconform(), [
        "-summary",
        "-output",
        "json",
        "-schema-location",
        location,
        input,
      ]);
      const { errors, valid, invalid } = JSON.parse(stdout).summary;
      expect([errors, valid + invalid]).toEqual([0, batch.length]);
    }
  });

  test("every distinct file compiles in Ajv", { timeout: 7_200_000 }, () => {
    const options = { strict: false, inlineRefs: false, validateSchema: false, code: { optimize: false } };
    const ajv = new Ajv(options);
    for (const [sha256, read] of distinctFiles()) {
      const schema = JSON.parse(read());
      expect(ajv.validateSchema(schema), sha256).toBe(true);
      // An instance holds on to all that it has compiled, even what is removed from it.
      expect(new Ajv(options).compile(schema), sha256).toBeTypeOf("function");
    }
  });

  describe.skipIf(!hasShared)("against a real server's verdicts", () => {
    const CASES = sharedPath("cases/builtin.jsonl");
    const score = (collection, cases, ...flags) =>
      run(sharedPath("tools/score.mjs"), ["--site", site, "--collection", collection, ...flags, cases]);

    test.each(["Ajv", "kubeconform"])("%s has no false reject and catches 92%%", async (validator) => {
      const { status, stdout } = await score(
        "v1.33.12",
        CASES,
        "--at-least",
        "92",
        ...(validator === "Ajv" ? [] : ["--kubeconform", await kubeconform()]),
      );
      console.log(validator, stdout.trim().split("\n").at(-1));
      expect(status, stdout).toBe(0);
    });

    test.each([
      ["1.25.3", "v1.25.3"],
      ["1.29.4", "v1.29.0"],
      ["1.34.3", "v1.34.0"],
    ])("judged again by %s, there is no false reject", async (version, collection) => {
      const judged = await run(sharedPath("tools/apiserver"), [version, sharedPath("tools/judge.mjs"), CASES]);
      const { stdout } = await score(
        collection,
        join(scratch({ "cases.jsonl": judged.stdout }), "cases.jsonl"),
        "--kubeconform",
        await kubeconform(),
      );
      console.log(version, stdout.trim().split("\n").at(-1));
      const falseRejects = stdout.split("\n").filter((line) => /^(FALSE REJECT|BROKEN)/.test(line));
      expect(stdout).toMatch(/false rejects \d+\/\d{3}/);
      // The documented exception: older servers skip a StatefulSet's pod template.
      expect(
        falseRejects.filter((line) => version === "1.34.3" || !/StatefulSet.*\/spec\/template\/spec/.test(line)),
      ).toEqual([]);
    });
  });
});
