// Refreshes src/facts/measured.json.
//   npm run measure                     starts every kube-apiserver that can be installed, newest first
//   npm run measure -- 1.33.4           only that one
//   npm run measure -- --proxy URL      a server that is running already, behind `kubectl proxy`
//   npm run measure -- v1.35.0.json     only the enums, from a saved /openapi/v2 named for its release
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { request } from "undici";
import { convertBuiltins } from "../src/convert/builtin/convert.js";
import { readSpec } from "../src/convert/openapi/spec.js";
import { readLocalDocument } from "../src/io/local-file.js";
import type { ApiSurface, SourceDocument } from "../src/model/types.js";
import type { Caller } from "./agreement/judge.js";
import { probe } from "./measure/probe.js";
import { declaredEnumsOf, readMeasurements, record } from "./measure/record.js";
import { SERVER_VERSIONS, servedSpec, startApiServer } from "./support/apiserver.js";

function recordDeclared(version: string, document: SourceDocument): { minor: number; declared: ApiSurface } {
  const minor = Number(/^v?1\.(\d+)\./.exec(version)?.[1]);
  if (!minor) throw new Error(`${version} does not name a release`);
  const { declared } = convertBuiltins(readSpec([document]));
  record(minor, { declaredEnums: declaredEnumsOf(declared) });
  return { minor, declared };
}

async function measure(server: Caller): Promise<void> {
  const version: string = JSON.parse((await server.call("/version")).text).gitVersion;
  const { minor, declared } = recordDeclared(version, {
    origin: version,
    bytes: Buffer.from(await servedSpec(server)),
  });
  const knownEnums = new Map<string, string[]>();
  for (const { place, values = [] } of readMeasurements().declaredEnums) {
    const anyVersion = place.replace(/\/\w+/, "");
    knownEnums.set(anyVersion, [...new Set([...(knownEnums.get(anyVersion) ?? []), ...values])]);
  }
  const findings = await probe(server, declared, minor, knownEnums);
  record(minor, findings);
  console.log(
    `${version}: ${Object.entries(findings)
      .map(([section, found]) => `${found.size} ${section}`)
      .join(", ")}`,
  );
}

function behindProxy(url: string): Caller {
  return {
    async call(path, body) {
      const method = body === undefined ? "GET" : "POST";
      const response = await request(new URL(path, url), {
        method,
        body: JSON.stringify(body),
        headers: { "content-type": "application/json" },
      });
      return { status: response.statusCode, text: await response.body.text() };
    },
  };
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { proxy: { type: "string" } } });
if (values.proxy) await measure(behindProxy(values.proxy));
for (const what of positionals.length > 0 || values.proxy ? positionals : SERVER_VERSIONS.toReversed()) {
  if (what.endsWith(".json")) {
    recordDeclared(basename(what), readLocalDocument(what));
  } else {
    const server = await startApiServer(what);
    await measure(server).finally(server.stop);
  }
}
