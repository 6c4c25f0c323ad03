import { DNS_LABEL, type Grammar, LABEL_VALUE, QUALIFIED_NAME } from "../grammars.js";

function testFor({ pattern = "", maxLength = Number.POSITIVE_INFINITY }: Grammar): (text: string) => boolean {
  const form = new RegExp(pattern, "u");
  return (text) => text.length <= maxLength && form.test(text);
}

export const isDnsLabel = testFor(DNS_LABEL);
export const isQualifiedName = testFor(QUALIFIED_NAME);
export const isLabelValue = testFor(LABEL_VALUE);
