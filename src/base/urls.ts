export const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);

export const withoutCredentials = (url: string): string => url.replace(/\/\/[^/]*@/, "//");

/** A URL as messages show it: without a password or a query, which may hold a token. */
export const shownUrl = (url: string): string => withoutCredentials(url).replace(/\?.*/s, "");
