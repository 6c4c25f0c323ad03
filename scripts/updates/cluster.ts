import { apiPath, type Resource } from "../agreement/judge.js";

export function collectionPath(resource: Pick<Resource, "apiVersion" | "name" | "namespaced">): string {
  return `${apiPath(resource.apiVersion)}/${resource.namespaced ? "namespaces/default/" : ""}${resource.name}`;
}
