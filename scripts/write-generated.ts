// Writes the files that follow from the code: the editors' schemas for the settings files, and the page of checks.

import { writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { PipelineSchema } from "../src/commands/run/pipeline-schema.js";
import { packageFile } from "../src/io/package-info.js";
import { CONFIG } from "../src/validate/config-schema.js";
import { checksPage } from "./checks-page.js";

const SCHEMAS = {
  "pipeline/pipeline.schema.json": toJsonSchema(PipelineSchema),
  "kubeschemas.schema.json": { ...toJsonSchema(CONFIG), title: ".kubeschemas.yaml" },
};

for (const [path, schema] of Object.entries(SCHEMAS)) writeFileSync(packageFile(path), JSON.stringify(schema, null, 2));
writeFileSync(packageFile("docs/checks.md"), await checksPage());
