// Drives a stock Firefox through WebDriver BiDi. Playwright sends commands that the ESR does not have.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { WebSocket } from "undici";
import { onTestFinished } from "vitest";
import { onPath } from "./chromium.js";
import { scratch } from "./cli.js";

/** Whatever Firefox asks of another host goes to a closed port on this one. */
const PREFERENCES = Object.entries({
  type: 1,
  http: "127.0.0.1",
  http_port: 9,
  ssl: "127.0.0.1",
  ssl_port: 9,
  failover_direct: false,
})
  .map(([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});\n`)
  .join("");

async function addressOf({ stderr }) {
  for await (const line of createInterface(stderr)) {
    const [, address] = /BiDi listening on (\S+)/.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error("Firefox ended before it listened");
}

/** Opens `url`, and returns a function that gives an expression's value in the page. */
export async function openInFirefox(url) {
  const args = ["--headless", "--profile", scratch({ "user.js": PREFERENCES }), "--remote-debugging-port=0"];
  const firefox = spawn(onPath("firefox-esr", "FIREFOX"), args, { stdio: ["ignore", "ignore", "pipe"] });
  onTestFinished(() => (firefox.kill() ? once(firefox, "exit") : undefined));
  const socket = new WebSocket(`${await addressOf(firefox)}/session`);
  firefox.stderr.resume();
  await once(socket, "open");

  async function send(method, params = {}) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { result, message } = JSON.parse((await once(socket, "message"))[0].data);
    if (!result) throw new Error(`${method}: ${message}`);
    return result;
  }
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.navigate", { context, url, wait: "complete" });
  return async (expression) =>
    (await send("script.evaluate", { expression, target: { context }, awaitPromise: true })).result?.value;
}
