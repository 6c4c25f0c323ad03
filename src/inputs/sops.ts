/** How SOPS writes a value. */
export const isEncrypted = (text: string): boolean => text.startsWith("ENC[");
