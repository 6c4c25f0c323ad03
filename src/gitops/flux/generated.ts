import { basename, dirname, resolve } from "node:path";
import { listAt } from "../../base/path.js";
import type { Repository, Traced } from "../repository.js";

/** The file that a `configMapGenerator` or a `secretGenerator` took `key` of this resource from. */
export function generatorFile(generated: Traced, key: string, repository: Repository): Traced | undefined {
  const { file, line } = generated.locate([]);
  const path = resolve(file);
  if (!/^kustomization(\.ya?ml)?$/i.test(basename(path)) || !repository.hasFile(path)) return undefined;
  const [kustomization] = repository.read(path).documents;
  const entry = ["configMapGenerator", "secretGenerator"].flatMap((field) =>
    listAt(kustomization?.value, field).filter((_, index) => kustomization?.locate([field, index]).line === line),
  );
  const source = listAt(entry[0], "files")
    .map((each) => String(each).split("="))
    .find(([name = "", named]) => (named === undefined ? basename(name) : name) === key)
    ?.at(-1);
  const found = source && resolve(dirname(path), source);
  return found && repository.hasFile(found) ? repository.read(found).documents[0] : undefined;
}
