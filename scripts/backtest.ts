// Usage: npm run backtest -- [VERSION…] [--why]
// Gives each measured minor the facts that it would have inherited, under each policy, and asks its own server.
import { parseArgs } from "node:util";
import { minorNumber } from "../src/api/versions.js";
import { gatherFacts, type ReleaseFacts, SERVER_DATA } from "../src/facts/index.js";
import { DOUBTS } from "../src/facts/inheritance.js";
import { probedMinors } from "../src/facts/measurements.js";
import { Matcher } from "../src/schema/matcher.js";
import type { RenderedSchema } from "../src/schema/types.js";
import { builtinSubjects, isExempt, releaseSchemas } from "./agreement/builtin.js";
import { type Checker, judgeEdits, pick, seededRandom } from "./agreement/compare.js";
import { type Edit, editsOf } from "./agreement/edits.js";
import { type Case, falseRejectsOf, markdownTable, percent, totalOf } from "./agreement/report.js";
import { withValue } from "./agreement/values.js";
import { withoutMinor } from "./measure/record.js";
import { type ApiServer, startApiServer } from "./support/apiserver.js";

const EDITS_PER_SAMPLE = 40;
const [NO_DOUBT, EVERY_DOUBT, OWN] = ["no doubt", "every doubt", "its own facts"];

function policiesFor(minor: number): [name: string, facts: ReleaseFacts][] {
  const unknown = probedMinors(SERVER_DATA.measurements).filter((each) => each >= minor);
  const earlier = unknown.reduce(withoutMinor, SERVER_DATA);
  return [
    [NO_DOUBT, gatherFacts(earlier, minor, [])],
    ...DOUBTS.map((doubt): [string, ReleaseFacts] => [doubt, gatherFacts(earlier, minor, [doubt])]),
    [EVERY_DOUBT, gatherFacts(earlier, minor)],
    [OWN, gatherFacts(SERVER_DATA, minor)],
  ];
}

/** `drawn` gives the catch rates. `suspect` is every edit that inherited facts reject and the minor's own accept. */
async function backtest(server: ApiServer): Promise<{ drawn: Case[]; suspect: Case[] }> {
  const policies = await Promise.all(
    policiesFor(minorNumber(server.version)).map(async ([name, facts]) => ({
      name,
      schemaOf: await releaseSchemas(server, facts),
    })),
  );
  const random = seededRandom(1);
  const [drawn, suspect]: [Case[], Case[]] = [[], []];
  for (const subject of await builtinSubjects(server)) {
    const tests = new Map(policies.map(({ name, schemaOf }) => [name, testOf(schemaOf(subject.resource))]));
    const checkers = Object.fromEntries([...tests].map(([name, passes]) => [name, checkerOf(passes)]));
    const isSuspect = ({ path, value }: Edit): boolean => {
      const manifest = withValue(subject.manifest, path, value);
      return !tests.get(NO_DOUBT)?.(manifest) && tests.get(OWN)?.(manifest) === true;
    };
    const edits = editsOf(subject.manifest, subject.schema).filter((edit) => !isExempt(server, subject, edit));
    drawn.push(...(await judgeEdits(server, subject, pick(edits, EDITS_PER_SAMPLE, random), { checkers })));
    // A sample that is rejected as it is counts once, and not again for each of its edits.
    const unchanged: Edit = { class: "unchanged", path: [], value: subject.manifest };
    const suspects = isSuspect(unchanged) ? [unchanged] : edits.filter(isSuspect);
    suspect.push(...(await judgeEdits(server, subject, suspects, { checkers })));
  }
  return { drawn, suspect };
}

function testOf(schema: object): (manifest: unknown) => boolean {
  const prepared = new Matcher(schema as RenderedSchema).prepare(schema as RenderedSchema);
  return (manifest) => prepared.accepts(manifest);
}

function checkerOf(passes: (manifest: unknown) => boolean): Checker {
  return async (manifests) => manifests.map((manifest) => (passes(manifest) ? undefined : "rejected"));
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { why: { type: "boolean" } } });
const names = [NO_DOUBT, ...DOUBTS, EVERY_DOUBT, OWN];
const rows: string[][] = [];
for (const version of positionals.length > 0 ? positionals : SERVER_DATA.measurements.servers.slice(1)) {
  const server = await startApiServer(version);
  const { drawn, suspect } = await backtest(server).finally(server.stop);
  const cells = names.map((name) => {
    const { caught, rejected } = totalOf({ cases: drawn }, name);
    return `${totalOf({ cases: suspect }, name).falseRejects}, ${percent(caught, rejected)}`;
  });
  rows.push([version, ...cells]);
  for (const line of values.why ? falseRejectsOf({ cases: suspect }, [EVERY_DOUBT]) : []) console.error(line);
}
console.log("False rejects, and the share of refusals caught:\n");
console.log(markdownTable([["server", ...names], ...rows]));
