// The real CRDs of the corpus.
import { isCrd } from "../../src/convert/crd/convert.js";
import { listInputs } from "../../src/io/inputs.js";
import { readDocuments } from "../../src/yaml/documents.js";
import { corpusPath } from "../support/shared.js";
import type { Crd } from "./custom-resources.js";

export async function corpusCrds(project = ""): Promise<Crd[]> {
  const crds: Crd[] = [];
  for (const input of listInputs([corpusPath(`crds/${project}`)])) {
    const values = readDocuments(await input.read()).map(({ value }) => value);
    crds.push(...(values.filter(isCrd) as Crd[]));
  }
  return crds;
}
