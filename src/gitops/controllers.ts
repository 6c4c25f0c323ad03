import { APPLICATION } from "./argo/application.js";
import { APPLICATION_SET } from "./argo/application-set.js";
import type { Controller } from "./controller.js";
import { HELM_RELEASE } from "./flux/helm-release.js";
import { KUSTOMIZATION } from "./flux/kustomization.js";
import { RESOURCE_SET } from "./flux/resource-set.js";
import { isKind } from "./repository.js";

/** Every kind that leads to more resources. */
export const CONTROLLERS: readonly Controller[] = [
  KUSTOMIZATION,
  HELM_RELEASE,
  RESOURCE_SET,
  APPLICATION,
  APPLICATION_SET,
];

export const controllerOf = (document: { value: unknown }): Controller | undefined =>
  CONTROLLERS.find(({ group, kind }) => isKind(document, group, kind));
