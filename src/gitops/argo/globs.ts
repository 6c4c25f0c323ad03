import picomatch from "picomatch";
import { rememberedByText } from "../../base/sharing.js";
import { escapedGlob } from "../../inputs/globs.js";

/** Argo CD mostly matches with gobwas/glob and no separators, and git's pathspecs are alike: a `*` takes slashes too. */
export const looseGlob = rememberedByText((glob): ((text: string) => boolean) => {
  if (glob === "") return (text) => text === "";
  const flat = (text: string): string => `_${text.replaceAll("/", "\u0001")}`;
  const isMatch = picomatch(flat(escapedGlob(glob)).replace(/\*+/g, "*"), OPTIONS);
  return (text) => isMatch(flat(text));
});

/** A `*` stays within one step. */
export const pathGlob = (glob: string): ((path: string) => boolean) => picomatch(escapedGlob(glob) || ".", OPTIONS);

const OPTIONS = { dot: true, noextglob: true, nonegate: true };

/** The folder that all matches are in. */
export const fixedStart = (glob: string): string => glob.replace(/[^/]*[*?[{].*$|[^/]*$/, "");
