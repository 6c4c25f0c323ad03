import { connect } from "node:net";
import { pipeline } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { download } from "../../src/io/http.js";
import { proxyFromEnvironment } from "../../src/io/proxy.js";
import { serve } from "../support/http.js";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["https://10.1.2.3:6443", "example.com, 10.0.0.0/8", false],
  ["https://11.1.2.3", "10.0.0.0/8", true],
  ["https://[fd00::1]", "10.0.0.0/8,fd00::/8", false],
  ["https://example.com", "10.0.0.0/8", true],
  ["https://[fd00::1]", "fd00:0::1", false],
  ["https://[fd00::1]:6443", "[fd00::1]:6443", false],
  ["https://10.1.2.3", "2.3", true],
  ["https://api.example.com", "EXAMPLE.com", false],
  ["https://api.example.com", "*.example.com", false],
  ["https://badexample.com", "example.com", true],
  ["https://example.com", "example.com:443", false],
  ["https://example.com:6443", "example.com:443", true],
  ["https://example.com", "a,*", false],
  ["https://example.com", ",", true],
])("%s with NO_PROXY=%s goes through the proxy: %s", (url, NO_PROXY, isProxied) => {
  const proxy = proxyFromEnvironment(new URL(url), { HTTPS_PROXY: "proxy:3128", NO_PROXY });
  expect(proxy?.url).toBe(isProxied ? "http://proxy:3128" : undefined);
});

test("each scheme has its own variable", () => {
  expect(proxyFromEnvironment(new URL("https://example.com"), { HTTP_PROXY: "http://a" })).toBeUndefined();
  expect(proxyFromEnvironment(new URL("http://example.com"), { HTTPS_PROXY: "http://a" })).toBeUndefined();
  expect(proxyFromEnvironment(new URL("http://example.com"), { http_proxy: "http://a" })?.url).toBe("http://a");
});

test("a download goes through the proxy, unless a range of NO_PROXY holds its address", async () => {
  const origin = await serve((_, response) => response.end("ok"));
  const proxy = await serve((_, response) => response.writeHead(400).end());
  const tunnels: string[] = [];
  proxy.server.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(origin.server.address().port, "127.0.0.1"), socket, () => {});
  });
  vi.stubEnv("HTTP_PROXY", proxy.url).stubEnv("NO_PROXY", "127.0.0.0/8");
  await download(origin.url);
  expect(tunnels).toEqual([]);
  vi.stubEnv("NO_PROXY", "10.0.0.0/8");
  expect((await download(origin.url)).body.toString()).toBe("ok");
  expect(tunnels).toEqual([new URL(origin.url).host]);
});

test("a proxy that is no URL is named by its variable, not quoted", async () => {
  const { url } = await serve((_, response) => response.end());
  vi.stubEnv("HTTP_PROXY", "http://user:se/cret@127.0.0.1:1").stubEnv("NO_PROXY", "example.com");
  await expect(download(url)).rejects.toThrow(/^HTTP_PROXY: the proxy is no HTTP, HTTPS or SOCKS5 URL$/);
});
