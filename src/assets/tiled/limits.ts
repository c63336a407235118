import type { Fields } from '../files/fields';

export const MAX_DEPTH = 64;

const LIMITS = {
  'cells in its tile layers': 32_000_000,
  /** What is kept, where chunks are mostly empty. */
  'squares of 32×32 cells with tiles': 40_000,
  chunks: 130_000,
  layers: 1000,
  tilesets: 1000,
  'tiles in its tilesets': 262_144,
  objects: 100_000,
  'properties, points and animation frames': 2_000_000,
};

export type Limited = keyof typeof LIMITS;

/** Counts what a map is made of, before the memory is spent. */
export class Budget {
  private readonly spent = new Map<string, number>();

  spend(what: Limited, count: number, place: Fields): void {
    const total = (this.spent.get(what) ?? 0) + count;
    this.spent.set(what, total);
    if (total > LIMITS[what]) place.fail(`the map passes the limit of ${LIMITS[what]} ${what}`, 'Split it.');
  }
}

export function checkDepth(depth: number, place: Fields): void {
  if (depth > MAX_DEPTH) place.fail(`the nesting passes the limit of ${MAX_DEPTH} levels`, 'Flatten it.');
}
