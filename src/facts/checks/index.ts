import type { Table } from "../rule.js";

/** Puts each named check at its place, as a rule with the keyword `x-kubeschemas-checks`. */
export const CHECK_TABLES: Table[] = [];
