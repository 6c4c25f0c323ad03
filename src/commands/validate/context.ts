import { Failure } from "../../base/errors.js";
import { silentLog } from "../../base/log.js";
import { catalogOf, catalogReader } from "../../check/catalog.js";
import { InputCrds } from "../../check/input-crds.js";
import type { CheckContext } from "../../check/resource.js";
import { ROOT_INDEX } from "../../model/indexes.js";
import type { ValidateOptions } from "./options.js";
import { chooseSteps } from "./steps.js";

/** Opens the schemas that `options` name. */
export async function contextFor(options: ValidateOptions): Promise<CheckContext> {
  const { site, root, names } = await chooseSteps(options);
  const variant = options.strict === false ? "standalone" : "strict";
  const readCatalog = catalogReader(site, variant);
  const collections = root.collections.map(({ name }) => name);
  const unknown = options.with?.find((name) => !collections.includes(name) && !Object.hasOwn(root.aliases, name));
  if (unknown !== undefined) {
    const others = root.collections.filter(({ type }) => type !== "release").map(({ name }) => name);
    const hint = others.length > 0 ? `it has ${others.join(", ")}` : "gen --crd adds one";
    throw new Failure(site.locate(ROOT_INDEX), `has no collection named ${unknown}; ${hint}`);
  }
  const steps = await Promise.all(names.map(async (name) => ({ name, kinds: await readCatalog(name) })));
  const added = await Promise.all((options.with ?? []).map(readCatalog));
  return {
    steps: steps.length > 0 ? steps : [{ name: undefined, kinds: catalogOf([]) }],
    added: catalogOf(added.flatMap((catalog) => [...catalog.values()])),
    crds: new InputCrds(async (documents) => {
      const { servedKindsOf } = await import("../../convert/crd/served-kinds.js");
      return servedKindsOf(documents, variant, options.log ?? silentLog);
    }),
    lifecycle: root.lifecycle?.kinds ?? [],
    waive: options.waive ?? [],
    ignoreMissingSchemas: options.ignoreMissingSchemas ?? false,
  };
}
