import type { Schema } from "../../schema/types.js";
import { defaultsTo, has, lacks, when, within } from "../conditions.js";
import { DNS_SUBDOMAIN, orEmpty, QUALIFIED_NAME } from "../grammars.js";
import { OPTIONAL, oneOf, type Table } from "../rule.js";
import { IS_NEW } from "./metadata.table.js";

const SHORT: Schema = { maxLength: 128 };

/** The two APIs differ in their names for the reporter and the text. */
const reportedBy = (reporter: string, text: string): Schema[] => [
  has("action:text", "reason:text", `${reporter}:text`, "reportingInstance:text"),
  within(reporter, QUALIFIED_NAME),
  { properties: { action: SHORT, reason: SHORT, reportingInstance: SHORT, [text]: { maxLength: 1024 } } },
];

export const EVENTS: Table = {
  "core.Event": reportedBy("reportingComponent", "message").map((rule) => when(has("eventTime:text"), rule)),

  // An Event made through the core API is listed here too, without these fields. Only a new one needs them.
  "events.Event.eventTime": OPTIONAL,
  "events/v1.Event": [
    ...[
      ...reportedBy("reportingController", "note"),
      has("eventTime:text", "type:text"),
      within("type", oneOf("Normal", "Warning")),
      within("metadata.name", orEmpty(DNS_SUBDOMAIN)),
      within("series", has("count", "lastObservedTime")),
    ].map((rule) => when(IS_NEW, rule)),
    when(
      IS_NEW,
      {
        allOf: [
          lacks("deprecatedFirstTimestamp", "deprecatedLastTimestamp"),
          defaultsTo("deprecatedCount", 0),
          within("deprecatedSource", lacks("component:text", "host:text")),
        ],
      },
      "is forbidden in a new Event",
    ),
  ],
  "events/v1.EventSeries.count": { minimum: 2 },
};
