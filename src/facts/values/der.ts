/** One value of ASN.1's DER. Bytes are characters, as `atob` gives them. */
export interface Element {
  tag: number;
  content: string;
}

/** The elements that `bytes` consists of; none if they are malformed. */
export function readElements(bytes = ""): Element[] {
  const elements: Element[] = [];
  let at = 0;
  while (at < bytes.length) {
    const [tag, first] = [bytes.charCodeAt(at), bytes.charCodeAt(at + 1)];
    // A length from 128 is given by further bytes, and the first says how many.
    const start = at + 2 + (first < 0x80 ? 0 : first - 0x80);
    const further = [...bytes.slice(at + 2, start)].reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);
    at = start + (first < 0x80 ? first : further);
    if (!(at <= bytes.length)) return [];
    elements.push({ tag, content: bytes.slice(start, at) });
  }
  return elements;
}

export const membersOf = (element: Element | undefined): Element[] => readElements(element?.content);
