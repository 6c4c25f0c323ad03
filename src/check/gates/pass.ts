import { kindKey } from "../../api/kind-name.js";
import { minorOf } from "../../api/versions.js";
import { isWithin } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import { describeProspect, GATES, type KindGate, stockRelease } from "../../facts/gates/index.js";
import type { Catalog, ServedKind } from "../catalog.js";
import { isRefusal, type Problem } from "../problem.js";
import type { Pass, Revision, Subject } from "../subject.js";
import { decodingMistakes, dropFields, explainByDrops, warnOfDrops } from "./dropping.js";
import { findGated, type GateTree, gateTree } from "./gated-values.js";
import { refusals } from "./refusing.js";
import { asWritten } from "./removal.js";

interface KindGates {
  /** Such as "1.34". */
  minor: string;
  unserved: KindGate | undefined;
  tree: GateTree;
}

/** Leaves the later passes with what a server with default gates goes on to validate. */
export const applyGates: Pass = (subject) => {
  const gates = subject.context.gates === "default" && gatesOfKind(subject.served, subject.step.kinds);
  if (!gates) return undefined;
  const { minor, unserved, tree } = gates;
  if (unserved) return { problems: [unservedProblem(subject, unserved, minor)], isFinal: true };
  const revision = gateFields(subject, gates);
  const { previous } = subject;
  return previous ? { ...revision, previous: dropFields(previous, findGated(previous, tree)).value } : revision;
};

function gateFields(subject: Subject, { minor, tree }: KindGates): Revision | undefined {
  const gated = findGated(subject.value, tree);
  if (gated.length === 0) return undefined;
  const { value, drops, removed } = dropFields(subject.value, gated);
  const refused = refusals(value, removed.length > 0 ? findGated(value, tree) : gated, minor);
  if (removed.length === 0 && refused.length === 0) return undefined;

  const undecodable = decodingMistakes(subject, removed);
  const decoded = drops.filter(({ path }) => !undecodable.some((mistake) => isWithin(mistake.path, path)));
  const restore: Revision["restore"] = (problems) => {
    // A value that no gate would make valid is one mistake.
    const isTold = ({ path }: Problem): boolean =>
      problems.some((other) => isRefusal(other) && isWithin(other.path, path));
    const ofRemainder = [...problems, ...refused.filter((problem) => !isTold(problem))];
    const explained = ofRemainder.map((problem) => explainByDrops(asWritten(problem, removed), drops));
    return [...undecodable, ...explained, ...warnOfDrops(decoded, minor)];
  };
  return { value, restore };
}

function unservedProblem({ value }: Subject, gate: KindGate, minor: string): Problem {
  const prospect = describeProspect(gate);
  const lead = `${kindKey(value)} is not served by ${minor} unless it is switched on`;
  const message = prospect ? `${lead}; it is ${prospect}` : gate.onAs ? `${lead}: use ${gate.onAs}` : lead;
  return { path: ["apiVersion"], code: "off-by-default", message };
}

const gatesOfKind = remembered((served: ServedKind, neighbours: Catalog): KindGates | false => {
  const release = served.collection && stockRelease(served.collection, neighbours.values());
  if (!release) return false;
  const [unserved, fields] = [GATES.ofKind(release, served), GATES.ofFields(release, served)];
  return (unserved !== undefined || fields.length > 0) && { minor: minorOf(release), unserved, tree: gateTree(fields) };
});
