// Drives the real yaml-language-server over its standard streams, as an editor does.
import { spawn } from "node:child_process";
import { packageFile } from "../../src/io/package-info.js";

export const LANGUAGE_SERVER = packageFile("node_modules/yaml-language-server/bin/yaml-language-server");

/** Left alone, the server asks two outside hosts for schemas. */
export const offlineSettings = (site) => ({
  schemaStore: { enable: false, url: `${site}/no-store.json` },
  kubernetesCRDStore: { enable: false, url: site },
});

/** Calls `receive` with each message of a stream. */
function readMessages(stream, receive) {
  let pending = Buffer.alloc(0);
  stream.on("data", (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    for (;;) {
      const start = pending.indexOf("\r\n\r\n") + 4;
      const end = start + Number(/Content-Length: (\d+)/.exec(pending.toString("latin1", 0, start))?.[1]);
      if (!(end <= pending.length)) return;
      receive(JSON.parse(pending.toString("utf8", start, end)));
      pending = pending.subarray(end);
    }
  });
}

/** The site's file, and an empty schema in place of any other host's. */
async function contentOf(url, site) {
  return url.startsWith(site) ? (await fetch(url)).text() : "{}";
}

/** `schemas` is the setting `yaml.schemas`. With a `crdStore`, this client fetches for the server, as VS Code does. */
export async function startEditor(site, schemas, crdStore = undefined) {
  const child = spawn(process.execPath, [LANGUAGE_SERVER, "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  // The server may still be asking for settings when it is stopped.
  child.stdin.on("error", () => {});
  const yaml = { ...offlineSettings(site), schemas, validate: true, hover: true, completion: true };
  if (crdStore) yaml.kubernetesCRDStore = { enable: true, url: crdStore };
  const waiting = new Map();
  const expect = (key) => new Promise((resolve) => waiting.set(key, resolve));
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  let count = 0;
  const ask = (method, params) => {
    send({ id: ++count, method, params });
    return expect(count);
  };

  readMessages(child.stdout, ({ id, method, params, result }) => {
    if (method === undefined) waiting.get(id)?.(result);
    else if (method === "textDocument/publishDiagnostics") waiting.get(params.uri)?.(params.diagnostics);
    else if (method === "vscode/content") contentOf(params[0], site).then((result) => send({ id, result }));
    else if (method === "workspace/configuration") {
      send({ id, result: params.items.map(({ section }) => (section === "yaml" ? yaml : {})) });
      waiting.get("configured")?.();
    } else if (id !== undefined) send({ id, result: null });
  });
  await ask("initialize", {
    processId: process.pid,
    rootUri: null,
    capabilities: { workspace: { configuration: true } },
  });
  if (crdStore) send({ method: "yaml/registerContentRequest" });
  send({ method: "initialized", params: {} });
  await expect("configured");

  /** A "‸" in the text is the cursor. */
  function open(text, folder = "k8s") {
    const textDocument = { uri: `file:///project/${folder}/${++count}.yaml` };
    const lines = text.split("‸")[0].split("\n");
    const opened = { ...textDocument, languageId: "yaml", version: 1, text: text.replace("‸", "") };
    send({ method: "textDocument/didOpen", params: { textDocument: opened } });
    return { textDocument, position: { line: lines.length - 1, character: lines.at(-1).length } };
  }
  return {
    async diagnostics(text, folder) {
      const found = await expect(open(text, folder).textDocument.uri);
      return found.map(({ range, message }) => `${range.start.line + 1}: ${message}`);
    },
    hover: async (text, folder) => (await ask("textDocument/hover", open(text, folder)))?.contents.value,
    completions: async (text, folder) =>
      (await ask("textDocument/completion", open(text, folder))).items.map(({ label }) => label),
    stop: () => child.kill(),
  };
}
