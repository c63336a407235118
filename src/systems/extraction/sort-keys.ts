import type { LayerInfo } from '../transform/appearance';

export type Direction = readonly [x: number, y: number, z: number];

/** The direction in which a layer's things are drawn later. An entity's key is how far along it it lies. */
export function sortDirection({ sort, space }: LayerInfo, towardsCamera: Direction): Direction {
  if (sort === 'y') return [0, -1, 0];
  return sort === 'depth' && space === 'world' ? towardsCamera : [0, 0, 1];
}
