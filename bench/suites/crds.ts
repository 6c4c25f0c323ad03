// The corpus's CRDs, beside processes that only parse their YAML.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { corpusPath, hasShared } from "../../scripts/support/shared.js";
import { packageFile } from "../../src/io/package-info.js";
import {
  type Benchmark,
  type Command,
  kubeschemas,
  type Row,
  scratch,
  seconds,
  type Timing,
  timeInTurn,
  times,
} from "../measure.js";

function parseOnly(imports: string, parse: string): Command {
  const script = `${imports}; import { readdirSync, readFileSync } from "node:fs";
    for (const file of readdirSync(process.argv[1], { recursive: true }).filter((name) => /\\.ya?ml$/.test(name))) {
      const text = readFileSync(process.argv[1] + "/" + file, "utf8");
      ${parse};
    }`;
  return { argv: [process.execPath, "--input-type=module", "-e", script, corpusPath("crds")], cwd: packageFile("") };
}

const benchmark: Benchmark = async () => {
  if (!hasShared) return [];
  const site = join(scratch(), "site");
  const [ours, jsYaml, yaml] = await timeInTurn(5, [
    {
      argv: kubeschemas("gen", "--crd", corpusPath("crds"), "--name", "corpus", "--out", site),
      before: () => rmSync(site, { recursive: true, force: true }),
    },
    parseOnly('import { loadAll, YAML11_SCHEMA } from "js-yaml"', "loadAll(text, { schema: YAML11_SCHEMA })"),
    parseOnly(
      'import { parseAllDocuments } from "yaml"',
      "for (const each of parseAllDocuments(text, { merge: true })) each.toJS({ maxAliasCount: -1 })",
    ),
  ]);
  const row = (parser: string, baseline: Timing): Row => ({
    what: "gen --crd, the corpus's CRDs",
    ours: seconds(ours),
    beside: `only parsing them with ${parser}: ${seconds(baseline)}`,
    result: `${times(ours.seconds / baseline.seconds)} its time`,
    goal: "within 2×",
    met: ours.seconds <= 2 * baseline.seconds,
  });
  return [row("js-yaml", jsYaml), row("yaml", yaml)];
};

export default benchmark;
