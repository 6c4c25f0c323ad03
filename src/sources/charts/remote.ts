/** A chart in a Helm repository or a registry. A digest counts before a version, and that before a tag. */
export interface RemoteChart {
  repository: string;
  /** None where `repository` is the whole address of a chart in a registry. */
  name?: string | undefined;
  /** One version, or a range. With none it is the newest. */
  version?: string | undefined;
  /** A regular expression for the tags among which a range chooses. */
  filter?: string | undefined;
  tag?: string | undefined;
  digest?: string | undefined;
}
