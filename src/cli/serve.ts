import { type Command, InvalidArgumentError } from "commander";
import { siteOption } from "./options.js";
import { print, terminalLog } from "./terminal.js";

export function defineServe(program: Command): void {
  program
    .command("serve")
    .description("serve a site over HTTP, for kubeconform, editors and the browser")
    .addOption(siteOption())
    .option("--port <number>", "the port; 0 takes any free one", parsePort, 8080)
    .option("--host <address>", "the address to listen on", parseHost, "127.0.0.1")
    .action(async (flags: { site: string; port: number; host: string }) => {
      const { serveSite } = await import("../commands/serve/server.js");
      const { url, close } = await serveSite({ ...flags, log: terminalLog });
      // As a container's first process, Node would otherwise ignore both.
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, close);
      print(`serving ${flags.site} at ${url}`);
    });
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

/** Node takes an empty host for every interface, which an unset shell variable must not bring about. */
function parseHost(text: string): string {
  if (text.trim() !== "") return text;
  throw new InvalidArgumentError("Write 127.0.0.1 for this machine alone, or 0.0.0.0 for every interface.");
}
