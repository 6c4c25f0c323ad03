import * as v from "valibot";
import { describeError, Failure } from "../../base/errors.js";
import { parseExactJson } from "../../base/json.js";
import type { Log } from "../../base/log.js";
import type { CustomKind } from "../../convert/crd/custom-kind.js";
import { readCrd } from "../../convert/crd/read-crd.js";
import type { Connection } from "./connection.js";

const PAGE_SIZE = 50;

const Page = v.object({
  metadata: v.nullish(v.object({ continue: v.nullish(v.string()) })),
  items: v.nullish(
    v.array(
      v.looseObject({
        metadata: v.object({ name: v.string() }),
        status: v.nullish(
          v.object({ conditions: v.nullish(v.array(v.object({ type: v.string(), status: v.string() }))) }),
        ),
      }),
    ),
    [],
  ),
});
type Item = v.InferOutput<typeof Page>["items"][number];

/** The kinds of the cluster's CRDs. They say more than OpenAPI does; a CRD that cannot be read is left to that. */
export async function readCrdObjects(server: Connection, log: Log): Promise<{ kinds: CustomKind[]; isWhole: boolean }> {
  const kinds: CustomKind[] = [];
  let isWhole = true;
  const fallBack = (error: unknown): void => {
    isWhole = false;
    log.warn(`${describeError(error)}; OpenAPI is used instead, which lacks a CRD's limits on names`);
  };
  try {
    for await (const { origin, value } of listCrds(server)) {
      try {
        kinds.push(...readCrd({ origin, value, duplicateKeys: [], locate: () => ({ line: 1, column: 1 }) }, log));
      } catch (error) {
        fallBack(error);
      }
    }
  } catch (error) {
    fallBack(error);
  }
  return { kinds, isWhole };
}

async function* listCrds(server: Connection): AsyncGenerator<{ origin: string; value: object }> {
  for (const apiVersion of ["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"]) {
    const path = `/apis/${apiVersion}/customresourcedefinitions`;
    let next: string | null | undefined;
    do {
      const query = `?limit=${PAGE_SIZE}${next ? `&continue=${encodeURIComponent(next)}` : ""}`;
      const answer = await server.get(path + query, next ? [] : [403, 404]);
      if (!answer) break;
      const page = v.safeParse(Page, parseExactJson(answer));
      if (!page.success || (next && page.output.metadata?.continue === next))
        throw new Failure(answer.origin, "is no list of CRDs");
      for (const item of page.output.items.filter(isEstablished))
        yield { origin: `${answer.origin}/${item.metadata.name}`, value: { ...item, apiVersion } };
      next = page.output.metadata?.continue;
      if (!next) return;
    } while (next);
  }
  throw new Failure(server.url, "does not let this user list CRDs");
}

/** A CRD whose names clash with another's is stored, but not served. */
const isEstablished = ({ status }: Item): boolean =>
  !status?.conditions?.some(({ type, status: value }) => type === "NamesAccepted" && value === "False") ||
  status.conditions.some(({ type, status: value }) => type === "Established" && value === "True");
