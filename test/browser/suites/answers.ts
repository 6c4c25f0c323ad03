import axe from "axe-core";
import { describe, expect, it } from "vitest";
import { host } from "../../support/browser-site.js";
import { check, eventually, field, hashOf, heading, openPage, search } from "../../support/chromium.js";
import { kubeschemas } from "../../support/cli.js";
import { openInFirefox } from "../../support/firefox.js";
import { base, site } from "./site.js";

const open = async (link = "", options = {}) => (await openPage(base, link, options)).page;
const rulesAt = (page, path) => field(page, path).locator(".rules > div").allTextContents();
const selected = (page) => page.locator("[role=treeitem][aria-selected=true]").getAttribute("data-path");
const PHONE = { viewport: { width: 390, height: 800 } };
const DEPLOYMENT = "#/v1.34/apps/v1/Deployment";
const RELEASE = "#/deployer/helm.example.io/v1/HelmRelease";

describe("the search", () => {
  it("finds any collection's kinds from anywhere, by kind, group, plural and short name", async () => {
    const page = await open();
    const release = "HelmRelease helm.example.io/v1 in deployer@1.11";
    for (const query of ["HelmRelease", "hr", "helmreleases.helm.example.io", "helm.example.io"])
      expect((await search(page, query))[0], query).toBe(release);
    expect((await search(page, "svc"))[0]).toBe("Service v1");
    expect(await search(page, "deployments.apps")).toEqual(["Deployment apps/v1"]);
    expect(await search(page, "Deploymnet")).toEqual(["Deployment apps/v1"]);
    expect((await search(page, "issuer"))[0]).toBe("issuer project");

    await search(page, "hr");
    await page.keyboard.press("Enter");
    await heading(page, "HelmRelease");
    expect((await search(page, "svc"))[0]).toBe("Service v1 in v1.34");
    expect(await search(page, "hr")).toEqual([
      "HelmRelease helm.example.io/v1",
      "HelmRelease helm.example.io/v1beta1 removed in 1.11",
    ]);
  });

  it("says so when it cannot read the site's list", async () => {
    const { page } = await openPage(
      await host(site, async (path) => (path.endsWith("_search.json") ? 503 : undefined)),
    );
    expect((await search(page, "pod"))[0]).toBe("Pod v1");
    expect(await page.locator("#sidebar [role=status]").textContent()).toContain("_search.json: the host answered 503");
  });
});

describe("a project", () => {
  it("is listed on the first page, and has versions, a timeline and a comparison", async () => {
    const page = await open();
    expect(await page.locator(".projects li").allInnerTexts()).toEqual(["deployer 1.11.2", "issuer 0.3.0", "kites"]);
    await page.getByRole("link", { name: "deployer" }).click();
    await heading(page, "deployer 1.11.2");
    expect(await page.locator(".versions a").allTextContents()).toEqual(["1.11.2", "1.10.0", "1.9.0"]);
    expect(await page.locator(".timeline .span").allTextContents()).toEqual(["1.9 – 1.11"]);
    await page.getByRole("link", { name: "Compare" }).click();
    await heading(page, "deployer@1.10.0 → deployer@1.11.2");
    expect(await page.locator(".changes li > :first-child").allTextContents()).toEqual([
      "helm.example.io/v1beta1 HelmRelease",
      "HelmRelease.spec.force",
      "HelmRelease.spec.timeout",
    ]);
    expect(await page.getByLabel("To", { exact: true }).locator("option").allTextContents()).toEqual(["deployer"]);
    await page.getByLabel("From: version").selectOption("1.9.0");
    await heading(page, "deployer@1.9.0 → deployer@1.11.2");
  });

  it("is never compared with an unrelated one", async () => {
    expect(await (await open("#/issuer")).getByRole("link", { name: "Compare" }).count()).toBe(0);
    expect(await (await open("#/deployer?compare=issuer")).locator(".notice").textContent()).toBe(
      "deployer@1.11.2 and issuer@0.3.0 share no API group, so there is nothing to compare. Compare deployer@1.10.0 with deployer@1.11.2.",
    );
  });
});

