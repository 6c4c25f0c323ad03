// What outlives a reload, and ends with the tab. A browser may forbid storage, or have no room for a long text.

const PREFIX = `kubeschemas ${location.pathname} `;
const held = new Map<string, string>();

export function recall(key: string): string {
  try {
    return held.get(key) ?? sessionStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

export function keep(key: string, value: string): void {
  held.set(key, value);
  try {
    // If the new value does not fit, a reload must not bring back the old one.
    sessionStorage.removeItem(PREFIX + key);
    sessionStorage.setItem(PREFIX + key, value);
  } catch {
    // It then lasts as long as the page.
  }
}
