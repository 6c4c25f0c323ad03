import type { Command } from "commander";

export function defineValidate(_program: Command): void {}
