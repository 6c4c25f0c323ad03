import { join } from "node:path";
import { isUrl, joinUrl, shownUrl } from "../base/urls.js";
import type { SiteFiles } from "../indexes/site-files.js";
import { readIfPresent } from "../io/files.js";

/** A site as Node reads it. */
export interface SiteReader extends SiteFiles {
  read(path: string): Promise<Buffer | undefined>;
}

export function openSite(location: string): SiteReader {
  if (!isUrl(location)) {
    const locate = (path: string): string => join(location, path);
    return { locate, read: async (path) => readIfPresent(locate(path)) };
  }
  return {
    locate: (path) => joinUrl(shownUrl(location), path),
    async read(path) {
      const { download } = await import("../io/http.js");
      const response = await download(joinUrl(location, path), { accept: [404] });
      return response.status === 404 ? undefined : response.body;
    },
  };
}
