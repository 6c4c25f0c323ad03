import { runProgram } from "./programs.js";

/** A hook sets the first ones, which would make git work on the user's own repository. */
const ENVIRONMENT: NodeJS.ProcessEnv = {
  GIT_DIR: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

export type GitConfig = readonly (readonly [key: string, value: string])[];
export type GitInput = string | AsyncIterable<string | Uint8Array>;

export interface GitSettings {
  /** The file or URL that an error names. */
  neededBy: string;
  env?: NodeJS.ProcessEnv | undefined;
  /** May hold secrets: it goes into the environment, since other users can read a command line. */
  config?: GitConfig | undefined;
  input?: GitInput | undefined;
  timeoutMs?: number;
}

/** What to add to the environment of git. `config` comes after the settings that the user has put there. */
export function gitEnvironment(config: GitConfig = []): NodeJS.ProcessEnv {
  const first = Number(process.env.GIT_CONFIG_COUNT || 0);
  const variables = config.flatMap(([key, value], position) => [
    [`GIT_CONFIG_KEY_${first + position}`, key],
    [`GIT_CONFIG_VALUE_${first + position}`, value],
  ]);
  return { ...ENVIRONMENT, ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + config.length) };
}

/** What git prints. It asks no questions, and words its errors in English. */
export const runGit = (args: string[], { env, config, ...settings }: GitSettings): Promise<Buffer> =>
  runProgram("git", args, { ...settings, env: { ...gitEnvironment(config), ...env } });

/** Fetches commits and folders, and no file that is not asked for by its id. */
export const BARE_FETCH = [
  "fetch",
  "--quiet",
  "--no-tags",
  "--no-auto-gc",
  "--no-recurse-submodules",
  "--filter=blob:none",
];
