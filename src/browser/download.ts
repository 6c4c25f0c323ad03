import { Failure } from "../base/errors.js";

// How the page and its worker get a file.

/** A host that sends nothing for this long is given up on. A slow one that keeps sending is not. */
const SILENCE_SECONDS = 20;

/** The bytes of `base + path`, or undefined if the host has no such file. */
export async function download(base: string, path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  // The browser's cache may hold a 404 for minutes after the file has come.
  return (await request(base, path, "default")) ?? request(base, path, "reload");
}

async function request(base: string, path: string, cache: RequestCache): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAnew = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_SECONDS * 1000);
  };
  try {
    waitAnew();
    const response = await fetch(base + path, { cache, signal: silence.signal });
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Failure(path, refusal(response.status));
    return await readBody(response, waitAnew);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(path, silence.signal.aborted ? `no answer in ${SILENCE_SECONDS} seconds` : noAnswer(base));
  } finally {
    clearTimeout(timer);
  }
}

async function readBody({ body }: Response, onChunk: () => void): Promise<Uint8Array<ArrayBuffer>> {
  const watcher = new TransformStream({
    transform(chunk, output) {
      onChunk();
      output.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(body?.pipeThrough(watcher)).arrayBuffer());
}

const TOO_MANY = "limits how often it may be asked. Wait a few minutes, then try again.";

const refusal = (status: number): string =>
  status === 429 ? `the host answered 429: it ${TOO_MANY}` : `the host answered ${status}`;

/** Another origin's 429 may lack the header that lets a page see it. */
const noAnswer = (base: string): string =>
  new URL(base).origin === location.origin ? "no answer" : `no answer. The host is out of reach, or ${TOO_MANY}`;
