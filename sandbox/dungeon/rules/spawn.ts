import { type Entity, Transform, type World, childOf, worldPose } from 'tandem-engine';
import { Keep, type Kind, Thing } from './state';

/** Makes a thing where another is, or that far from it. It goes when the keep is reset. */
export function spawnAt(world: World, kind: Kind, place: Entity, offset = { x: 0, y: 0 }): Entity {
  const { x, y } = worldPose(world, place);
  return world.spawn(
    childOf(world.single(Keep)),
    Thing({ kind }),
    Transform({ x: x + offset.x, y: y + offset.y }),
  );
}
