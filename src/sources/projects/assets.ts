import { Failure } from "../../base/errors.js";
import { isUrl, joinUrl, shownUrl } from "../../base/urls.js";
import type { SourceDocument } from "../../schema/types.js";
import { downloadPublic } from "../github.js";
import { NoCrds } from "./crd-files.js";

/** Downloads a file of a tag's release, from where GitHub, Gitea and Forgejo keep it, or from the URL that `asset` is. */
export async function downloadAsset(
  repository: string,
  asset: string,
  release: { tag: string; version: string },
): Promise<SourceDocument> {
  const tag = release.tag.split("/").map(encodeURIComponent).join("/");
  const file = asset.replaceAll("{tag}", () => tag).replaceAll("{version}", () => release.version);
  const url = isUrl(file) ? file : joinUrl(webPageOf(repository), `releases/download/${tag}/${file}`);
  const answer = await downloadPublic(url, { accept: [404] });
  if (answer.status === 404) throw new NoCrds(shownUrl(url), `the release ${release.tag} has no such asset`);
  return { origin: shownUrl(url), bytes: answer.body };
}

function webPageOf(repository: string): string {
  const page = repository.replace(/^(?:ssh:\/\/)?[\w.-]+@([^:/]+)(?::\d+\/|[:/])/, "https://$1/");
  if (isUrl(page)) return page.replace(/\.git\/?$/, "");
  throw new Failure(shownUrl(repository), "has no releases on the web, so `asset` must be a whole URL");
}
