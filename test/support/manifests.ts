import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { packageFile } from "../../src/io/package-info.js";
import { kubeschemas, scratch } from "./cli.js";

export const WIDGET_CRD_FILE = packageFile("test/fixtures/validate/widget-crd.yaml");
/** As a server takes it. The file calls a function that none has, so that a site has a rule which stays unchecked. */
export const WIDGET_CRD = readFileSync(WIDGET_CRD_FILE, "utf8").replace("self.isPolite()", "size(self) > 0");
export const DEPLOYMENT = readFileSync(packageFile("test/fixtures/validate/deployment.yaml"), "utf8");
export const MISSPELT = DEPLOYMENT.replace("replicas:", "replcas:");

export const widget = (spec) => `apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: one\nspec: ${spec}\n`;

/** A resource whose kind no site has. */
export const STRANGER = widget("{}").replace("example.com", "example.org");

/** The arguments of `gen` for one release that needs no network. */
export const ONE_RELEASE = ["--snapshot", "--version", "1.34.3"];

/** Runs `gen` once for each list of arguments, into a new site. */
export const siteOf = (...runs) => into(join(scratch(), "site"), ...runs);

async function into(site, ...runs) {
  for (const args of runs) {
    const { status, stderr } = await kubeschemas(["gen", ...args, "--out", site]);
    if (status !== 0) throw new Error(stderr);
  }
  return site;
}

let example: Promise<string> | undefined;

/** The release v1.34.3, and the CRD set "widgets". */
export function exampleSite() {
  example ??= (async () => {
    const site = join(scratch(), "site");
    // Links, since the site's writer replaces a file and never changes one.
    execFileSync("cp", ["-al", inject("releaseSite"), site]);
    return into(site, ["--crd", WIDGET_CRD_FILE, "--name", "widgets"]);
  })();
  return example;
}
