import type { Entity } from '../../../ecs/entity';
import type { World } from '../../core/world';
import type { Gap } from './convex';
import { type Engine, engineOf } from './engine';
import { ShapePair } from './shape-pair';

const createPair = (world: World): ShapePair => new ShapePair(engineOf(world));

/** Two shapes where the handles have them. The pair holds until the next call. */
export function pairAtRest({ world }: Engine, own: Entity, other: Entity): ShapePair {
  const pair = world.local(createPair);
  pair.own.follow(own, false);
  pair.other.follow(other, false);
  return pair;
}

/** Where two shapes are nearest, in metres, with the normal towards `own`. */
export function measureContact(engine: Engine, own: Entity, other: Entity): Gap {
  const pair = pairAtRest(engine, own, other);
  // A body that has just bounced is listed for a step longer, however far it has gone.
  if (!pair.prepare()) pair.includeAllPieces();
  pair.distanceAt(1);
  return pair.gap;
}
