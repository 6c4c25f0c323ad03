import { setFlagsFromString } from "node:v8";

/**
 * From here on, garbage is collected sooner. V8 otherwise lets the heap grow to four times what is in use, which for
 * a family of 2,000 kinds or a very large repository is more than the work itself needs.
 */
export const keepHeapSmall = (): void => setFlagsFromString("--heap-growing-percent=10");
