import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { cos } from '../../../math/trigonometry';
import type { World } from '../../core/world';
import { NavMesh } from './components';

/** The cells along a side of a tile. */
export const TILE_CELLS = 48;
const MAX_RADIUS_CELLS = 32;

/** A `NavMesh`'s fields, in the terms of the grid on which the level is sampled. */
export interface Settings {
  readonly radius: number;
  readonly height: number;
  readonly stepHeight: number;
  readonly cellSize: number;
  readonly cellHeight: number;
  readonly tileSize: number;
  readonly radiusCells: number;
  readonly heightCells: number;
  readonly stepCells: number;
  /** How far past its edges a tile is sampled, so that it agrees with its neighbours. */
  readonly borderCells: number;
  /** The least y of the normal of a walkable triangle. */
  readonly flatness: number;
}

/** Keeps the rounding of an `f32` from costing a whole cell. */
const SLACK = 1e-4;

export function settingsOf(world: World, entity: Entity): Settings {
  const { radius, height, stepHeight, maxSlope, cellSize: given } = world.get(entity, NavMesh);
  const cellSize = given || radius / 2;
  const cellHeight = cellSize / 3;
  const radiusCells = Math.ceil(radius / cellSize - SLACK);
  if (!(radiusCells <= MAX_RADIUS_CELLS)) {
    throw usageError(
      `The NavMesh of entity ${entity} has a radius of ${radiusCells} cells, and the limit is ${MAX_RADIUS_CELLS}. Raise its cellSize.`,
    );
  }
  return {
    radius,
    height,
    stepHeight,
    cellSize,
    cellHeight,
    tileSize: cellSize * TILE_CELLS,
    radiusCells,
    heightCells: Math.max(Math.ceil(height / cellHeight - SLACK), 3),
    stepCells: Math.floor(stepHeight / cellHeight + SLACK),
    borderCells: radiusCells + 3,
    flatness: cos(maxSlope) - 1e-6,
  };
}
