// Has a server show what it makes of any object, valid or not. A mutating webhook gets the object after decoding and
// defaults, and before validation; this one refuses it, with the object as its reason.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import pRetry from "p-retry";
import { valueAt } from "../../src/base/path.js";
import type { Resource } from "../agreement/judge.js";
import type { ApiServer } from "../support/apiserver.js";
import { collectionPath } from "../updates/cluster.js";

/** Undefined where something refuses the object before the webhook sees it. */
export type Echo = (
  resource: Pick<Resource, "apiVersion" | "name" | "namespaced">,
  object: unknown,
) => Promise<unknown>;

const WEBHOOKS = "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations";
const MARK = "echo of ";

export async function withEcho<T>(server: ApiServer, work: (echo: Echo) => Promise<T>): Promise<T> {
  // The certificate that the server made for itself is good for any port of 127.0.0.1.
  const cert = readFileSync(server.certificateAuthority);
  const key = readFileSync(server.certificateAuthority.replace(/crt$/, "key"));
  const webhook = createServer({ cert, key }, async (request, response) => {
    const review = (await json(request)) as { apiVersion: string; request: { uid: string; object: unknown } };
    const { uid, object } = review.request;
    const answer = { uid, allowed: false, status: { message: MARK + JSON.stringify(object) } };
    response.end(JSON.stringify({ apiVersion: review.apiVersion, kind: "AdmissionReview", response: answer }));
  }).listen(0, "127.0.0.1");
  await once(webhook, "listening");

  const echo: Echo = async (resource, object) => {
    const { text } = await server.call(`${collectionPath(resource)}?dryRun=All`, object).catch(() => ({ text: "{}" }));
    const message = String(valueAt(JSON.parse(text), ["message"]));
    return message.includes(MARK) ? JSON.parse(message.slice(message.indexOf(MARK) + MARK.length)) : undefined;
  };
  const isEchoing = (wanted: boolean) => async (): Promise<void> => {
    const answer = await echo({ apiVersion: "v1", name: "configmaps", namespaced: true }, { metadata: { name: "a" } });
    if ((answer !== undefined) !== wanted) throw new Error("the server has not taken up the change to its webhooks");
  };
  try {
    await server.call(WEBHOOKS, configuration((webhook.address() as AddressInfo).port, cert));
    await pRetry(isEchoing(true), { minTimeout: 100 });
    return await work(echo);
  } finally {
    await server.call(`${WEBHOOKS}/echo`, undefined, "DELETE");
    await pRetry(isEchoing(false), { minTimeout: 100 });
    webhook.close().closeAllConnections();
  }
}

function configuration(port: number, cert: Buffer): object {
  const webhook = {
    name: "echo.example.com",
    clientConfig: { url: `https://127.0.0.1:${port}/`, caBundle: cert.toString("base64") },
    rules: [{ operations: ["CREATE"], apiGroups: ["*"], apiVersions: ["*"], resources: ["*"] }],
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
    timeoutSeconds: 30,
  };
  return { metadata: { name: "echo" }, webhooks: [webhook] };
}
