import { type Checks, type Report, repeats, reportRepeats } from "../check.js";
import { type Field, itemsAt } from "../field.js";
import { container, containersOf, isInPod, protocolOf, withContainer } from "../values/pod-spec.js";

const DEFAULT_GRACE_PERIOD = 30;

const twoContainersWith = (port: object): object => ({
  containers: [container({ ports: [port] }), container({ ports: [port] }, "other")],
});

const portsOf = (containers: readonly Field[]): Field[] => itemsAt(containers, "ports");

function reportSharedHostPorts(ports: readonly Field[], spec: Field, report: Report): void {
  // On the host's network, a Pod's hostPort defaults to its containerPort.
  const isDefaulted = spec.get("hostNetwork").isTrue && isInPod(spec);
  const hostPortOf = (port: Field): Field =>
    port.get(isDefaulted && !port.get("hostPort").number ? "containerPort" : "hostPort");
  const identityOf = (port: Field): string | undefined => {
    const { number } = hostPortOf(port);
    return number ? `${number}/${protocolOf(port)} ${port.get("hostIP").text}` : undefined;
  };
  for (const [repeat, first] of repeats(ports, identityOf)) {
    const port = hostPortOf(repeat);
    report(port, `the host's port ${port.number}/${protocolOf(repeat)} is already taken`, hostPortOf(first));
  }
}

/** Two entries for one container port are apart only if both name a host port, and those or their addresses differ. */
function portsOverlap(a: Field, b: Field): boolean {
  const [hostPort, otherHostPort] = [a, b].map((port) => port.get("hostPort").number ?? 0);
  const [address, otherAddress] = [a, b].map((port) => port.get("hostIP").text);
  if (hostPort === otherHostPort) return address === otherAddress || !address || !otherAddress;
  return !hostPort || !otherHostPort;
}

export const CONTAINERS: Checks = {
  "container-names": {
    summary: "No two containers, of any sort, have the same name.",
    at: "core.PodSpec",
    lasting: true,
    witness: { initContainers: [container()], containers: [container()] },
    run(spec, report) {
      const lists = ["containers", "initContainers", "ephemeralContainers"];
      reportRepeats(
        lists.flatMap((list) => spec.get(list).each("name")),
        report,
      );
    },
  },
  "port-names": {
    summary: "No two ports have the same name.",
    at: "core.Container.ports",
    lasting: true,
    witness: [{ name: "a", containerPort: 1 }, { name: "a", containerPort: 2 }, { containerPort: 3 }],
    run: (ports, report) => reportRepeats(ports.each("name"), report),
  },
  "host-ports": {
    summary: "No two containers take the same host port.",
    at: "core.PodSpec",
    witness: twoContainersWith({ containerPort: 80, hostPort: 80 }),
    run(spec, report) {
      reportSharedHostPorts(portsOf(spec.get("containers").items), spec, report);
      // Init containers run one at a time.
      for (const each of spec.get("initContainers").items) reportSharedHostPorts(portsOf([each]), spec, report);
    },
  },
  "host-network-ports": {
    summary: "With hostNetwork, a hostPort equals its containerPort.",
    at: "core.PodSpec",
    witness: { hostNetwork: true, ...withContainer({ ports: [{ containerPort: 80, hostPort: 8080 }] }) },
    run(spec, report) {
      if (!spec.get("hostNetwork").isTrue) return;
      for (const port of portsOf(spec.get("containers").items)) {
        const [outer, inner] = [port.get("hostPort"), port.get("containerPort")];
        if (!outer.number || outer.number === inner.number) continue;
        report(
          outer,
          `is ${outer.number}, but with hostNetwork it must be the container's port ${inner.number}`,
          inner,
        );
      }
    },
  },
  "sleep-within-grace-period": {
    summary: "A hook sleeps no longer than the grace period.",
    at: "core.PodSpec",
    witness: withContainer({ lifecycle: { preStop: { sleep: { seconds: DEFAULT_GRACE_PERIOD + 1 } } } }),
    run(spec, report) {
      const grace = spec.get("terminationGracePeriodSeconds");
      const given = grace.number ?? DEFAULT_GRACE_PERIOD;
      const seconds = given < 0 ? 1 : given;
      for (const hook of containersOf(spec).flatMap((each) => each.get("lifecycle").members)) {
        const sleep = hook.get("sleep", "seconds");
        if ((sleep.number ?? 0) <= seconds) continue;
        const origin = grace.isSet ? "" : "default ";
        report(sleep, `is ${sleep.number}, which is above the ${origin}grace period of ${seconds}`, grace);
      }
    },
  },

  "env-repeated": {
    summary: "A variable should not hide an earlier one.",
    at: "core.Container.env",
    warning: "suspect-value",
    witness: [{ name: "A" }, { name: "A" }],
    run(env, report) {
      for (const [repeat, first] of repeats(env.each("name"), ({ text }) => text)) {
        const [value, reference] = [repeat.sibling("value").text, `$(${repeat.text})`];
        const extendsEarlier = value.includes(reference) && value !== reference;
        if (!extendsEarlier) report(repeat, `hides an earlier value of ${repeat.quoted}`, first);
      }
    },
  },
  "port-repeated": {
    summary: "A container port should be declared once in a pod.",
    at: "core.PodSpec",
    warning: "suspect-value",
    witness: twoContainersWith({ containerPort: 80 }),
    run(spec, report) {
      const identityOf = (port: Field): string => `${port.get("containerPort").number}/${protocolOf(port)}`;
      for (const [repeat, first] of repeats(portsOf(containersOf(spec)), identityOf)) {
        if (portsOverlap(repeat, first)) report(repeat, `the port ${identityOf(repeat)} is already declared`, first);
      }
    },
  },
  "port-name-repeated": {
    summary: "A port's name should be used once in a pod.",
    at: "core.PodSpec",
    warning: "suspect-value",
    witness: {
      containers: [80, 81].map((port) => container({ ports: [{ name: "http", containerPort: port }] }, `c${port}`)),
    },
    run(spec, report) {
      const names = portsOf(containersOf(spec)).map((port) => port.get("name"));
      for (const [repeat, first] of repeats(names, ({ text }) => text || undefined)) {
        report(repeat, `Services and probes that ask for ${repeat.quoted} get an earlier port of that name`, first);
      }
    },
  },
  "host-ip-without-port": {
    summary: "A hostIP has no effect without a hostPort.",
    at: "core.Container.ports",
    warning: "suspect-value",
    witness: [{ containerPort: 80, hostIP: "192.0.2.1" }],
    run(ports, report) {
      for (const address of ports.each("hostIP")) {
        if (address.text && !address.sibling("hostPort").number) report(address, "has no effect without a hostPort");
      }
    },
  },
};