describe("rules", () => {
  it("in CEL are marked, listed from the badge, and shown as text", async () => {
    const page = await open(RELEASE);
    expect(await field(page, "spec").locator(".badge").allTextContents()).toEqual(["1 CEL rule"]);
    await page.getByRole("button", { name: "2 CEL rules" }).click();
    expect(await page.locator(".head b").allTextContents()).toEqual(["spec", "spec.install.retries"]);
    expect(await page.locator(".rules pre:visible").allTextContents()).toEqual(["has(self.chart)", "self >= -1"]);
    await page.getByRole("button", { name: "Show all fields" }).click();
    expect(await field(page, "metadata").isVisible()).toBe(true);
  });

  it("behind a condition are shown, in the words of explain", async () => {
    const path = "spec.updateStrategy.rollingUpdate.maxSurge";
    const page = await open(`#/v1.34/apps/v1/DaemonSet?field=${path}`);
    const rules = await rulesAt(page, path);
    expect(rules).toContainEqual(
      expect.stringMatching(/^if updateStrategy.type is RollingUpdate or unset: .*at least 0/),
    );
    expect(rules.join()).not.toContain("2147483648");
    const { stdout } = await kubeschemas([
      "explain",
      `daemonset.${path}`,
      "--version",
      "1.34",
      "--site",
      site,
      "--json",
    ]);
    expect(JSON.parse(stdout).rules.map(({ text }) => text)).toEqual(rules);
  });

  it("call a forbidden field forbidden", async () => {
    const path = "spec.template.spec.ephemeralContainers";
    expect(await rulesAt(await open(`${DEPLOYMENT}?field=${path}`), path)).toEqual(["must not be set"]);
  });
});

it("says only what is true of a kind and its fields", async () => {
  const page = await open("#/v1.34/v1/Pod?field=spec.containers.lifecycle.stopSignal");
  expect(await page.locator("section > .rules").count()).toBe(0);
  expect((await rulesAt(page, "spec.containers.lifecycle.stopSignal"))[0]).toContain("Off by default");

  await page.goto(`${base}#/v1.34/v1/Endpoints`);
  await eventually(() => page.locator(".notice").allTextContents()).toEqual([
    "Deprecated. Use discovery.k8s.io/v1 EndpointSlice.",
  ]);
  await page.goto(`${base}#/v1.34/storagemigration.k8s.io/v1alpha1/StorageVersionMigration`);
  await page.locator(".notice", { hasText: "Off by default: the server does not serve" }).waitFor();

  await page.goto(`${base}${RELEASE}?field=spec.values.image.tag`);
  await field(page, "spec.values").getByText("free-form").waitFor();
  expect(await selected(page)).toBe("spec.values");
  expect(await page.locator(".notice").textContent()).toBe(
    "The schema says nothing of image.tag: any field may stand here.",
  );
});

it("opens a link that was made of a schema's URL, a vendor's version or an apiVersion", async () => {
  const page = await open();
  const deployment = "#/v1.34.3/apps/v1/Deployment";
  for (const [link, plain] of [
    ["#/v1.34.3-strict/apps-v1/deployment.json", deployment],
    ["#/v1.34.3-standalone-strict/service-v1.json", "#/v1.34.3/v1/Service"],
    ["#/v1.20.2-strict/all.json", "#/v1.20.2"],
    ["#/_catalog/helm.example.io/helmrelease_v1.json", "#/deployer@1.11.2/helm.example.io/v1/HelmRelease"],
    ["#/v1.20.2-eks-1/toys/v1/Widget", "#/v1.20.2/toys/v1/Widget"],
    ["#/v1.20.2+k3s1?compare=v1.21.0+k3s1", "#/v1.20.2?compare=v1.21.0"],
    ["#/apps/v1/Deployment", deployment],
    ["#/v1/Pod", "#/v1.34.3/v1/Pod"],
    ["#/certs.example.io/v1/Certificate", "#/issuer@0.3.0/certs.example.io/v1/Certificate"],
    ["#%2Fv1.34.3%2Fapps%2Fv1%2FDeployment%3Ffield%3Dspec.paused", `${deployment}?field=spec.paused`],
  ]) {
    await page.goto(base + link);
    await eventually(() => hashOf(page)).toBe(plain);
    expect(await page.locator(".notice.danger").count(), link).toBe(0);
  }
  await page.goto(`${base}#/v1.20.7-eks-1`);
  await page.getByText("This site has no v1.20.7. The nearest: v1.20.2.").waitFor();
});

it("finds a field by a path as people paste it", async () => {
  const first = async (page, query) => {
    await page.getByLabel("Find a field").fill(query);
    return page.locator(".head b").first().textContent();
  };
  const pod = await open("#/v1.34/v1/Pod");
  for (const query of ["containers[0].image", "/spec/containers/0/image"])
    expect(await first(pod, query)).toBe("spec.containers.image");
  expect(await first(pod, "  imagePullPolicy:")).toBe("spec.containers.imagePullPolicy");
  expect(await first(pod, "port grpc liveness")).toBe("spec.containers.livenessProbe.grpc.port");
  const widget = await open("#/v1.21/toys/v1/Widget");
  expect(await first(widget, "spec.parts[1].parts[0].parts[2].size")).toBe("spec.parts.parts.parts.size");
});

