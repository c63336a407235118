import type { Changes } from './chunks';
import type { TileData } from './map-data';

/** One tile of a layer whose tiles may be stacked, faded or off the grid. */
export interface Stamp {
  /** The top left of the cell-sized square that it is drawn in, in pixels with y up. */
  readonly x: number;
  readonly y: number;
  /** With its flips, and signed. */
  readonly gid: number;
  /** From 0 to 255. */
  readonly alpha: number;
  /** A higher one is drawn later. */
  readonly order: number;
  /** The cell that it belongs to, which for a rule's tile is where the rule matched. */
  readonly column: number;
  readonly row: number;
  /** The uid of the rule that made it, or -1. */
  readonly rule: number;
}

/** The picture of a layer that is more than one tile in each cell. */
export interface LayerArt {
  readonly tiles: ReadonlyMap<number, TileData>;
  /** The farthest that a tile may lie outside its cell, in pixels. */
  readonly reach: number;
  /** The index of the layer whose cells its rules look at, or -1. */
  readonly source: number;
  /** Whether a changed cell shows the tile that it was set to. */
  readonly showsChanges: boolean;
  /** The tiles of a chunk in their order, given the changes to this layer and to its source. */
  stampsIn(key: number, own: Changes, source: Changes): readonly Stamp[];
}
