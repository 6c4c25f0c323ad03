import { expect, test } from "vitest";
import { kubeschemas, scratch } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import { answering, clusterAnswers, kubeconfigOf } from "../../support/mock-cluster.js";

const PREFIX = "/k8s/clusters/c-1";

test.each(["", PREFIX])("a stale hash that is redirected to %s/openapi is read below the path prefix", async (kept) => {
  const answer = answering(clusterAnswers());
  const { url, requests } = await serve((request, response) => {
    const path = request.url.slice(PREFIX.length);
    if (!request.url.startsWith(PREFIX)) response.writeHead(404).end();
    else if (/hash=(?!new)/.test(path))
      response.writeHead(301, { location: kept + path.replace(/hash=.*/, "hash=new") }).end();
    else answer({ url: path }, response);
  });
  const cwd = scratch({ config: kubeconfigOf({ server: url + PREFIX }, { token: "t" }) });
  const result = await kubeschemas(["gen", "--cluster", "--name", "a", "--kubeconfig", "config"], { cwd });
  expect(result, result.stderr).toMatchObject({ status: 0 });
  const redirected = requests.find((request) => request.url === `${PREFIX}/openapi/v3/api/v1?hash=new`);
  expect(redirected.headers.authorization).toBe("Bearer t");
});
