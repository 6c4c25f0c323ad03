import type { Command } from "commander";

export function definePublish(_program: Command): void {}