it("warns of what the next release removes, and agrees with the comparison", async () => {
  const page = await open("#/v1.20");
  expect(await page.locator(".notice").textContent()).toBe(
    "1.21 removes 2 kinds: toys/v1beta1 Gadget, toys/v1beta1 Widget. See what to use.",
  );
  await page.getByRole("link", { name: "See what to use." }).click();
  await heading(page, "v1.20.2 → v1.21.0");
  const compared = await page.locator(".changes", { hasText: "Kinds removed" }).locator("li > a").allTextContents();
  expect(compared).toEqual(["toys/v1beta1 Gadget", "toys/v1beta1 Widget"]);

  // The real release lists APIGroup, Status and the like, and the tiny one does not.
  const added = async (link, title) =>
    (await open(link)).locator(".card", { hasText: title }).locator(".count").first().textContent();
  expect(await added("#/v1.34", /^Added/)).toBe(await added("#/v1.21?compare=v1.34", "Kinds added"));
});

it("leaves no dead end", async () => {
  const page = await open();
  const lacks = "v1.34.3 does not serve this kind. ";
  const cases = [
    ["#/v1.34/apps/v1/Deploymnet", `${lacks}Did you mean apps/v1 Deployment?`, "Deployment"],
    ["#/v1.34/apps/v1/deployment", `${lacks}Did you mean apps/v1 Deployment?`, "Deployment"],
    ["#/v1.34/svc", `${lacks}Did you mean v1 Service?`, "Service"],
    ["#/v1.34/extensions/v1beta1/Ingress", `${lacks}It serves networking.k8s.io/v1 Ingress.`, "Ingress"],
    [
      "#/v1.34/helm.example.io/v1/HelmRelease",
      `${lacks}See helm.example.io/v1 HelmRelease in deployer@1.11.`,
      "HelmRelease",
    ],
    ["#/v1.34/v1/Nothing", `${lacks}See the kinds that it serves.`, "Kubernetes v1.34.3"],
    ["#/v1.34.5/v1/Pod", "This site has no v1.34.5. The nearest: v1.34.3.", "Pod"],
    ["#/deployer@1.10.7", "This site has no deployer@1.10.7. The nearest: deployer@1.10.0.", "deployer 1.10.0"],
    ["#/deplyoer", "This site has no deplyoer. The nearest: deployer.", "deployer 1.11.2"],
    [
      `${DEPLOYMENT}?field=spec.replicaz`,
      "Deployment has no field spec.replicaz. Did you mean spec.replicas?",
      "Deployment",
    ],
  ];
  for (const [link, message, leadsTo] of cases) {
    await page.goto(base + link);
    await eventually(() => page.locator(".notice").allTextContents()).toEqual([message]);
    expect(hashOf(page)).toBe(link);
    await page.locator(".notice a").click();
    await page.locator(".notice.danger").waitFor({ state: "detached" });
    await heading(page, leadsTo);
  }
  expect(await selected(page)).toBe("spec.replicas");
});

describe("the place", () => {
  it("is restored by Back, with what was open", async () => {
    const page = await open(DEPLOYMENT);
    for (const path of ["spec.strategy", "status", "status.conditions"]) await field(page, path).locator("b").click();
    const scroll = await page.evaluate(() => scrollY);
    expect(scroll).toBeGreaterThan(300);
    await search(page, "secret");
    await page.keyboard.press("Enter");
    await heading(page, "Secret");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.goBack();
    await heading(page, "Deployment");
    expect(await page.evaluate(() => scrollY)).toBe(scroll);
    expect(await field(page, "spec.strategy.type").count()).toBe(1);
    expect(await selected(page)).toBe("status.conditions");
    expect(await page.locator(":focus").getAttribute("data-path")).toBe("status.conditions");
  });

  it("is the keyboard's again after either search", async () => {
    const page = await open(`${DEPLOYMENT}?field=spec.paused`);
    const focusAfter = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return page.locator(":focus").getAttribute("data-path");
    };
    expect(await focusAfter("/", "x", "Escape")).toBe("spec.paused");
    expect(await focusAfter("f", "x", "Backspace", "ArrowDown")).toBe("spec.paused");
    expect(await focusAfter("f", ..."maxSurge", "Enter", "Escape", "ArrowDown")).toBe(
      "spec.strategy.rollingUpdate.maxUnavailable",
    );
  });

  it("stays when the field search is cleared, or an open field is read", async () => {
    const page = await open(DEPLOYMENT);
    const path = "spec.template.spec.containers.imagePullPolicy";
    await page.getByLabel("Find a field").fill("imagePullPolicy");
    await page.keyboard.press("Enter");
    await page.getByLabel("Find a field").fill("");
    expect(await selected(page)).toBe(path);
    await field(page, "spec.template").locator("b").click();
    expect([await selected(page), await field(page, path).count()]).toEqual(["spec.template", 1]);
    await field(page, "spec").locator(".arrow").click();
    expect(await field(page, "spec.template").count()).toBe(0);
  });
});

