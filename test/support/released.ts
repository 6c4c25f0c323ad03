import { createReadStream, linkSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { packageFile } from "../../src/io/package-info.js";
import { verifySite } from "../../src/site/verify.js";
import { readJson, scratch } from "./cli.js";

/** Unpacks a fixture of test/fixtures/released, and returns a function that gives the paths in it. */
export async function released(name = "repository") {
  const folder = scratch();
  const fixture = createReadStream(packageFile(`test/fixtures/released/${name}.tar.gz`));
  for await (const entry of fixture.pipe(createGunzip()).pipe(extract())) {
    const { name, type, linkname } = entry.header;
    const [path, bytes] = [join(folder, name), await buffer(entry)];
    mkdirSync(dirname(path), { recursive: true });
    if (type === "file") writeFileSync(path, bytes);
    if (type === "link") linkSync(join(folder, linkname), path);
  }
  return (path) => join(folder, path);
}

export const problemsOf = async (site) => (await verifySite(site)).problems;
export const namesIn = (site) => readJson(site, "index.json").collections.map(({ name }) => name);
