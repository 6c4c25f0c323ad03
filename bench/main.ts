// Usage: npm run bench [-- SUITE…]. A suite is a file in bench/suites whose default export gives rows.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import type { Benchmark } from "./rows.js";

const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites;
const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`no suite ${unknown}; there are ${suites.join(", ")}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log("| what | kubeschemas | beside | result | goal |\n| --- | --- | --- | --- | --- |");
for (const name of chosen) {
  const { default: benchmark } = (await import(`./suites/${name}.ts`)) as { default: Benchmark };
  for (const { what, ours, beside, result, goal, met } of await benchmark()) {
    console.log(`| ${what} | ${ours} | ${beside} | ${result} | ${goal}${met ? "" : " (missed)"} |`);
  }
}
