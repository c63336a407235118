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

/** For all the levels of a project, or the maps of a world, together. */
const WORLD_LIMITS = {
  ...LIMITS,
  'cells in its tile layers': 128_000_000,
  chunks: 520_000,
  layers: 32_000,
  tilesets: 32_000,
  'tiles in its tilesets': 1_000_000,
  objects: 400_000,
  levels: 4000,
  neighbours: 200_000,
  'placed tiles': 2_000_000,
  'auto-layer rules': 20_000,
  /** A layer's rules count again in each level. */
  'values and tiles in the rules of its layers': 20_000_000,
  'bytes in the files of its levels': 512_000_000,
};

export type Limited = keyof typeof WORLD_LIMITS;

/** Counts what a map is made of, before the memory is spent. A level's also counts towards that of its `whole`. */
export class Budget {
  private readonly spent = new Map<string, number>();

  constructor(
    private readonly whole?: Budget,
    private readonly owner: 'map' | 'level' | 'world' | 'project' = 'map',
  ) {}

  spend(what: Limited, count: number, place: Fields): void {
    const { owner } = this;
    const total = (this.spent.get(what) ?? 0) + count;
    this.spent.set(what, total);
    const limits: Partial<typeof WORLD_LIMITS> = owner === 'map' || owner === 'level' ? LIMITS : WORLD_LIMITS;
    if (total > (limits[what] ?? Infinity))
      place.fail(`the ${owner} passes the limit of ${limits[what]} ${what}`, 'Split it.');
    this.whole?.spend(what, count, place);
  }
}

export function checkDepth(depth: number, place: Fields): void {
  if (depth > MAX_DEPTH) place.fail(`the nesting passes the limit of ${MAX_DEPTH} levels`, 'Flatten it.');
}
