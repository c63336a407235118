import type { App } from 'tandem-engine/page';

/** A file to show. */
export interface ViewedFile {
  readonly name: string;
  readonly url: string;
  /** Where to find the files that were dropped with it, by their paths from it. */
  readonly siblings: Record<string, string>;
}

/** One sort of file that the viewer shows. Each is the default export of a `kinds/<name>/kind.page.ts`. */
export interface Kind {
  /** In lower case, without the dot. Of files that are dropped together, the earliest here is shown. */
  readonly extensions: readonly string[];
  /** How to look around. */
  readonly help?: string;
  open(file: ViewedFile, extension: string): Promise<App>;
}

export const PAN_AND_ZOOM = 'Drag to pan. Scroll, pinch or press + and − to zoom. 0 shows it all.';
