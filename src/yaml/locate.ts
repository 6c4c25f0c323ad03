import { EVENT_ID, type Event } from "js-yaml";
import type { Position, Syntax } from "./syntax.js";
import { offsetOf, type Path, scalarOf } from "./values.js";

/** Follows `path` from the node at the event `start`, as far as the text spells it out. */
export function locateIn(syntax: Syntax, start: number, path: Path): Position {
  let node = start;
  let offset = offsetOf(syntax.events[node]);
  for (const step of path) {
    const member = membersOf(syntax, node)?.get(String(step));
    if (!member) break;
    node = member.value;
    offset = Math.max(offset, offsetOf(syntax.events[member.label]));
  }
  return syntax.positionOf(offset);
}

/** The events of a field's key and value; an item is its own label. */
type Members = Map<string, { label: number; value: number }>;

/** Without this, to locate each item of a long List would take quadratic time. */
const known = new WeakMap<Event, Members>();

/** Of a repeated key, the last counts. */
function membersOf(syntax: Syntax, node: number): Members | undefined {
  const { events } = syntax;
  const collection = events[node];
  const isMapping = collection?.type === EVENT_ID.MAPPING;
  if (!isMapping && collection?.type !== EVENT_ID.SEQUENCE) return undefined;
  if (known.has(collection)) return known.get(collection);
  const members: Members = new Map();
  for (let label = node + 1; events[label]?.type !== EVENT_ID.POP; ) {
    const event = events[label];
    const value = isMapping ? after(syntax, label) : label;
    if (!isMapping) members.set(String(members.size), { label, value });
    else if (event?.type === EVENT_ID.SCALAR) members.set(String(scalarOf(syntax, event)), { label, value });
    label = after(syntax, value);
  }
  known.set(collection, members);
  return members;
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
