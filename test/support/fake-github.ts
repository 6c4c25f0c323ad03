import { answerAsGitHub } from "../../scripts/support/github.js";
import { serve } from "./http.js";

/**
 * Serves the tags and specs of `specs` as GitHub does, until the test ends. The test may change `specs` as it goes.
 * `fetched()` gives the tags whose spec was asked for since it was last called.
 */
export async function fakeGitHub(specs) {
  const { url, requests } = await serve(
    answerAsGitHub(
      () => Object.keys(specs),
      (tag) => JSON.stringify(specs[tag]),
    ),
  );
  const fetched = () => requests.splice(0).flatMap(({ method, url }) => (method === "GET" ? [url.split("/")[1]] : []));
  return { url, fetched: () => fetched().sort() };
}
