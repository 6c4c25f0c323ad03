/** Where the library tells of its work. Only the command line prints. */
export interface Log {
  progress(line: string): void;
  warn(line: string): void;
}

export const silentLog: Log = { progress() {}, warn() {} };
