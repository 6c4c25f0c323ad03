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

export interface GitSettings {
  /** The file or URL that an error names. */
  neededBy: string;
  env?: NodeJS.ProcessEnv | undefined;
  input?: string | undefined;
}

/** What git prints. It asks no questions, and words its errors in English. */
export const runGit = (args: string[], { env, ...settings }: GitSettings): Promise<Buffer> =>
  runProgram("git", args, { ...settings, env: { ...ENVIRONMENT, ...env } });
