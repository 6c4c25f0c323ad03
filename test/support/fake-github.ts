import { serve } from "./http.js";

/**
 * Serves the tags and specs of `specs` as GitHub does, until the test ends. The test may change `specs` as it goes.
 * `fetched()` gives the tags whose spec was asked for since it was last called.
 */
export async function fakeGitHub(specs) {
  const packet = (line) => (line.length + 4).toString(16).padStart(4, "0") + line;
  const { url, requests } = await serve((request, response) => {
    const tags = Object.keys(specs).map((tag) => packet(`${"0".repeat(40)} refs/tags/${tag}\n`));
    const spec = specs[request.url.split("/")[1]];
    if (request.method === "POST") response.end(`${tags.join("")}0000`);
    else response.writeHead(spec ? 200 : 404).end(JSON.stringify(spec));
  });
  const fetched = () => requests.splice(0).flatMap(({ method, url }) => (method === "GET" ? [url.split("/")[1]] : []));
  return { url, fetched: () => fetched().sort() };
}
