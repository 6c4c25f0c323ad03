import { basename, dirname, join } from "node:path";
import type { Repository } from "./repository.js";

/** Each folder in one of these is a cluster's. */
const PARENT = /^(clusters|environments|envs|overlays)$/;
const STAGE = /^(prod(uction)?|stag(e|ing))([-_].*)?$/;

/** "prod" for root-prod.yaml. */
export const stageOfFile = (file: string): string | undefined =>
  /(?<![a-z])(dev|test|qa|uat|stag|prod)(elopment|e|ing|uction)?(?![a-z])/.exec(basename(file))?.[1];

/** Something that is deployed by itself, with the identities of its resources. */
export interface Candidate {
  folder: string;
  identities: readonly string[];
}

/** Tells from a folder's path which cluster it is for. The name is empty where nothing sets one cluster apart. */
export class ClusterNames {
  private readonly proven = new Set<string>();

  constructor(private readonly repository: Repository) {}

  /** So `apps/web/overlays/prod` and `clusters/prod` are of one cluster. */
  name(folder: string): string {
    const isTelling = (each: string): boolean =>
      this.proven.has(each) || PARENT.test(basename(dirname(each))) || STAGE.test(basename(each));
    const telling = this.ancestry(folder).slice(1).filter(isTelling);
    return telling.map((each) => basename(each)).join("/");
  }

  /** Two folders that give the same resource are not for the same cluster. Each is named by the step at which they part. */
  tellApart(candidates: readonly Candidate[]): void {
    const givers = new Map<string, string>();
    const names = new Map([...new Set(candidates.map(({ folder }) => folder))].map((each) => [each, this.name(each)]));
    for (const { folder, identities } of candidates) {
      const rivals = new Set<string>();
      for (const identity of identities) {
        const key = `${names.get(folder)} ${identity}`;
        rivals.add(givers.get(key) ?? folder);
        givers.set(key, folder);
      }
      for (const rival of rivals) if (rival !== folder) this.part(this.ancestry(folder), this.ancestry(rival));
    }
  }

  private part(one: readonly string[], other: readonly string[]): void {
    const shared = one.filter((folder) => other.includes(folder)).length;
    for (const folder of [one[shared], other[shared]]) if (folder) this.proven.add(folder);
  }

  private ancestry(folder: string): readonly string[] {
    return this.repository.foldersAbove(join(folder, "file"));
  }
}
