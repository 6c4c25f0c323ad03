import { type Field, kindOf } from "../field.js";

/** A pod's init containers, and then its others. */
export const containersOf = (spec: Field): Field[] => [
  ...spec.get("initContainers").items,
  ...spec.get("containers").items,
];

/** The server fills in more for a Pod than for a template. */
export const isInPod = (field: Field): boolean => kindOf(field) === "Pod";

export const protocolOf = (port: Field): string => port.get("protocol").text || "TCP";

/** For a witness: a valid container with these fields. */
export const container = (fields: object = {}, name = "main"): object => ({ name, image: "busybox", ...fields });

/** For a witness: a pod's spec whose one container has these fields. */
export const withContainer = (fields: object): object => ({ containers: [container(fields)] });
