/** Fenced by more backticks than the text has in a row, so that nothing in it is markup, a link or a mention. */
export function codeSpan(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, space] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return `${fence}${space}${text.replace(/[\r\n]+/g, " ")}${space}${fence}`;
}
