import { decodeText } from "../../base/text.js";
import type { RenderSettings } from "../rendering.js";
import { type Chart, withSubcharts } from "./chart.js";

// `helm template` adds --api-versions to every version that it was compiled with, so a chart that asks for
// policy/v1beta1 is told yes on any release. An install asks the cluster instead (Helm's pkg/action/install.go).

const API_VERSION = /^\w[\w./-]*$/;
/** Linux takes 128 kB for one argument. */
const IN_ONE_ARGUMENT = 500;

export interface Capabilities {
  args: string[];
  /** How many APIs the cluster serves, if a chart is to see no others. */
  only?: number | undefined;
}

/** `texts` are all that the chart and its values say. What no template asks for is left out, to keep a rendering valid. */
export function capabilitiesFor(texts: Iterable<string | Uint8Array>, settings: RenderSettings): Capabilities {
  const { kubeVersion, keepsBuiltinApis } = settings;
  const args = kubeVersion ? [`--kube-version=${kubeVersion}`] : [];
  if (![...texts].some(asks)) return { args };
  const served = [...new Set(settings.apiVersions)].filter((each) => API_VERSION.test(each)).sort();
  for (let start = 0; start < served.length; start += IN_ONE_ARGUMENT)
    args.push(`--api-versions=${served.slice(start, start + IN_ONE_ARGUMENT).join(",")}`);
  return { args, only: kubeVersion && !keepsBuiltinApis && served.includes("v1") ? served.length : undefined };
}

const asks = (text: string | Uint8Array): boolean => Buffer.from(text).includes("APIVersions");

/** Every API of a group with a dot that a chart's templates spell out, if it looks at the APIs at all. */
export function askedApis(chart: Chart): string[] {
  const files = withSubcharts(chart).flatMap((each) => [...each.files]);
  const templates = files.flatMap(([path, bytes]) => (path.startsWith("templates/") ? [bytes] : []));
  if (!templates.some(asks)) return [];
  const spelled = (bytes: Uint8Array): string[] =>
    decodeText(bytes).match(/(?<=")[a-z0-9.-]{1,253}\.[a-z]+\/v\d\w*(?:\/\w+)?(?=")/g) ?? [];
  return [...new Set(templates.flatMap(spelled))];
}

/** Helm renders the deepest template first, and those of one chart share their dot. */
export const FIRST_TEMPLATE = `templates/${"~/".repeat(12)}~.yaml`;

/** Leaves the last `count` APIs. A slice keeps its type, and so its method Has. */
export function narrowingTemplate(count: number): string {
  return `{{- $all := .Capabilities.APIVersions }}{{ $kube := .Capabilities.KubeVersion }}
{{- $version := dict "Version" $kube.Version "GitVersion" $kube.Version "String" $kube.Version "Major" $kube.Major "Minor" $kube.Minor }}
{{- $served := slice $all (sub (len $all) ${count}) }}
{{- $_ := set . "Capabilities" (dict "APIVersions" $served "KubeVersion" $version "HelmVersion" .Capabilities.HelmVersion) }}`;
}

/** The narrowed KubeVersion is a map, which unlike Helm's own does not print as its version. */
export function withPrintableVersion(template: Uint8Array): Uint8Array | string {
  const text = decodeText(template);
  const printable = text.replace(/(\{\{-?\s*\$?\w*\.Capabilities\.KubeVersion)(?=\s*-?\}\})/g, "$1.Version");
  return printable === text ? template : printable;
}
