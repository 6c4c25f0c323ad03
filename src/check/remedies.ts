/** How to give the check what it lacks. The command has flags for that, and the browser has controls. */
export interface Remedies {
  noRelease: string;
  noCrd: string;
  /** For a finding that rests on a project's newest version. */
  otherVersion: string;
  /** For a kind that the newest version no longer serves. */
  deployedVersion: string;
}

export const FLAG_REMEDIES: Remedies = {
  noRelease: "name one with --version",
  noCrd: "add its CRD to the inputs or with --with, or --waive it",
  otherVersion: "--with names another",
  deployedVersion: "--with names the version that is deployed",
};
