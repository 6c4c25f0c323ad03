import type { Pass } from "../subject.js";

const judgeLazily: Pass = async (subject) => (await import("./update.js")).judgeUpdate(subject);

/** The rules for updates and the table of defaults are loaded only when there is something to change. */
export const checkUpdate: Pass = (subject) => (subject.previous === undefined ? undefined : judgeLazily(subject));
