import type { Schema } from "../../schema/types.js";
import { BASE64, MICRO_TIME, QUANTITY, TIME } from "../grammars.js";

const INT32: Schema = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

/** What the server's decoder enforces, by format. It holds in every release and place, `status` included. */
export const DECODING: ReadonlyMap<string, Schema> = new Map<string, Schema>([
  ["int32", INT32],
  // Validators read numbers as doubles, in which the largest int64 is 2^63.
  ["int64", { minimum: -(2 ** 63), maximum: 2 ** 63 }],
  ["int-or-string", INT32],
  ["quantity", QUANTITY],
  ["date-time", TIME],
  ["micro-time", MICRO_TIME],
  // Go also decodes bytes from a list of their values.
  ["byte", { ...BASE64, type: ["string", "array"], items: { type: "integer", minimum: 0, maximum: 255 } }],
]);
