// A kube-apiserver of any release, as the Kubernetes project publishes it.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { sha256 } from "../../src/base/digest.js";
import { Failure } from "../../src/base/errors.js";
import { decodeText } from "../../src/base/text.js";
import { joinUrl, shownUrl } from "../../src/base/urls.js";
import { download } from "../../src/io/http.js";

const RELEASES = "https://dl.k8s.io/release";

/** Writes the program to `file` only if it has its published hash. KUBESCHEMAS_SERVER_DOWNLOADS names a mirror. */
export async function downloadApiServer(version: string, file: string): Promise<void> {
  const architecture = process.arch === "x64" ? "amd64" : process.arch;
  const path = `v${version}/bin/linux/${architecture}/kube-apiserver`;
  const releases = process.env.KUBESCHEMAS_SERVER_DOWNLOADS ?? RELEASES;
  const [published] = decodeText((await download(joinUrl(releases, `${path}.sha256`))).body)
    .trim()
    .split(/\s/);
  const url = joinUrl(releases, path);
  const { body: bytes } = await download(url);
  if (sha256(bytes) !== published)
    throw new Failure(shownUrl(url), "does not have the SHA-256 that is published beside it");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, bytes, { mode: 0o755 });
}
