import type { App } from 'tandem-engine/page';

/** A file to show. */
export interface ViewedFile {
  readonly name: string;
  readonly url: string;
  /** Where to find the files that were dropped with it, by name. Empty for a file from `?url=`. */
  readonly siblings: Record<string, string>;
}

/** One sort of file that the viewer shows. Each is the default export of a `kinds/<name>/kind.page.ts`. */
export interface Kind {
  /** In lower case, without the dot. Of files that are dropped together, the earliest here is shown. */
  readonly extensions: readonly string[];
  open(file: ViewedFile, extension: string): Promise<App>;
}
