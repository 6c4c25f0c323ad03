// Stores an object in a real server, and asks whether it would take changes to it.
import { request } from "undici";
import { groupOf } from "../../src/api/kind-name.js";
import { textAt } from "../../src/base/path.js";
import { apiPath, type Resource } from "../agreement/judge.js";
import type { Answer, ApiServer } from "../support/apiserver.js";

export function collectionPath(resource: Pick<Resource, "apiVersion" | "name" | "namespaced">): string {
  return `${apiPath(resource.apiVersion)}/${resource.namespaced ? "namespaces/default/" : ""}${resource.name}`;
}

export interface Reply {
  /** Undefined if the server accepts. */
  refusal: string | undefined;
  /** The object that it made, or its account of the refusal. */
  object: unknown;
}

function replyOf({ status, text }: Answer): Reply {
  const object: unknown = JSON.parse(text);
  return { refusal: status < 300 ? undefined : (textAt(object, "message") ?? text), object };
}

/** One named object of a server. */
export class Slot {
  private readonly path: string;

  constructor(
    private readonly server: ApiServer,
    readonly resource: Resource,
    private readonly name: string,
  ) {
    this.path = `${collectionPath(resource)}/${encodeURIComponent(name)}`;
  }

  /** On the server's side, as Flux does. */
  async apply(manifest: unknown, { isDryRun = false } = {}): Promise<Reply> {
    const query = `fieldManager=deployer&force=true&fieldValidation=Strict${isDryRun ? "&dryRun=All" : ""}`;
    return replyOf(await this.server.call(`${this.path}?${query}`, manifest, "PATCH", "application/apply-patch+yaml"));
  }

  /** As a controller would. */
  async patch(patch: object, subresource = ""): Promise<Reply> {
    const path = `${this.path}${subresource}?fieldManager=controller`;
    return replyOf(await this.server.call(path, patch, "PATCH", "application/merge-patch+json"));
  }

  async read(): Promise<Reply> {
    return replyOf(await this.server.call(this.path));
  }

  /** Writes past the server's validation, into its etcd, what an older server would have stored. */
  async plant(object: unknown): Promise<void> {
    await this.callStore("put", { value: Buffer.from(JSON.stringify(object)).toString("base64") });
  }

  /** No controller runs that would take finalizers off. */
  async remove(): Promise<void> {
    await this.server.call(`${this.path}?gracePeriodSeconds=0&propagationPolicy=Background`, undefined, "DELETE");
    await this.callStore("deleterange", {});
  }

  private async callStore(action: string, fields: object): Promise<void> {
    const { namespaced, name, apiVersion } = this.resource;
    const folder =
      STORE_FOLDERS[name] ?? (groupOf({ apiVersion }).startsWith("api") ? `${groupOf({ apiVersion })}/${name}` : name);
    const key = Buffer.from(`/registry/${folder}/${namespaced ? "default/" : ""}${this.name}`).toString("base64");
    const body = JSON.stringify({ key, ...fields });
    await (await request(`${this.server.etcd}/v3/kv/${action}`, { method: "POST", body })).body.dump();
  }
}

/** The resources that etcd holds under another name than their own. */
const STORE_FOLDERS: Record<string, string> = { ingresses: "ingress", nodes: "minions", services: "services/specs" };
