// gen --crd beside flux-schema.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { FLUX_SCHEMA, hasFluxSchema } from "../../scripts/support/programs.js";
import { scratch } from "../../scripts/support/scratch.js";
import { corpusPath, hasShared } from "../../scripts/support/shared.js";
import { madeUpCrds } from "../inputs.js";
import { kubeschemas, timeInTurn, writing } from "../measure.js";
import { type Row, timeRow } from "../rows.js";

async function convert(what: string, folder: string): Promise<Row> {
  const [site, peerSite] = [scratch(), scratch()];
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.ya?ml$/.test(name));
  const peer = [FLUX_SCHEMA, "extract", "crd", "--output-dir", peerSite, ...files.map((file) => join(folder, file))];
  const [ours, theirs] = await timeInTurn(7, [
    writing(site, kubeschemas("gen", "--crd", folder, "--name", "crds", "--out", site)),
    ...(hasFluxSchema() ? [writing(peerSite, peer)] : []),
  ]);
  return timeRow(`gen --crd, ${what}`, ours, FLUX_SCHEMA, theirs, 1.2);
}

export default async function crds(): Promise<Row[]> {
  const madeUp = await convert("CRDs that embed Kubernetes' types", madeUpCrds());
  return hasShared ? [madeUp, await convert("ten projects' CRDs", corpusPath("crds"))] : [madeUp];
}
