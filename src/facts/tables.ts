import { ACCESS } from "./areas/access.table.js";
import { ADMISSION } from "./areas/admission.table.js";
import { AUTOSCALING } from "./areas/autoscaling.table.js";
import { CERTIFICATES } from "./areas/certificates.table.js";
import { CONFIGURATION } from "./areas/configuration.table.js";
import { CONTAINERS } from "./areas/containers.table.js";
import { DEVICES } from "./areas/devices.table.js";
import { ENVIRONMENT } from "./areas/environment.table.js";
import { EVENTS } from "./areas/events.table.js";
import { EXTENSIONS } from "./areas/extensions.table.js";
import { FLOW_CONTROL } from "./areas/flow-control.table.js";
import { JOBS } from "./areas/jobs.table.js";
import { METADATA } from "./areas/metadata.table.js";
import { NAMES } from "./areas/names.table.js";
import { NETWORKING } from "./areas/networking.table.js";
import { PLACEMENT } from "./areas/placement.table.js";
import { PODS } from "./areas/pods.table.js";
import { RESOURCES } from "./areas/resources.table.js";
import { SCHEDULING } from "./areas/scheduling.table.js";
import { SECURITY } from "./areas/security.table.js";
import { SERVICES } from "./areas/services.table.js";
import { STORAGE } from "./areas/storage.table.js";
import { VOLUMES } from "./areas/volumes.table.js";
import { WORKLOADS } from "./areas/workloads.table.js";
import type { Table } from "./rule.js";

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
