// Asks a server about every written rule: its witnesses first, then each edit of the samples that breaks a rule.
import pLimit from "p-limit";
import type { Fact } from "../../src/facts/places.js";
import { ENFORCED, factId, type Outcome, REFUTED, UNWITNESSED } from "../../src/facts/verification.js";
import { type Edit, editsOf } from "../agreement/edits.js";
import { type Caller, judge, type Resource, type Verdict } from "../agreement/judge.js";
import { isSkippedByOldServers } from "../agreement/samples.js";
import { pathText, withValue } from "../agreement/values.js";
import type { Context, Contexts } from "./contexts.js";
import { isCheck, type RuleBook, sequelOf, type Typed } from "./rule-book.js";
import { refusesSequel } from "./sequel.js";
import { type Witness, witnessesOf } from "./witnesses.js";

export interface Finding {
  outcome: Outcome;
  /** The witness, or the accepted manifest that refutes the rule. */
  manifest?: unknown;
  /** What the server said of the last candidate. */
  answer?: string;
}

/** Uses of a rule's type in which it is tried, once one has given it a witness. */
const USES = 2;
/** Edits of one class that are tried for each rule and field. */
const EDITS_PER_CLASS = 8;
const IN_FLIGHT = 8;

/** A manifest that the server refuses, or warns of, for something that it does not hold against its twin. */
interface Proof {
  manifest: unknown;
  /** The other rules that it breaks. */
  others: Fact[];
}

export class Verifier {
  private readonly refuted = new Map<Fact, unknown>();
  private readonly proofs = new Map<Fact, Proof[]>();
  private readonly answers = new Map<Fact, string>();

  constructor(
    private readonly server: Caller,
    private readonly book: RuleBook,
    private readonly minor: number,
  ) {}

  /** By `factId`. */
  async verify(facts: readonly Fact[], contexts: Contexts, samples: readonly Context[]): Promise<Map<string, Finding>> {
    await pLimit(IN_FLIGHT).map(facts, (fact) => this.tryWitnesses(fact, contexts));
    const claimed = new Set(facts.filter((fact) => this.proofs.has(fact) || fact.rule.lasting));
    await pLimit(IN_FLIGHT).map(this.editsThatBreak(claimed, samples), ({ resource, ...typed }) =>
      this.ask(resource, typed),
    );
    return new Map(facts.map((fact) => [factId(fact), this.findingOf(fact)]));
  }

  private findingOf(fact: Fact): Finding {
    if (this.refuted.has(fact)) return { outcome: REFUTED, manifest: this.refuted.get(fact) };
    const proof = this.proofs.get(fact)?.find(({ others }) => others.every((other) => this.refuted.has(other)));
    return proof
      ? { outcome: ENFORCED, manifest: proof.manifest }
      : { outcome: UNWITNESSED, answer: this.answers.get(fact) };
  }

  private async tryWitnesses(fact: Fact, contexts: Contexts): Promise<void> {
    const isProven = (): boolean => this.proofs.get(fact)?.some(({ others }) => others.length === 0) ?? false;
    let uses = 0;
    for (const witnesses of witnessesOf(fact, this.book, contexts)) {
      this.answers.set(fact, this.answers.get(fact) ?? "no value breaks it");
      for (const witness of witnesses) await this.tryWitness(fact, witness, isProven());
      if (isProven() && ++uses === USES) return;
    }
  }

  private async tryWitness(fact: Fact, witness: Witness, isProven: boolean): Promise<void> {
    const breaches = this.book.breaches(witness);
    const own = breaches.find((breach) => breach.fact === fact);
    if (!own) return;
    const verdict = await this.ask(witness.resource, witness);
    if (isProven && !own.isWarning) return;
    // A schema is used without the named checks, so its rule counts even where a check says the same.
    const others = breaches
      .filter((breach) => breach.fact !== fact && !breach.isWarning && (isCheck(fact) || !isCheck(breach.fact)))
      .map((breach) => breach.fact);
    this.answers.set(fact, `${verdict.causes.join("; ")} | also breaks: ${others.map(factId).join(", ")}`);
    if (verdict.verdict !== (own.isWarning ? "accept" : "reject")) return;

    const isShown = async (): Promise<boolean> => {
      const sequel = sequelOf(fact);
      if (sequel) return refusesSequel(this.server, sequel, witness);
      const twin = await judge(this.server, witness.resource, witness.twin());
      const said = own.isWarning ? "warnings" : "causes";
      return verdict[said].some((line) => !twin[said].includes(line));
    };
    if (await isShown()) {
      this.proofs.set(fact, [...(this.proofs.get(fact) ?? []), { manifest: witness.manifest, others }]);
    } else if (own.isWarning && verdict.warnings.length === 0) this.refuted.set(fact, witness.manifest);
  }

  /** A manifest that the server accepts refutes every rule that it breaks. */
  private async ask(resource: Resource, typed: Typed): Promise<Verdict> {
    const verdict = await judge(this.server, resource, typed.manifest);
    const breaches = verdict.verdict === "accept" ? this.book.breaches(typed) : [];
    for (const { fact, isWarning } of breaches) if (!isWarning) this.refuted.set(fact, typed.manifest);
    return verdict;
  }

  private *editsThatBreak(facts: ReadonlySet<Fact>, samples: readonly Context[]): Generator<Omit<Context, "path">> {
    const tried = new Map<string, Set<string>>();
    const isWanted = (fact: Fact, edit: Edit): boolean => {
      const key = JSON.stringify([factId(fact), edit.path.at(-1), edit.class]);
      const values = tried.get(key) ?? new Set();
      const size = values.size;
      if (size < EDITS_PER_CLASS) tried.set(key, values.add(JSON.stringify(edit.value)));
      return values.size > size;
    };
    for (const { resource, definition, manifest: sample } of facts.size > 0 ? samples : []) {
      for (const edit of editsOf(sample, { $ref: definition }, this.book.examples.resolve)) {
        if (edit.class === "wrong type" || isSkippedByOldServers(this.minor, resource.kind, pathText(edit.path)))
          continue;
        const manifest = withValue(sample, edit.path, edit.value);
        const broken = this.book.breaches({ definition, manifest }, edit.path, facts);
        const wanted = broken.filter(({ fact, isWarning }) => !isWarning && isWanted(fact, edit));
        if (wanted.length > 0) yield { resource, definition, manifest };
      }
    }
  }
}
