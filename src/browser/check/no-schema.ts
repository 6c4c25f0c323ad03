import type { KindName } from "../../api/kind-name.js";
import { parseJson } from "../../base/json.js";
import { nearest } from "../../base/spelling.js";
import type { Finding, ResourceResult } from "../../check/results.js";
import { SEARCH_INDEX, type SearchIndex } from "../../indexes/search-index.js";
import type { SiteFiles } from "../../indexes/site-files.js";

const lacksSchema = ({ code }: Finding): boolean => code === "no-schema";

/** A pipeline must fail on a kind that it cannot check. A person is better told that it was not checked. */
export async function withoutBlameForNoSchema(results: ResourceResult[], site: SiteFiles): Promise<ResourceResult[]> {
  if (!results.some(({ findings }) => findings.some(lacksSchema))) return results;
  const kinds = await everyKind(site).catch(() => []);
  return results.map((result) => {
    const unknown = result.findings.filter(lacksSchema).map((finding) => withLikelyFix(finding, kinds));
    if (unknown.length === 0) return result;
    const findings = result.findings.filter((finding) => !lacksSchema(finding));
    const status = findings.length > 0 ? "invalid" : "waived";
    return { ...result, status, findings, unchecked: [...unknown, ...result.unchecked] };
  });
}

async function everyKind(site: SiteFiles): Promise<KindName[]> {
  const bytes = await site.read(SEARCH_INDEX);
  return bytes ? (parseJson(bytes, SEARCH_INDEX) as SearchIndex).kinds : [];
}

/** `certmanager.io/v1` is a slip for the apiVersion in which the site has a Certificate. */
function withLikelyFix(finding: Finding, kinds: readonly KindName[]): Finding {
  const { apiVersion = "", kind } = finding;
  const versions = kinds.filter((each) => each.kind === kind).map((each) => each.apiVersion);
  const meant = nearest(apiVersion, versions);
  if (meant === undefined || meant === apiVersion) return finding;
  return { ...finding, message: `no schema for ${apiVersion} ${kind}; did you mean \`${meant}\`?` };
}
