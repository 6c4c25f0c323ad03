// Writes pipeline/pipeline.schema.json, which editors read. Run `npm run format` afterwards.
import { writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { PipelineSchema } from "../src/commands/run/pipeline-schema.js";
import { packageFile } from "../src/io/package-info.js";

writeFileSync(packageFile("pipeline/pipeline.schema.json"), JSON.stringify(toJsonSchema(PipelineSchema), null, 2));
