import type { FieldPath } from "../../base/path.js";
import type { Problem } from "../problem.js";

export type ReportFault = (path: FieldPath, message: string, code?: Problem["code"]) => void;
