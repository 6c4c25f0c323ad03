// Schemas as a CRD writes them, for the CRDs that a controller makes of another resource.

export type Fields = Record<string, unknown>;

export const TEXT = { type: "string" };

export const object = (properties: Fields, required?: string[]): Fields => ({
  type: "object",
  properties,
  required: required ?? null,
});

export const list = (items: Fields): Fields => ({ type: "array", items });

export const texts = (names: string[]): Fields => Object.fromEntries(names.map((name) => [name, TEXT]));
