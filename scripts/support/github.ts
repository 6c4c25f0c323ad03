import type { RequestListener } from "node:http";

const packet = (line: string): string => (line.length + 4).toString(16).padStart(4, "0") + line;

/** Answers as GitHub does: git's list of `tags`, and each one's spec at any path below its name. */
export function answerAsGitHub(
  tags: () => string[],
  specOf: (tag: string) => string | Buffer | undefined,
): RequestListener {
  return ({ method, url = "" }, response) => {
    if (method === "POST") {
      const refs = tags().map((tag) => packet(`${"0".repeat(40)} refs/tags/${tag}\n`));
      response.end(`${refs.join("")}0000`);
      return;
    }
    const spec = specOf(url.split("/")[1] ?? "");
    response.writeHead(spec ? 200 : 404).end(spec);
  };
}
