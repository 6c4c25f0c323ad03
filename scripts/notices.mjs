import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//;

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  // A few packages ship no file of their licence.
  const credit = `By ${author?.name ?? author ?? "its authors"}, under https://spdx.org/licenses/${license}`;
  return `${name} ${version} (${license})\n\n${texts.join("\n\n") || credit}\n`;
}

/** The licences of the packages that these bundled files belong to. */
export function notices(inputs) {
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[1] ?? []));
  return [...new Set([...folders].map(noticeOf))].sort().join(`\n${"-".repeat(80)}\n\n`);
}
