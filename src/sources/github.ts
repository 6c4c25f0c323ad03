import type { Download, DownloadOptions } from "../io/http.js";

export const GITHUB_FILES = "https://raw.githubusercontent.com/kubernetes/kubernetes";
export const GITHUB_REMOTE = "https://github.com/kubernetes/kubernetes.git";

/** The header that carries `token` to `url`, if that is GitHub. No other host is ever sent it. */
export function githubAuthorization(url: string, token: string | undefined): string | undefined {
  if (!token) return undefined;
  const { origin } = new URL(url);
  if (origin === "https://raw.githubusercontent.com") return `Bearer ${token}`;
  return origin === "https://github.com"
    ? `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`
    : undefined;
}

/** Downloads with GITHUB_TOKEN where it applies. Loads the HTTP client, which a local source never needs. */
export async function downloadPublic(url: string, options: DownloadOptions = {}): Promise<Download> {
  const { download } = await import("../io/http.js");
  const authorization = URL.canParse(url) ? githubAuthorization(url, process.env.GITHUB_TOKEN) : undefined;
  if (authorization) {
    // GitHub answers an expired token with 401 or 404 even for a public file, so those get a try without it.
    const accept = [401, 404, ...(options.accept ?? [])];
    const answer = await download(url, { ...options, accept, headers: { ...options.headers, authorization } });
    if (answer.status !== 401 && answer.status !== 404) return answer;
  }
  return download(url, options);
}
