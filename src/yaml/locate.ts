import { EVENT_ID } from "js-yaml";
import type { Position, Syntax } from "./syntax.js";
import { offsetOf, type Path, scalarOf } from "./values.js";

/** Follows `path` from the node at the event `start`, as far as the text spells it out. */
export function locateIn(syntax: Syntax, start: number, path: Path): Position {
  let node = start;
  let offset = offsetOf(syntax.events[node]);
  for (const step of path) {
    const member = memberOf(syntax, node, String(step));
    if (!member) break;
    node = member.value;
    offset = Math.max(offset, offsetOf(syntax.events[member.label]));
  }
  return syntax.positionOf(offset);
}

/** The events of a field's key and value; an item is its own label. Of a repeated key, the last counts. */
function memberOf(syntax: Syntax, node: number, step: string): { label: number; value: number } | undefined {
  const { events } = syntax;
  const isMapping = events[node]?.type === EVENT_ID.MAPPING;
  if (!isMapping && events[node]?.type !== EVENT_ID.SEQUENCE) return undefined;
  let found: { label: number; value: number } | undefined;
  for (let label = node + 1, index = 0; events[label]?.type !== EVENT_ID.POP; index++) {
    const event = events[label];
    if (!isMapping && String(index) === step) return { label, value: label };
    const value = isMapping ? after(syntax, label) : label;
    if (isMapping && event?.type === EVENT_ID.SCALAR && String(scalarOf(syntax, event)) === step)
      found = { label, value };
    label = after(syntax, value);
  }
  return found;
}

function after({ events }: Syntax, node: number): number {
  let next = node;
  let depth = 0;
  do {
    const type = events[next++]?.type;
    if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
    else if (type === EVENT_ID.POP) depth--;
  } while (depth > 0);
  return next;
}
