/** What the dev server says of a file that was saved. */
export interface Change {
  /** Its name, without folders. */
  readonly file: string;
  readonly timestamp: number;
  /** The workers' scripts that import it, however indirectly. */
  readonly entries: readonly string[];
  /** Whether the page's own code imports it too. */
  readonly reachesPage: boolean;
  /** Why it does not compile. */
  error?: string;
}

/** Whether a URL leads to a file of this name. */
export const isNamed = ({ pathname }: URL, file: string): boolean =>
  [file, encodeURI(file)].includes(pathname.split('/').at(-1)!);
