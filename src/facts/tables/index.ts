import type { Table } from "../rule.js";
import { ACCESS } from "./access.js";
import { CONFIGURATION } from "./configuration.js";
import { CONTAINERS } from "./containers.js";
import { ADMISSION, DEVICES, EXTENSIONS } from "./extensions.js";
import { METADATA, NAMES } from "./metadata.js";
import { NETWORKING } from "./networking.js";
import { PODS } from "./pods.js";
import { VOLUMES } from "./volumes.js";
import { AUTOSCALING, WORKLOADS } from "./workloads.js";

/** Where two rules give one keyword to one place, the later wins. */
export const TABLES: readonly Table[] = [
  ...NAMES,
  METADATA,
  CONTAINERS,
  PODS,
  VOLUMES,
  WORKLOADS,
  AUTOSCALING,
  NETWORKING,
  CONFIGURATION,
  ACCESS,
  ADMISSION,
  EXTENSIONS,
  DEVICES,
];
