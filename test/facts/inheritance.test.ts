import { describe, expect, test } from "vitest";
import { fieldsOf } from "../../scripts/measure/documents.js";
import { withFindings } from "../../scripts/measure/record.js";
import { gatherFacts, MASTER_MINOR, SERVER_DATA } from "../../src/facts/index.js";
import { probedMinors } from "../../src/facts/measurements.js";
import { typeKeys } from "../../src/facts/places.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { checker, lessEnums, sampleWith } from "../support/sample-checker.js";
import { snapshotSpec, sourceFiles, surfaceOf } from "../support/specs.js";

const NEWEST = probedMinors(SERVER_DATA.measurements).at(-1);
const newestSpec = () => lessEnums(snapshotSpec("v1.37.2"));
const WEB = "spec.template.spec.containers.0";

// The snapshot has no descriptions, so it stands for the spec that the newest server gave.
const surface = surfaceOf(newestSpec());
const data = withFindings(SERVER_DATA, NEWEST, {
  fields: fieldsOf(surface, [...surface.definitions.keys()].filter(typeKeys)),
});

describe("the next minor", () => {
  const spec = newestSpec();
  const type = (name) => spec.definitions[`io.k8s.api.${name}`];
  type("core.v1.ServiceSpec").properties.type.description = "Anycast is new.";
  type("core.v1.Probe").properties.ping = { type: "object" };
  type("apps.v1.DeploymentSpec").required.push("paused");
  const passes = checker(gatherFacts(data, NEWEST + 1), spec);

  test("inherits enums and written rules", () => {
    expect(passes("Deployment", `${WEB}.imagePullPolicy`, "Always")).toBe(true);
    expect(passes("Deployment", `${WEB}.imagePullPolicy`, "always")).toBe(false);
    expect(passes("Deployment", `${WEB}.image`, undefined)).toBe(false);
  });

  test("less those that its spec gives cause to doubt", () => {
    expect(passes("Service", "spec.type", "Anycast")).toBe(true);
    expect(passes("Deployment", `${WEB}.livenessProbe`, { ping: {} })).toBe(true);
    expect(passes("Deployment", "spec.paused", undefined)).toBe(true);
  });
});

test("master refuses nothing that a supported release accepts", () => {
  const { rules, minors } = data.verification;
  const image = Object.keys(rules).filter((id) => id.startsWith("core.Container.image "));
  const refutedBefore = Object.fromEntries(image.map((id) => [id, `${"+".repeat(minors.length - 2)}-+`]));
  const changed = { ...data, verification: { ...data.verification, rules: { ...rules, ...refutedBefore } } };
  const takesNoImage = (minor) =>
    checker(gatherFacts(changed, minor), newestSpec())("Deployment", `${WEB}.image`, undefined);
  expect([takesNoImage(NEWEST + 1), takesNoImage(MASTER_MINOR)]).toEqual([false, true]);
});

test("gen, the index and validate say that rules are inherited, and a span cures nothing", async () => {
  const next = `v1.${NEWEST + 1}.0`;
  const source = scratch(sourceFiles({ [`v1.${NEWEST}.0`]: newestSpec(), [next]: newestSpec() }));
  const site = scratch();
  const notice = expect.stringContaining(`${next} inherits the rules of 1.${NEWEST}`);
  expect((await kubeschemas(["gen", "--all", "--source", source, "--out", site])).stderr).toEqual(notice);
  expect(readJson(site, next, "index.json").facts).toMatchObject({ rules: "inherited", inheritedFrom: `1.${NEWEST}` });

  // Without descriptions every enum is in doubt, so the later step does not know this rule.
  const input = JSON.stringify(sampleWith("Deployment", `${WEB}.imagePullPolicy`, "always"));
  const span = `1.${NEWEST}..1.${NEWEST + 1}`;
  const { stdout, stderr } = await kubeschemas(["validate", "-", "--site", site, "--version", span], { input });
  expect(stderr).toEqual(notice);
  expect(stdout).toContain("imagePullPolicy: must be one of");
  expect(stdout).not.toContain("up to");
});
