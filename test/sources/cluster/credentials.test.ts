import { readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { kubeschemas, scratch } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import { answering, clusterAnswers, kubeconfigOf, mockCluster } from "../../support/mock-cluster.js";

const SECRET = "s3cr3t-t0ken";
const plugin = (script, more = {}) => ({
  exec: { apiVersion: "client.authentication.k8s.io/v1", command: process.execPath, args: ["-e", script], ...more },
});
const ISSUE = `const { kind, spec } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
  if (spec.interactive === false) console.log(JSON.stringify({ kind, status: { token: process.env.TOKEN } }))`;

test.each([
  ["a token", { token: SECRET }, `Bearer ${SECRET}`],
  ["a password", { username: "a", password: SECRET }, `Basic ${btoa(`a:${SECRET}`)}`],
  ["an exec plugin", plugin(ISSUE, { env: [{ name: "TOKEN", value: SECRET }] }), `Bearer ${SECRET}`],
])("sends %s to the server, and writes it nowhere", async (_what, user, authorization) => {
  const { gen, requests, cwd } = await mockCluster(clusterAnswers(), user);
  const { status, stdout, stderr } = await gen();
  expect([status, new Set(requests.map(({ headers }) => headers.authorization))]).toEqual([
    0,
    new Set([authorization]),
  ]);
  const written = readdirSync(cwd, { recursive: true }).filter(
    (path) => path !== "config" && statSync(join(cwd, path)).isFile(),
  );
  expect([stdout, stderr, ...written.map((path) => readFileSync(join(cwd, path), "latin1"))].join()).not.toContain(
    SECRET,
  );
});

test("merges a KUBECONFIG list: the first of each name wins, and paths start at their own file", async () => {
  const answer = answering(clusterAnswers());
  const { url, requests } = await serve((request, response) =>
    answer({ url: request.url.replace("/prefix", "") }, response),
  );
  const cwd = scratch({
    first: { "current-context": "a", clusters: [{ name: "a", cluster: { server: `${url}/prefix/` } }] },
    "more/second": {
      ...kubeconfigOf({ server: `${url}/unused` }, { tokenFile: "token", as: "jo", "as-groups": ["x", "y"] }),
      "current-context": "b",
    },
    "more/token": `${SECRET}\n`,
  });
  const env = { KUBECONFIG: ["absent", "first", "more/second"].join(delimiter) };
  expect((await kubeschemas(["gen", "--cluster", "--name", "a"], { cwd, env })).status).toBe(0);
  expect(requests[0]).toMatchObject({
    url: "/prefix/version",
    headers: { authorization: `Bearer ${SECRET}`, "impersonate-user": "jo", "impersonate-group": "x, y" },
  });
  expect((await kubeschemas(["gen", "--cluster", "--name", "a", "--context", "c"], { cwd, env })).stderr).toContain(
    "has no context c; its contexts are: a",
  );
});

test.each([
  [plugin(`console.log("${SECRET}")`), /printed no ExecCredential/],
  [plugin(`console.log("${SECRET}"); process.exit(3)`), /ended with status 3/],
  [plugin("", { command: "./absent", installHint: "Get it." }), /is not installed. Get it./],
  [{ token: [SECRET] }, /config:1: users.0.user.token is missing or has the wrong type/],
  [{ token: `${SECRET}\nx` }, /authorization/],
  [plugin("", { command: `./absent --token=${SECRET}` }), /plugin .\/absent is not installed/],
  [{ "client-key": SECRET }, /config: the file that client-key names cannot be read: no such file.*client-key-data/],
  [{ "client-certificate": SECRET.repeat(99) }, /client-certificate names cannot be read: name too long/],
  [{ tokenFile: `${SECRET}\0` }, /tokenFile names cannot be read: it is no path/],
  [
    { "client-certificate-data": btoa(SECRET), "client-key-data": btoa(SECRET) },
    /certificate or its key cannot be used/,
  ],
])("bad credentials get one line that does not quote them %#", async (user, message) => {
  const { status, stderr } = await (await mockCluster(clusterAnswers(), user)).gen();
  expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(message)]]);
  expect(stderr.replace(process.execPath, "")).not.toContain(SECRET);
});

test.each([`*${SECRET}`, `!!int ${SECRET}`, `"${SECRET}`, `{${SECRET}`, `@${SECRET}`])(
  "a kubeconfig with the token %s gets its line, which is not quoted",
  async (token) => {
    const cwd = scratch({ config: `users:\n- name: a\n  user:\n    token: ${token}` });
    const { status, stderr } = await kubeschemas(["gen", "--cluster", "--name", "a", "--kubeconfig", "config"], {
      cwd,
    });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: config:\d+:\d+: is not valid YAML[^\n]*\n$/)]);
    expect(stderr).not.toContain(SECRET);
  },
);

test("says so when there is no kubeconfig", async () => {
  const { status, stderr } = await kubeschemas(["gen", "--cluster", "--name", "a", "--kubeconfig", "absent"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("absent: there is no such kubeconfig")]);
});
