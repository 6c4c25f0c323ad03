import { afterAll, beforeAll } from "vitest";
import { serveSite } from "../../../src/commands/serve/server.js";
import { buildBrowserSite, host } from "../../support/browser-site.js";
import { scratch } from "../../support/cli.js";

export const site = scratch();
/** The site under a base path, on a host that knows nothing of kubeschemas. */
export let base: string;
/** The site as `serve` gives it. */
export let server: Awaited<ReturnType<typeof serveSite>>;

beforeAll(async () => {
  await buildBrowserSite(site);
  [base, server] = await Promise.all([host(site), serveSite({ site })]);
});
afterAll(() => server?.close());
