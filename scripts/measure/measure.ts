// Takes in one server.

import { minorNumber } from "../../src/api/versions.js";
import { convertBuiltins } from "../../src/convert/builtin/convert.js";
import { readSpec } from "../../src/convert/openapi/spec.js";
import { type ServerData, writtenFacts } from "../../src/facts/index.js";
import { type Measurements, probedMinors } from "../../src/facts/measurements.js";
import { factId, type Outcome, UNWITNESSED } from "../../src/facts/verification.js";
import { type Caller, discover } from "../agreement/judge.js";
import { servedSpec } from "../support/apiserver.js";
import { findContexts, fittedSamples } from "./contexts.js";
import { declaredEnumsOf, fieldsOf, shortNamesOf } from "./documents.js";
import { probe } from "./probe.js";
import { withFindings, withServer } from "./record.js";
import { RuleBook } from "./rule-book.js";
import { type Finding, Verifier } from "./verify.js";

export interface Measured {
  version: string;
  /** By `factId`. */
  findings: Map<string, Finding>;
  /** Adds it all to the data. */
  addTo(data: ServerData): ServerData;
}

/** With `only`, it verifies the rules whose `factId` passes, and measures nothing else. */
export async function measure(server: Caller, known: ServerData, only?: (id: string) => boolean): Promise<Measured> {
  const version = /\d+\.\d+\.\d+/.exec(JSON.parse((await server.call("/version")).text).gitVersion)?.[0] ?? "";
  const minor = minorNumber(version);
  if (only && !probedMinors(known.measurements).includes(minor))
    throw new Error(`1.${minor} must be measured whole first`);
  const spec = readSpec([{ origin: version, bytes: Buffer.from(await servedSpec(server)) }]);
  const resources = await discover(server);
  const book = new RuleBook(spec, minor);
  const samples = fittedSamples(
    book,
    resources.filter(({ verbs }) => verbs.includes("create")),
  );
  const contexts = findContexts(book, samples, minor);

  const isWanted = only ?? ((): boolean => true);
  const wanted = book.facts.filter((fact) => isWanted(factId(fact)));
  const findings = await new Verifier(server, book, minor).verify(wanted, contexts, samples);
  const outcomes = new Map<string, Outcome>(
    writtenFacts()
      .map(factId)
      .filter(isWanted)
      .map((id) => [id, findings.get(id)?.outcome ?? UNWITNESSED]),
  );
  if (only) return { version, findings, addTo: (data) => withServer(data, version, outcomes) };

  const { declared } = convertBuiltins(spec);
  const documented = {
    declaredEnums: declaredEnumsOf(declared),
    fields: fieldsOf(spec, contexts.keys()),
    shortNames: shortNamesOf(resources),
  };
  const knownEnums = enumsOfAnyRelease(withFindings(known, minor, documented).measurements);
  const probed = await probe(server, declared, contexts, knownEnums);
  const addTo = (data: ServerData): ServerData =>
    withServer(withFindings(data, minor, { ...documented, ...probed }), version, outcomes);
  return { version, findings, addTo };
}

/** By place, less its version. */
function enumsOfAnyRelease({ declaredEnums }: Measurements): Map<string, string[]> {
  const enums = new Map<string, string[]>();
  for (const { place, values = [] } of declaredEnums) {
    const anyVersion = place.replace(/\/\w+/, "");
    enums.set(anyVersion, [...new Set([...(enums.get(anyVersion) ?? []), ...values])]);
  }
  return enums;
}
