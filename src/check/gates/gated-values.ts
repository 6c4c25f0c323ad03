import { isRecord } from "../../base/json.js";
import { type FieldPath, member } from "../../base/path.js";
import type { FieldGate } from "../../facts/gates/index.js";

/** The gates of a kind by their steps, so that one walk of a manifest finds them all. */
export interface GateTree {
  gates: FieldGate[];
  below: Map<string, GateTree>;
}

/** A value of a manifest that a gate bears on. */
export interface Gated {
  gate: FieldGate;
  path: FieldPath;
  value: unknown;
}

const emptyTree = (): GateTree => ({ gates: [], below: new Map() });

export function gateTree(gates: readonly FieldGate[]): GateTree {
  const root = emptyTree();
  for (const gate of gates) {
    let node = root;
    for (const step of gate.steps) {
      const next = node.below.get(step) ?? emptyTree();
      node.below.set(step, next);
      node = next;
    }
    node.gates.push(gate);
  }
  return root;
}

export function findGated(manifest: unknown, tree: GateTree): Gated[] {
  const found: Gated[] = [];
  const path: (string | number)[] = [];
  function enter(key: string | number, value: unknown, node: GateTree): void {
    if (value === undefined || value === null) return;
    path.push(key);
    visit(value, node);
    path.pop();
  }
  function visit(value: unknown, { gates, below }: GateTree): void {
    for (const gate of gates) if (bearsOn(gate, value)) found.push({ gate, path: [...path], value });
    for (const [step, node] of below) {
      if (Array.isArray(value)) {
        if (step === "[]") for (const [position, item] of value.entries()) enter(position, item, node);
      } else if (isRecord(value)) {
        if (step !== "*") enter(step, member(value, step), node);
        else for (const key in value) enter(key, value[key], node);
      }
    }
  }
  visit(manifest, tree);
  return found;
}

/** In a list, one item is enough. */
function bearsOn({ values, except }: FieldGate, value: unknown): boolean {
  if (values) return [value].flat().some((each) => values.includes(each));
  return !except?.includes(value);
}

/** The server cannot tell these from an omitted field. */
export const saysNothing = (value: unknown): boolean => value === "" || (Array.isArray(value) && value.length === 0);
