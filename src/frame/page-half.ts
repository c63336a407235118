/** Where the page finds its half of a plugin. */
export interface PageHalf {
  /** A package's entry, such as `tandem-engine/3d/page`, or the name of a `*.half.ts` file in the project. */
  readonly module: string;
  /** What that exports: a renderer, or a function that makes an `Extra`. Its `name` is the plugin's. */
  readonly export: string;
  /** Plain data for that function. By default it gets the name in the project's package.json. */
  readonly argument?: unknown;
}
