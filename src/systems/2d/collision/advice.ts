import type { World } from '../../core/world';
import { Collider } from './collider';
import { convexPartsOf } from './convex-parts';

/** From about this many, their contacts with each other cost more than the rest of a tick. */
const CROWD = 1000;

export function* adviseOnCollisions(world: World): Iterable<string> {
  const { sensor, layer, hits, shape, radius, width, height, points } = world.columns(Collider);
  const { auto, polygon } = Collider.fields.shape.codes;
  if (
    world.query(Collider).some((e) => shape[e] === auto && !(radius[e] || width[e] || height[e] || points[e]))
  )
    yield (
      'A Collider has no size, and takes none from what its entity draws. Give it a radius, or a width and a ' +
      "height; for a point, shape: 'circle'."
    );
  const isPolygon = (e: number): boolean => shape[e] === polygon || (shape[e] === auto && !!points[e]);
  if (world.query(Collider).some((e) => isPolygon(e) && !convexPartsOf(points[e] ?? []).parts.length))
    yield 'A polygon Collider has no area, so it touches nothing. Give it points that are not all in one line.';
  if (world.query(Collider).filter((e) => sensor[e] && hits[e] & (1 << layer[e])).length > CROWD)
    yield (
      `Over ${CROWD} sensors look for contacts with each other, which is slow. Unless you need those, ` +
      "give them a layer that they do not hit, as in Collider({ layer: 'bullet', hits: 'enemy' })."
    );
}
