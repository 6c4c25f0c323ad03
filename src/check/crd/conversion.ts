import { isRecord } from "../../base/json.js";
import { parseGoUrl } from "../../facts/crd/go-url.js";
import { listOf, recordOf, textOf } from "../../facts/crd/props.js";
import { SUBDOMAIN } from "../../facts/grammars.js";
import { checkLowerName } from "./names.js";
import type { ReportFault } from "./report.js";

const WEBHOOK = ["spec", "conversion", "webhook"];
const CLIENT = [...WEBHOOK, "clientConfig"];

/** What the server asks of `spec.conversion`. */
export function checkConversion({ strategy, webhook }: Record<string, unknown>, report: ReportFault): void {
  const { clientConfig, conversionReviewVersions } = recordOf(webhook);
  const reviewVersions = listOf(conversionReviewVersions).map(textOf);
  if (strategy === "Webhook") {
    checkReviewVersions(reviewVersions, report);
    checkClient(recordOf(clientConfig), report);
  } else if (strategy !== "None") {
    report(["spec", "conversion", "strategy"], "must be None or Webhook");
  } else if (isRecord(clientConfig) || reviewVersions.length > 0) {
    report(WEBHOOK, "needs `strategy: Webhook`");
  }
}

function checkReviewVersions(versions: readonly string[], report: ReportFault): void {
  const path = [...WEBHOOK, "conversionReviewVersions"];
  if (!versions.includes("v1") && !versions.includes("v1beta1")) report(path, "must include v1 or v1beta1");
  for (const [at, version] of versions.entries()) {
    if (versions.indexOf(version) < at) report([...path, at], "is given twice", "repeated-item");
    else checkLowerName(version, [...path, at], report);
  }
}

function checkClient({ url, service }: Record<string, unknown>, report: ReportFault): void {
  const hasUrl = typeof url === "string";
  if (hasUrl === isRecord(service)) report(CLIENT, "must have exactly one of `url` and `service`");
  else if (hasUrl) checkUrl(url, report);
  else checkService(recordOf(service), report);
}

function checkUrl(text: string, report: ReportFault): void {
  const url = parseGoUrl(text);
  if (url?.scheme !== "https" || !url.host || url.user || url.query || url.fragment)
    report([...CLIENT, "url"], "must be an https URL with a host, and without a user, a query or a fragment");
}

const SERVICE_PATH = new RegExp(`^(/${SUBDOMAIN})*/?$`);

function checkService(service: Record<string, unknown>, report: ReportFault): void {
  const path = [...CLIENT, "service"];
  for (const member of ["name", "namespace"]) {
    if (!textOf(service[member])) report([...path, member], "is required", "missing-field");
  }
  const { port } = service;
  if (typeof port === "number" && (port < 1 || port > 65_535)) report([...path, "port"], "must be from 1 to 65535");
  if (!SERVICE_PATH.test(textOf(service.path)))
    report([...path, "path"], "must start with '/', and have only lower-case DNS names between its slashes");
}
