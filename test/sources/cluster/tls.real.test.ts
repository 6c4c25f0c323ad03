import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { kubeschemas, run, scratch } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import { answering, clusterAnswers, kubeconfigOf } from "../../support/mock-cluster.js";

const keys = scratch();
let server: ReturnType<typeof createServer>;

async function certify(name: string, extension: string, issuer?: string): Promise<void> {
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${name}`;
  const signer = issuer ? ["-CA", `${issuer}.pem`, "-CAkey", `${issuer}.key`] : [];
  const args = [...request.split(" "), "-keyout", `${name}.key`, "-out", `${name}.pem`, "-addext", extension];
  expect(await run("openssl", [...args, ...signer], { cwd: keys })).toMatchObject({ status: 0 });
}

beforeAll(async () => {
  await certify("root", "keyUsage=keyCertSign");
  await certify("intermediate", "keyUsage=keyCertSign", "root");
  await certify("sibling", "keyUsage=keyCertSign", "root");
  await certify("server", "subjectAltName=IP:127.0.0.1", "intermediate");
  const [cert, key] = ["server.pem", "server.key"].map((name) => readFileSync(join(keys, name)));
  server = createServer({ cert, key }, answering(clusterAnswers())).listen(0, "127.0.0.1");
  await once(server, "listening");
});
afterAll(() => void server.close());

const url = (): string => `https://127.0.0.1:${server.address().port}`;

function gen(authority: string) {
  const cwd = scratch({ config: kubeconfigOf({ server: url(), "certificate-authority": join(keys, authority) }) });
  return kubeschemas(["gen", "--cluster", "--name", "a", "--kubeconfig", "config"], { cwd });
}

test("a kubeconfig's authority may be an intermediate, but only the server's own", async () => {
  expect(await gen("intermediate.pem")).toMatchObject({ status: 0 });
  expect(await gen("sibling.pem")).toMatchObject({ status: 1, stderr: expect.stringContaining("certificate") });
});

test("HTTP_PROXY is not used for HTTPS", async () => {
  const proxy = await serve((_request, response) => response.writeHead(502).end());
  const env = { HTTP_PROXY: proxy.url, HTTPS_PROXY: "", https_proxy: "", NO_PROXY: "example.com" };
  const { stderr } = await kubeschemas(["gen", "--crd", `${url()}/version`, "--name", "a"], { env });
  // Only the server itself has a certificate to refuse.
  expect(stderr).toContain("unable to verify the first certificate");
});
