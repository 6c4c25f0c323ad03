/** Whether Go would decode a text into a list or a map, as `fits` says. It takes null for an empty one. */
export function parsesAsJson(text: string, fits: (value: unknown) => boolean): boolean {
  try {
    const value: unknown = JSON.parse(text);
    return value === null || fits(value);
  } catch {
    return false;
  }
}
