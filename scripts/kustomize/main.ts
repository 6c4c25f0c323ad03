// Usage: npx tsx scripts/kustomize/main.ts [--seed N] [--edits N] [--beyond-shape]
// Compares the schema of a kustomization with the real program. Exits with 1 if they disagree on a file's shape.
import { parseArgs } from "node:util";
import { compareWithKustomize } from "./agreement.js";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    edits: { type: "string", default: "1000" },
    "beyond-shape": { type: "boolean" },
  },
});

const comparison = await compareWithKustomize(Number(values.seed), Number(values.edits));
for (const line of comparison.falseRejects) console.log(`FALSE REJECT | ${line}`);
for (const line of comparison.missed) console.log(`MISSED | ${line}`);
for (const line of values["beyond-shape"] ? comparison.beyondShape : []) console.log(`beyond shape | ${line}`);
for (const [verdict, lines] of Object.entries(comparison)) console.log(`${verdict}: ${lines.length}`);
if (comparison.falseRejects.length + comparison.missed.length > 0) process.exitCode = 1;
