/** The script that checks manifests in the page. It stands beside index.html, which loads it only when it is used. */
export const BROWSER_CHECKER = "_checker.js";
