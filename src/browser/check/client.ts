import { BROWSER_CHECKER } from "../../indexes/browser-files.js";
import { BASE_URL, downloadRequired, PAGE_URL } from "../site.js";
import type { CheckAnswer, Checked, CheckRequest } from "./messages.js";

/** A digest of the checker that this page was built with. In its URL, it keeps a cache from giving an older one. */
declare const CHECKER_DIGEST: string;

let started: Promise<Worker> | undefined;

/** A worker made from a blob is under the page's own policy, so it too can reach no other host. */
async function start(): Promise<Worker> {
  const script = await downloadRequired(PAGE_URL, `${BROWSER_CHECKER}?v=${CHECKER_DIGEST}`);
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** Runs `validate`'s checks. The checker is downloaded on the first call. */
export async function checkFiles(request: Omit<CheckRequest, "site">): Promise<Checked> {
  started ??= start();
  try {
    const answer = await ask(await started, { ...request, site: BASE_URL });
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  } catch (error) {
    // The next try starts afresh.
    started?.then((worker) => worker.terminate()).catch(() => {});
    started = undefined;
    throw error;
  }
}

function ask(worker: Worker, request: CheckRequest): Promise<CheckAnswer> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve({ error: `${BROWSER_CHECKER}: ${event.message ?? "did not start"}` });
    };
    worker.postMessage(request, [port2]);
  });
}
