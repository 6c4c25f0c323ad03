import { type Check, type Checks, type Report, reportRepeats, reportUnknown, textsOf } from "../check.js";
import { type Field, itemsAt, kindOf, quote } from "../field.js";
import { containersOf, withContainer } from "../values/pod-spec.js";

const CLAIM = { name: "data", persistentVolumeClaim: { claimName: "data" } };
const EPHEMERAL = {
  volumeClaimTemplate: { spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } } },
};
const fileFrom = (name: string, ...paths: string[]): object => ({
  name,
  items: paths.map((path) => ({ key: "a", path })),
});

/** A StatefulSet adds a volume to its pods for each of these. */
function claimTemplatesOf(spec: Field): Field | undefined {
  return kindOf(spec) === "StatefulSet" ? spec.root.get("spec", "volumeClaimTemplates") : undefined;
}

const claimNamesOf = (spec: Field): string[] => textsOf(claimTemplatesOf(spec)?.each("metadata", "name") ?? []);

function reportUnknownVolumes(references: readonly Field[], spec: Field, report: Report): void {
  if (references.length === 0) return;
  const [volumes, templates] = [spec.get("volumes"), claimTemplatesOf(spec)];
  const names = [...textsOf(volumes.each("name")), ...claimNamesOf(spec)];
  const lists = templates ? [volumes, templates] : [volumes];
  for (const reference of references) reportUnknown(reference, { noun: "volume", names, lists }, report);
}

const namesIn = (spec: Field, list: string): Field[] =>
  itemsAt(containersOf(spec), list).map((item) => item.get("name"));

const volumeNamed = (spec: Field, name: Field): Field | undefined =>
  spec.get("volumes").items.find((volume) => volume.get("name").text === name.text);

/** The files that a projection must not share. A token's path is not among them. */
function projectedPaths(source: Field): Field[] {
  const certificate = source.get("podCertificate");
  return [
    ...["secret", "configMap", "downwardAPI"].flatMap((name) => source.get(name, "items").each("path")),
    source.get("clusterTrustBundle", "path"),
    ...["credentialBundlePath", "keyPath", "certificateChainPath"].map((name) => certificate.get(name)),
  ];
}

function reportOverlaps(fields: readonly Field[], report: Report): void {
  const paths = fields.filter(({ text }) => text !== "");
  const asFolder = ({ text }: Field): string => (text.endsWith("/") ? text : `${text}/`);
  const overlap = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);
  for (const [position, path] of paths.entries()) {
    const other = paths.slice(0, position).find((earlier) => overlap(asFolder(earlier), asFolder(path)));
    if (other) report(path, `${path.quoted} overlaps the file ${other.quoted}`, other);
  }
}

/** Kinds of volume that are on their way out, and what became of each. */
const RETIRED: [source: string, fate: string, witness: object][] = [
  ["gitRepo", "is switched off by default from 1.33", { repository: "a" }],
  ["photonPersistentDisk", "does not work from 1.16", { pdID: "a" }],
  ["scaleIO", "does not work from 1.22", { gateway: "a", system: "a", volumeName: "a", secretRef: { name: "a" } }],
  ["flocker", "does not work from 1.25", { datasetName: "a" }],
  ["storageos", "does not work from 1.25", { volumeName: "a" }],
  ["quobyte", "does not work from 1.25", { registry: "a:1", volume: "a" }],
  ["glusterfs", "does not work from 1.26", { endpoints: "a", path: "a" }],
  ["cephfs", "does not work from 1.31", { monitors: ["a"] }],
  ["rbd", "does not work from 1.31", { monitors: ["a"], image: "a" }],
];

/** The server warns of these in a pod, but not in a PersistentVolume. */
const ONLY_IN_PODS = ["gitRepo", "flocker", "quobyte"];

function retiredSource([source, fate, witness]: (typeof RETIRED)[number]): [string, Check] {
  const owner = ONLY_IN_PODS.includes(source) ? "Volume" : "{Volume,PersistentVolume.spec}";
  const check: Check = {
    summary: `This kind of volume ${fate}.`,
    at: `core.${owner}.${source}`,
    warning: "deprecated-field",
    witness,
    run: (field, report) => report(field, `this kind of volume is deprecated, and ${fate}`),
  };
  return [`retired-${source}`, check];
}

