import { homedir } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import { readIfPresent } from "../../io/files.js";

const LoginSchema = v.object({ auth: v.optional(v.string()), identitytoken: v.optional(v.string()) });
const LoginsSchema = v.object({ auths: v.record(v.string(), LoginSchema) });

/** `auth` is the base64 of `user:password`. An identity token is exchanged for a token of access. */
export type Login = v.InferOutput<typeof LoginSchema>;

/** What `helm registry login` or `docker login` saved for `host`. */
export function savedLogin(host: string): Login | undefined {
  const { HELM_REGISTRY_CONFIG, DOCKER_CONFIG } = process.env;
  const files = [
    HELM_REGISTRY_CONFIG || join(helmConfigFolder(), "registry", "config.json"),
    join(DOCKER_CONFIG || join(homedir(), ".docker"), "config.json"),
  ];
  const logins = files.flatMap((file) => Object.entries(loginsIn(file)));
  return logins.find(([key, login]) => hostNamed(key) === hostNamed(host) && (login.auth || login.identitytoken))?.[1];
}

/** A key may be a whole URL, and Docker Hub has three names. */
const hostNamed = (key: string): string =>
  key.replace(/^https?:\/\/|\/.*/g, "").replace(/^(index|registry-1)\.docker\.io$/, "docker.io");

/** After Helm's pkg/helmpath. */
function helmConfigFolder(): string {
  const { HELM_CONFIG_HOME, XDG_CONFIG_HOME, APPDATA } = process.env;
  const usual: Record<string, string | undefined> = { darwin: join(homedir(), "Library/Preferences"), win32: APPDATA };
  return HELM_CONFIG_HOME || join(XDG_CONFIG_HOME || usual[process.platform] || join(homedir(), ".config"), "helm");
}

function loginsIn(file: string): Record<string, Login> {
  try {
    return v.parse(LoginsSchema, JSON.parse(String(readIfPresent(file)))).auths;
  } catch {
    // A public chart needs no login, and a parser's complaint would quote the file's secrets.
    return {};
  }
}
