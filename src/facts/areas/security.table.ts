import type { Schema } from "../../schema/types.js";
import {
  defaultsTo,
  having,
  includes,
  is,
  lacks,
  onlyWith,
  union,
  unlike,
  valuesAt,
  when,
  within,
} from "../conditions.js";
import { DESCENDING_PATH, DNS_SUBDOMAIN, grammar } from "../grammars.js";
import { between, NOT_EMPTY, oneOf, type Rule, type Table, unique } from "../rule.js";
import { eachContainer } from "./containers.table.js";

export const USER_ID = between(0, 2 ** 31 - 1);

const WINDOWS_USER = grammar(
  'a user name without any of "/:;|=,+*?<>@[], after an optional domain and one backslash',
  '([^\\\\]*\\\\)?[^\\\\"/:;|=,+*?<>@\\[\\]]*[^\\\\"/:;|=,+*?<>@\\[\\]. ][^\\\\"/:;|=,+*?<>@\\[\\]]*',
);
const APPARMOR_PROFILE = grammar(
  "a profile's name, with no white space around it",
  "[^ \\t\\n]([\\s\\S]*[^ \\t\\n])?",
  4095,
);

const LINUX_ONLY = ["appArmorProfile", "seLinuxOptions", "seccompProfile", "runAsUser", "runAsGroup"];
const LINUX_ONLY_IN_POD = [
  "fsGroup",
  "fsGroupChangePolicy",
  "supplementalGroups",
  "supplementalGroupsPolicy",
  "seLinuxChangePolicy",
];
const LINUX_ONLY_IN_CONTAINER = [
  "capabilities",
  "readOnlyRootFilesystem",
  "privileged",
  "allowPrivilegeEscalation",
  "procMount",
];

const runsOn = (name: string): Schema => having("os", is("name", name));
const isOff = (...flags: string[]): Schema => ({
  patternProperties: { [`(^(${flags.join("|")})$)`]: { enum: [false, null] } },
});

const OPERATING_SYSTEMS: Rule[] = [
  when(
    runsOn("linux"),
    {
      ...within("securityContext", lacks("windowsOptions")),
      ...eachContainer(within("securityContext", lacks("windowsOptions"))),
    },
    "is forbidden with os.name linux",
  ),
  when(
    runsOn("windows"),
    {
      ...within("securityContext", { ...lacks(...LINUX_ONLY, ...LINUX_ONLY_IN_POD), ...lacks("sysctls:list") }),
      ...eachContainer(within("securityContext", lacks(...LINUX_ONLY, ...LINUX_ONLY_IN_CONTAINER))),
    },
    "settings for Linux are forbidden with os.name windows",
  ),
  when(
    runsOn("windows"),
    {
      ...isOff("hostPID", "hostIPC"),
      properties: { hostUsers: { type: "null" }, shareProcessNamespace: { type: "null" } },
    },
    "hostPID, hostIPC, hostUsers and shareProcessNamespace are forbidden with os.name windows",
  ),
  when(runsOn("windows"), lacks("resources"), "a pod's own resources are forbidden with os.name windows"),
];

const hostProcessIs = (value: boolean): Schema => having("securityContext.windowsOptions", is("hostProcess", value));
const hostProcessIsNot = (value: boolean): Schema =>
  within("securityContext.windowsOptions", defaultsTo("hostProcess", !value));
const ALL_OR_NONE = "if one container is a hostProcess, all must be, and hostNetwork must be true";

const HOST_PROCESSES: Rule[] = [
  when(hostProcessIs(true), { ...is("hostNetwork", true), ...eachContainer(hostProcessIsNot(false)) }, ALL_OR_NONE),
  when(
    { not: eachContainer(hostProcessIsNot(true)) },
    {
      ...is("hostNetwork", true),
      if: hostProcessIs(true),
      else: { ...hostProcessIsNot(false), ...eachContainer(hostProcessIs(true)) },
    },
    ALL_OR_NONE,
  ),
];

const sysctlsWithout = (flag: string, names: string): Rule =>
  when(
    is(flag, true),
    within("securityContext.sysctls", { items: within("name", unlike(names, `cannot be set with ${flag}`)) }),
  );

