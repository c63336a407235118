import type { World } from '../world';
import { Collider } from './collider';

/** From about this many, their contacts with each other cost more than the rest of a tick. */
const CROWD = 1000;

export function* adviseOnCollisions(world: World): Iterable<string> {
  const { sensor, layer, hits } = world.columns(Collider);
  if (world.query(Collider).filter((e) => sensor[e] && hits[e] & (1 << layer[e])).length > CROWD)
    yield (
      `Over ${CROWD} sensors look for contacts with each other, which is slow. Unless you need those, ` +
      "give them a layer that they do not hit, as in Collider({ layer: 'bullet', hits: 'enemy' })."
    );
}