it("says that a file is loading, and lets nothing of the old page be copied", async () => {
  let release: (status: undefined) => void;
  const held = new Promise<undefined>((resolve) => (release = resolve));
  const { page } = await openPage(await host(site, async (path) => (path.endsWith("/secret.json") ? held : undefined)));
  const box = await page.getByLabel("Copy: Schema URL").boundingBox();
  await page.locator("#kinds").getByText("Secret", { exact: true }).click();
  await page.getByText("Loading…").waitFor();
  await page.mouse.click(box.x + 5, box.y + 5);
  expect(await page.locator(".usage button").allTextContents()).toEqual(["Copy", "Copy", "Copy"]);
  expect(await page.evaluate(() => document.activeElement.closest(".usage"))).toBe(null);
  release(undefined);
  await heading(page, "Secret");
  expect(await page.getByText("Loading…").count()).toBe(0);
});

it("shows the whole patch on a phone, and counts the kinds that a card folds", async () => {
  const page = await open("", PHONE);
  expect((await page.getByLabel("Release or collection: patch").boundingBox()).width).toBeGreaterThan(100);
  const card = page.locator(".card", { hasText: /^Added/ });
  const count = Number(await card.locator(".count").textContent());
  expect(await card.locator("li:visible").count()).toBe(6);
  await card.getByText(`${count - 6} more`).click();
  expect(await card.locator("li:visible").count()).toBe(count);
});

const FAULTY =
  "apiVersion: v1\nkind: Endpoints\nmetadata: {name: A, lables: {}}\n---\napiVersion: v1\nkind: Namespace\nmetadata: {name: a}";

/** Each sort of page, in the states that show the most. */
const STATES = [
  ["#/v1.20"],
  ["#/deployer@1.10", (page) => search(page, "e")],
  ["#/kites", (page) => search(page, "zzz")],
  ["#/v1.21/toys/v1/Widget?field=spec.size"],
  ["#/v1.20/toys/v1beta1/Gadget?field=spec.mode"],
  ["#/v1.34/v1/Secret?field=data"],
  [RELEASE, (page) => page.getByRole("button", { name: "2 CEL rules" }).click()],
  [`${RELEASE}?field=spec.chrat`, (page) => page.getByLabel("Find a field").fill("zzz")],
  ["#/v1.20?compare=v1.21", (page) => page.locator("summary").first().click()],
  ["#/v1.34?check&with=deployer@1.10", (page) => check(page, FAULTY)],
  ["#/v1.21/toys/v1beta1/Widget"],
  ["#/v1.99"],
  ["#/"],
];

it.each([
  ["light", {}],
  ["dark", PHONE],
])("has no fault that axe-core knows, in %s %j", async (colorScheme, options) => {
  const page = await open("#/v1.21", { colorScheme, ...options });
  await page.evaluate(axe.source);
  for (const [link, prepare] of STATES) {
    const title = await page.title();
    await page.goto(base + link);
    await page.waitForFunction(
      (old) =>
        document.querySelector("main").ariaBusy === "false" &&
        (document.title !== old || document.querySelector("[role=alert] .notice")),
      title,
    );
    await prepare?.(page);
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    expect.soft(faults, link).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), link).toBeLessThan(1);
  }
});

it("works in Firefox", async () => {
  const evaluate = await openInFirefox(base);
  const textOf = (selector) => eventually(() => evaluate(`document.querySelector("${selector}")?.textContent ?? ""`));
  const type = (selector, value) =>
    evaluate(
      `Object.assign(document.querySelector("${selector}"), ${JSON.stringify({ value })}).dispatchEvent(new Event("input"))`,
    );
  await textOf("h1").toBe("Kubernetes v1.34.3");
  // A window without focus gets no such event, and the site's kinds load on it.
  await evaluate('document.querySelector("#sidebar input").dispatchEvent(new Event("focus"))');
  await type("#sidebar input", "hr");
  await textOf("#kinds a").toContain("HelmRelease");
  await evaluate('document.querySelector("#kinds a").click()');
  await textOf("[data-path='spec.install']").toContain("install");
  await evaluate('location.hash = "#/v1.34?check"');
  await textOf("h1").toContain("Check");
  await type("textarea", "apiVersion: helm.example.io/v1\nkind: HelmRelease\nmetadata: {name: a}\nspec: {}");
  await textOf(".message").toContain("needs a chart");
  await evaluate("location.reload()");
  await eventually(() => evaluate("performance.getEntriesByType('navigation')[0].type")).toBe("reload");
  await textOf(".message").toContain("needs a chart");
});
