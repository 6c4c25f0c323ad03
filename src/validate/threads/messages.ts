import type { Result } from "../../check/results.js";
import type { InputText } from "../../inputs/read-inputs.js";
import type { Checked } from "../check-manifest.js";
import type { Collections } from "../context.js";
import type { CheckSettings } from "../options.js";

/** What a thread is started with. */
export interface Assignment {
  collections: Collections;
  checks: CheckSettings;
  skipOtherFiles: boolean;
}

/** The first message has the inputs that decide the fate of others, and each later one some files to check. */
export type Question = { givers: InputText[] } | { files: InputText[] };

/** The items of each file, or undefined for one that is left to the main thread. */
export type Answer = ((Checked | Result)[] | undefined)[];