export const VOLUMES: Checks = {
  "mount-has-volume": {
    summary: "Each mount names a volume, or a StatefulSet's claim template.",
    at: "core.PodSpec",
    lasting: true,
    witness: withContainer({ volumeMounts: [{ name: "absent", mountPath: "/a" }] }),
    run: (spec, report) => reportUnknownVolumes(namesIn(spec, "volumeMounts"), spec, report),
  },
  "device-has-claim": {
    summary: "Each device names a volume that is backed by a claim.",
    at: "core.PodSpec",
    witness: { volumes: [{ name: "a" }], ...withContainer({ volumeDevices: [{ name: "a", devicePath: "/dev/a" }] }) },
    run(spec, report) {
      const names = namesIn(spec, "volumeDevices");
      reportUnknownVolumes(names, spec, report);
      for (const name of names.filter(({ text }) => !claimNamesOf(spec).includes(text))) {
        const volume = volumeNamed(spec, name);
        if (!volume || volume.get("persistentVolumeClaim").isSet || volume.get("ephemeral").isSet) continue;
        report(
          name,
          `a device needs a persistentVolumeClaim or ephemeral volume, and ${name.quoted} is neither`,
          volume,
        );
      }
    },
  },
  "device-used-once": {
    summary: "A device shares neither its volume nor its path with another device or a mount.",
    at: "core.PodSpec",
    witness: {
      volumes: [CLAIM],
      ...withContainer({
        volumeMounts: [{ name: "data", mountPath: "/a" }],
        volumeDevices: [{ name: "data", devicePath: "/dev/a" }],
      }),
    },
    run(spec, report) {
      for (const devices of containersOf(spec).map((each) => each.get("volumeDevices"))) {
        reportRepeats(devices.each("name"), report);
        for (const device of devices.items) {
          for (const [own, other] of [
            ["name", "name"],
            ["devicePath", "mountPath"],
          ] as const) {
            const field = device.get(own);
            const mount = devices
              .sibling("volumeMounts")
              .each(other)
              .find(({ text }) => text === field.text);
            if (mount) report(field, `${field.quoted} cannot be both a device and a mount`, mount);
          }
        }
      }
    },
  },
  "env-file-has-volume": {
    summary: "A variable from a file names an emptyDir volume.",
    at: "core.PodSpec",
    witness: withContainer({
      env: [{ name: "A", valueFrom: { fileKeyRef: { volumeName: "absent", path: "a", key: "A" } } }],
    }),
    run(spec, report) {
      if (!containersOf(spec).some((each) => each.get("env").isSet)) return;
      const names = containersOf(spec)
        .flatMap((each) => each.get("env").each("valueFrom", "fileKeyRef", "volumeName"))
        .filter(({ isSet }) => isSet);
      reportUnknownVolumes(names, spec, report);
      for (const name of names) {
        const source = volumeNamed(spec, name)?.members.find((each) => each.isSet && each.name !== "name");
        if (source && source.name !== "emptyDir")
          report(name, `${name.quoted} must be an emptyDir, not a ${source.name}`, source);
      }
    },
  },
  "projected-paths": {
    summary: "No two sources project the same file.",
    at: "core.ProjectedVolumeSource",
    witness: { sources: [{ configMap: fileFrom("a", "same") }, { secret: fileFrom("b", "same") }] },
    run: (volume, report) => reportRepeats(volume.get("sources").items.flatMap(projectedPaths), report),
  },
  "ephemeral-claim-names": {
    summary: "The claim that is made for an ephemeral volume has a valid name, and no other volume uses it.",
    at: "core.Pod",
    witness: {
      metadata: { name: "a" },
      spec: {
        ...withContainer({}),
        volumes: [
          { name: "b", ephemeral: EPHEMERAL },
          { name: "c", persistentVolumeClaim: { claimName: "a-b" } },
        ],
      },
    },
    run(pod, report) {
      const [podName, volumes] = [pod.get("metadata", "name"), pod.get("spec", "volumes")];
      for (const volume of volumes.items.filter((each) => podName.text && each.get("ephemeral").isSet)) {
        const name = volume.get("name");
        const claim = `${podName.text}-${name.text}`;
        if (claim.length > 253)
          report(name, `makes a claim name of ${claim.length} characters, above 253, with the Pod's`, podName);
        const user = volumes.each("persistentVolumeClaim", "claimName").find(({ text }) => text === claim);
        if (user)
          report(user, `${quote(claim)} is the claim that is made for the ephemeral volume ${name.quoted}`, name);
      }
    },
  },
  "iscsi-name-length": {
    summary: "With an initiatorName, the volume's name and the portal have at most 63 characters together.",
    at: "core.{Volume,PersistentVolume.spec}.iscsi",
    witness: {
      targetPortal: "a".repeat(64),
      iqn: "iqn.2001-04.com.example:a",
      lun: 0,
      initiatorName: "iqn.2001-04.com.example:b",
    },
    run(iscsi, report) {
      const portal = iscsi.get("targetPortal");
      const name = kindOf(iscsi) === "PersistentVolume" ? iscsi.root.get("metadata", "name") : iscsi.sibling("name");
      const { length } = `${name.text}:${portal.text}`;
      if (!iscsi.get("initiatorName").isSet || length <= 64) return;
      report(
        portal,
        `with an initiatorName, this and the volume's name may have 63 characters, not ${length - 1}`,
        name,
      );
    },
  },

  "overlapping-files": {
    summary: "No file should lie at or within another.",
    at: "core.{ConfigMap,Secret}VolumeSource.items",
    warning: "suspect-value",
    witness: [
      { key: "a", path: "a" },
      { key: "b", path: "a/b" },
    ],
    run: (items, report) => reportOverlaps(items.each("path"), report),
  },
  "overlapping-downward-files": {
    summary: "No file should lie at or within another.",
    at: "core.DownwardAPIVolumeSource.items",
    warning: "suspect-value",
    witness: ["a", "a/b"].map((path) => ({ path, fieldRef: { fieldPath: "metadata.name" } })),
    run: (items, report) => reportOverlaps(items.each("path"), report),
  },
  "overlapping-projected-files": {
    summary: "No file should lie at or within another.",
    at: "core.ProjectedVolumeSource",
    warning: "suspect-value",
    witness: { sources: [{ configMap: fileFrom("a", "a", "a/b") }] },
    run(volume, report) {
      const pathsOf = (source: Field): Field[] => [
        ...projectedPaths(source),
        source.get("serviceAccountToken", "path"),
      ];
      reportOverlaps(volume.get("sources").items.flatMap(pathsOf), report);
    },
  },
  "empty-projection": {
    summary: "A source should project something.",
    at: "core.ProjectedVolumeSource",
    warning: "suspect-value",
    witness: { sources: [{}] },
    run(volume, report) {
      for (const source of volume.get("sources").items) {
        if (!source.members.some(({ isSet }) => isSet)) report(source, "is empty, so it projects nothing");
      }
    },
  },
  ...Object.fromEntries(RETIRED.map(retiredSource)),
};
