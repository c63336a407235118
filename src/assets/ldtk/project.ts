import type { Fields } from '../files/fields';
import type { Texture } from '../source';
import type { Budget } from '../tiled/limits';
import type { Rule } from './read-rules';
import type { LayerTiles, Tilesets } from './tilesets';

/** What the levels of a project are read against. Definitions go by their uids. */
export interface Project {
  readonly layers: ReadonlyMap<number, Fields>;
  readonly entities: ReadonlyMap<number, Fields>;
  readonly intGrids: ReadonlyMap<number, LayerTiles>;
  readonly rules: ReadonlyMap<number, readonly Rule[]>;
  readonly tilesets: Tilesets;
  readonly defaultGrid: number;
  readonly intGridColors: boolean;
  readonly budget: Budget;
  /** The image whose path is under this key. */
  image(owner: Fields, key: string): Promise<Texture>;
}
