/** One character for each byte; undefined for what is not base64. */
export function decodeBase64(text: string): string | undefined {
  try {
    return atob(text);
  } catch {
    return undefined;
  }
}

/** What each block of a PEM text holds, such as CERTIFICATE. */
export function pemLabelsIn(text: string): string[] {
  const begun = [...text.matchAll(/^-----BEGIN ([^\n-]*)-----/gm)].map(([, label = ""]) => label);
  const ended = new Set([...text.matchAll(/^-----END ([^\n-]*)-----/gm)].map(([, label]) => label));
  return begun.filter((label) => ended.has(label));
}

/** The bytes of the first block whose label ends in `label`. Undefined if there is none that is plain base64. */
export function firstPemBlock(text: string, label: string): string | undefined {
  const body = new RegExp(`^-----BEGIN [^\\n-]*${label}-----([^-]*)`, "m").exec(text)?.[1];
  return body === undefined ? undefined : decodeBase64(body);
}
