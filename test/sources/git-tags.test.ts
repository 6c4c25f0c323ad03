import { expect, test } from "vitest";
import { listGitTags } from "../../src/sources/git-tags.js";
import { Throttled } from "../../src/sources/throttled.js";
import { serve } from "../support/http.js";

const packet = (line: string): string => (line.length + 4).toString(16).padStart(4, "0") + line;
const TAG = packet(`${"0".repeat(40)} refs/tags/v1.33.0\n`);

const REFUSALS = [
  ["a 401", 401, "Slow\ndown\u001b", 'HTTP 401 Unauthorized, "Slow down"'],
  ["an ERR packet", 200, packet("ERR Slow down\n"), 'the server says "Slow down"'],
  ["an ERR packet within the list", 200, `${TAG}${packet("ERR Slow down\n")}0000`, 'the server says "Slow down"'],
] as const;

test.each(REFUSALS)("the list of tags is asked for again after %s", async (_, status, body) => {
  const { url, requests } = await serve((_, response) =>
    requests.length === 1 ? response.writeHead(status).end(body) : response.end(`${TAG}0000`),
  );
  expect(await listGitTags(`${url}/repo.git?sig=s`)).toEqual(["v1.33.0"]);
  expect(requests.map((request) => request.url)).toEqual(Array(2).fill("/repo.git/git-upload-pack?sig=s"));
});

test.each(REFUSALS.slice(0, 2))(
  "%s that lasts shows its text, and names GITHUB_TOKEN",
  async (_, status, body, text) => {
    const { url } = await serve((_, response) => response.writeHead(status).end(body));
    const error = await listGitTags(url).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Throttled);
    expect(error.message).toContain(`${url}/git-upload-pack: ${text}, after 5 tries`);
    expect(error.message).toContain("GITHUB_TOKEN");
  },
);

test.each([
  [404, "", /HTTP 404/],
  [200, TAG, /whole git tag list/],
])("an answer of %i that is no list is not taken for throttling", async (status, body, message) => {
  const { url } = await serve((_, response) => response.writeHead(status).end(body));
  const error = await listGitTags(url).catch((thrown) => thrown);
  expect([error instanceof Throttled, error.message]).toEqual([false, expect.stringMatching(message)]);
});
