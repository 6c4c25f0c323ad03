import type { Command } from "commander";
import { compareText } from "../base/text.js";
import { fail, print } from "./terminal.js";

const GROUPS_SHOWN = 3;

export function defineProjects(program: Command): void {
  program
    .command("projects")
    .description("list the projects that gen --project knows, or find the owner of an API group")
    .argument("[search]", "an API group or an apiVersion, or a part of a project's name, source or groups")
    .option("--json", "print their entries as JSON")
    .action(projects);
}

async function projects(search: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const { searchProjects, shippedProjects } = await import("../sources/projects/shipped.js");
  const found = search === undefined ? shippedProjects() : searchProjects(search);
  const entries = found.toSorted((a, b) => compareText(a.name, b.name));
  if (json) print(JSON.stringify({ formatVersion: 1, projects: entries }, null, 2));
  if (entries.length === 0) return fail(`no listed project owns or mentions ${search}; gen --crd takes any CRDs`);
  if (json) return;
  const width = Math.max(...entries.map(({ name }) => name.length));
  for (const { name, groups = [], untried } of entries) {
    const rest = groups.length - GROUPS_SHOWN;
    const shown = search === undefined && rest > 1 ? [...groups.slice(0, GROUPS_SHOWN), `${rest} more`] : groups;
    print(`${name.padEnd(width)}  ${shown.join(", ")}${untried ? " (untried)" : ""}`);
  }
}
