import type { Table } from "../rule.js";
import { ACCESS } from "./access.js";
import { ADMISSION } from "./admission.js";
import { AUTOSCALING } from "./autoscaling.js";
import { CERTIFICATES } from "./certificates.js";
import { CONFIGURATION } from "./configuration.js";
import { CONTAINERS } from "./containers.js";
import { DEVICES } from "./devices.js";
import { ENVIRONMENT } from "./environment.js";
import { EVENTS } from "./events.js";
import { EXTENSIONS } from "./extensions.js";
import { FLOW_CONTROL } from "./flow-control.js";
import { JOBS } from "./jobs.js";
import { METADATA } from "./metadata.js";
import { NAMES } from "./names.js";
import { NETWORKING } from "./networking.js";
import { PLACEMENT } from "./placement.js";
import { PODS } from "./pods.js";
import { RESOURCES } from "./resources.js";
import { SCHEDULING } from "./scheduling.js";
import { SECURITY } from "./security.js";
import { SERVICES } from "./services.js";
import { STORAGE } from "./storage.js";
import { VOLUMES } from "./volumes.js";
import { WORKLOADS } from "./workloads.js";

/** Where two rules give one keyword to one place, the later wins. */
export const TABLES: readonly Table[] = [
  ...NAMES,
  METADATA,
  CONTAINERS,
  ENVIRONMENT,
  RESOURCES,
  SECURITY,
  PODS,
  PLACEMENT,
  VOLUMES,
  STORAGE,
  WORKLOADS,
  JOBS,
  AUTOSCALING,
  SCHEDULING,
  SERVICES,
  NETWORKING,
  CONFIGURATION,
  EVENTS,
  ACCESS,
  CERTIFICATES,
  FLOW_CONTROL,
  ADMISSION,
  EXTENSIONS,
  DEVICES,
];
