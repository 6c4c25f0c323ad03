import type { Schema } from "../../schema/types.js";
import type { Endpoint } from "./kinds.js";

/** What one document of any dialect contributes. */
export interface SpecPart {
  definitions: Map<string, Schema>;
  endpoints: Endpoint[];
}
