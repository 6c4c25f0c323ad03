import { join } from "node:path";
import { isRecord, mapValues } from "../../base/json.js";
import { listAt, textAt, valueAt } from "../../base/path.js";
import { unrendered } from "../../inputs/manifest.js";
import { type Amendments, amended } from "../amend.js";
import { unbuilt } from "../controller.js";
import { kustomizationFileIn, readKustomization } from "../kustomize/kustomization.js";
import type { Capabilities } from "../renderer.js";
import type { Rendered } from "../rendering.js";
import { partAt, partsAt, type Traced } from "../repository.js";
import { type SourceJob, withBuildEnvironment } from "./source.js";

/** In `kustomize.buildOptions` of argocd-cm. */
const UNRESTRICTED = /LoadRestrictionsNone|load_restrictor[= ]none/;

export async function buildSource(folder: string, job: SourceJob): Promise<Rendered> {
  const { source, cluster, checkout, application } = job;
  if (!kustomizationFileIn(folder))
    return unbuilt(unrendered(source.locate(["path"]), `${textAt(source.value, "path")} has no kustomization.yaml`));
  const own = readKustomization(folder, checkout.repository);
  if (Array.isArray(own)) return { ...unbuilt(...own), used: [folder] };
  const options = partAt(source, ["kustomize"]);
  const staysInFolder = checkout.written.mentioning(UNRESTRICTED).length === 0 && !application.chain.lacksParents;
  const rules = { staysInFolder, capabilities: capabilities(options), secrets: [...application.chain.secrets] };
  return checkout.renderer.build(amended(own, amendments(options, folder, job)), cluster, rules);
}

/** Argo CD runs `helm template`, which keeps Helm's own list of APIs beside those that it is given. */
export function capabilities({ value }: Traced): Capabilities {
  const kubeVersion = textAt(value, "kubeVersion");
  const apiVersions = listAt(value, "apiVersions").map(String);
  return {
    keepsBuiltinApis: true,
    ...(kubeVersion && { kubeVersion }),
    ...(apiVersions.length > 0 && { apiVersions }),
  };
}

/** What Argo CD's `kustomize edit` calls do (util/kustomize). */
function amendments(options: Traced, folder: string, job: SourceJob): Amendments {
  const isOn = (field: string): boolean => valueAt(options.value, [field]) === true;
  const expanded = (field: string, expands: boolean): Record<string, unknown> => {
    const pairs = valueAt(options.value, [field]);
    return mapValues(isRecord(pairs) ? pairs : {}, (text) =>
      expands ? withBuildEnvironment(String(text), job) : text,
    );
  };
  const labels: Traced = {
    ...options,
    value: {
      pairs: expanded("commonLabels", true),
      includeSelectors: !isOn("labelWithoutSelector"),
      includeTemplates: isOn("labelIncludeTemplates"),
    },
    locate: (path) => options.locate(["commonLabels", ...path.slice(1)]),
  };
  const annotations = partAt(options, ["commonAnnotations"]);
  return {
    set: {
      namespace: partAt(options, ["namespace"]),
      namePrefix: partAt(options, ["namePrefix"]),
      nameSuffix: partAt(options, ["nameSuffix"]),
      commonAnnotations: {
        ...annotations,
        value: annotations.value && expanded("commonAnnotations", isOn("commonAnnotationsEnvsubst")),
      },
    },
    append: {
      labels: valueAt(options.value, ["commonLabels"]) ? [labels] : [],
      images: partsAt(options, ["images"]).map((each) => ({
        ...each,
        value: image(withBuildEnvironment(String(each.value), job)),
      })),
      replicas: partsAt(options, ["replicas"]).map((each) => ({
        ...each,
        value: { name: textAt(each.value, "name"), count: Number(valueAt(each.value, ["count"])) || 0 },
      })),
      patches: partsAt(options, ["patches"]),
      components: partsAt(options, ["components"]).filter(
        ({ value }) => !isOn("ignoreMissingComponents") || kustomizationFileIn(join(folder, String(value))),
      ),
    },
  };
}

/** `[old=]name[:tag][@digest]`. */
function image(text: string): unknown {
  const [, old, name, newTag, digest] = /^(?:([^=]*)=)?([^@]*?)(?::([^:/@]*))?(?:@(.*))?$/s.exec(text) ?? [];
  const fields = { name: old ?? name, newName: old && name, newTag, digest };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
}
