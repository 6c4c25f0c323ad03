// The project's sample manifests, fitted to what one server serves.
import { readdirSync, readFileSync } from "node:fs";
import { parseAllDocuments } from "yaml";
import { parseApiVersion } from "../../src/api/kind-name.js";
import type { Manifest, Resource } from "./judge.js";

const FOLDER = new URL("samples/", import.meta.url);

export const SAMPLES: readonly Manifest[] = readdirSync(FOLDER)
  .sort()
  .flatMap((file) => parseAllDocuments(readFileSync(new URL(file, FOLDER), "utf8")).map((document) => document.toJS()));

/** The samples of this version or, relabelled, of the kind's closest one. */
export function samplesFor({ apiVersion, kind }: Resource): Manifest[] {
  const { group } = parseApiVersion(apiVersion);
  const ofKind = SAMPLES.filter((sample) => sample.kind === kind && parseApiVersion(sample.apiVersion).group === group);
  const major = apiVersion.replace(/(alpha|beta)\d+$/, "");
  const beta = apiVersion.replace(/alpha\d+$/, "beta1");
  const closest = [apiVersion, beta, major, ofKind[0]?.apiVersion].find((each) =>
    ofKind.some((sample) => sample.apiVersion === each),
  );
  return ofKind.filter((sample) => sample.apiVersion === closest).map((sample) => ({ ...sample, apiVersion }));
}

/** Servers before 1.34 skip a StatefulSet's pod template. The schemas hold it to a Pod's rules, as its Pods will be. */
export function isSkippedByOldServers(minor: number, kind: string, path: string): boolean {
  return minor < 34 && kind === "StatefulSet" && /^spec\.template\.spec\b(?!\.restartPolicy)/.test(path);
}