const HOST_NAMESPACES: Rule[] = [
  when(is("shareProcessNamespace", true), defaultsTo("hostPID", false), "hostPID cannot go with shareProcessNamespace"),
  when(is("hostUsers", false), isOff("hostPID", "hostIPC"), "hostPID and hostIPC cannot go with hostUsers false"),
  when(is("hostUsers", false), defaultsTo("hostNetwork", false), "hostNetwork cannot go with hostUsers false"),
  when(
    is("hostUsers", false),
    eachContainer(lacks("volumeDevices:list")),
    "volumeDevices cannot go with hostUsers false",
  ),
  when(
    defaultsTo("hostUsers", true),
    eachContainer(within("securityContext.procMount", { not: { enum: ["Unmasked"] } })),
    "procMount Unmasked needs the pod's hostUsers to be false",
  ),
  sysctlsWithout("hostNetwork", "^net\\."),
  sysctlsWithout("hostIPC", "^(fs\\.mqueue\\.|kernel\\.(sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$)"),
];

export const SECURITY: Table = {
  "core.PodSpec": [...OPERATING_SYSTEMS, ...HOST_PROCESSES, ...HOST_NAMESPACES],
  "core.PodOS.name": oneOf("linux", "windows"),

  "core.{,Pod}SecurityContext.{runAsUser,runAsGroup}": USER_ID,
  "core.SecurityContext": [
    when(
      is("privileged", true),
      defaultsTo("allowPrivilegeEscalation", true),
      "a privileged container cannot set allowPrivilegeEscalation to false",
    ),
    // The server looks for this spelling only: SYS_ADMIN passes.
    when(
      is("allowPrivilegeEscalation", false),
      within("capabilities.add", { not: includes("CAP_SYS_ADMIN") }),
      "CAP_SYS_ADMIN cannot go with allowPrivilegeEscalation false",
    ),
  ],
  "core.{Seccomp,AppArmor}Profile": [
    ...union("type", { Localhost: "localhostProfile" }),
    ...onlyWith("type", { Localhost: "localhostProfile" }),
  ],
  "core.SeccompProfile.localhostProfile": DESCENDING_PATH,
  "core.AppArmorProfile.localhostProfile": APPARMOR_PROFILE,
  "core.WindowsSecurityContextOptions.runAsUserName": WINDOWS_USER,
  "core.WindowsSecurityContextOptions.gmsaCredentialSpecName": DNS_SUBDOMAIN,
  "core.WindowsSecurityContextOptions.gmsaCredentialSpec": { ...NOT_EMPTY, maxLength: 64 * 1024 },

  "core.PodSecurityContext.{fsGroup,supplementalGroups[]}": USER_ID,
  "core.PodSecurityContext.seLinuxChangePolicy": oneOf("Recursive", "MountOption"),
  "core.PodSecurityContext.sysctls": unique("name"),
  "core.Sysctl.name": grammar(
    "a sysctl name such as net.core.somaxconn",
    "([a-z0-9]([-_a-z0-9]*[a-z0-9])?[./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?",
    253,
  ),

  "core.{Pod,PodTemplateSpec}.metadata.annotations": [
    valuesAt(
      "^container\\.apparmor\\.security\\.beta\\.kubernetes\\.io/",
      grammar("runtime/default, unconfined or localhost/NAME", "(runtime/default|unconfined|localhost/[\\s\\S]*)?"),
    ),
    valuesAt(
      "^(seccomp\\.security\\.alpha\\.kubernetes\\.io/pod$|container\\.seccomp\\.security\\.alpha\\.kubernetes\\.io/)",
      grammar(
        "runtime/default, unconfined or localhost/PATH",
        "((runtime|docker)/default|unconfined|localhost/([^/][\\s\\S]*)?)",
      ),
    ),
  ],

  // The PodSecurity admission plugin, which is on by default, refuses these.
  "core.Namespace.metadata.labels": [
    valuesAt("^pod-security\\.kubernetes\\.io/(enforce|audit|warn)$", oneOf("privileged", "baseline", "restricted")),
    valuesAt(
      "^pod-security\\.kubernetes\\.io/(enforce|audit|warn)-version$",
      grammar("latest, or a version such as v1.33", "(latest|v1\\.(0|[1-9][0-9]*))"),
    ),
  ],
};
