import type { Entity } from '../../../ecs/entity';
import { cos, sin } from '../../../math/trigonometry';
import { nearest } from '../../core/transform/ancestors';
import {
  type Pose,
  Transform,
  applyParent,
  copyPose,
  createPose,
  readPose,
} from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';

const above = createPose();

const posedParent = (world: World, entity: Entity): Entity | null =>
  nearest(world, world.parent(entity), Transform);

/** An entity's pose from its body's position and along its axes, but at the world's scale. */
export function poseOnBody(world: World, entity: Entity, body: Entity, out: Pose): Pose {
  if (entity === body) {
    worldPose(world, body, out);
    out.x = out.y = out.angle = 0;
    return out;
  }
  copyPose(poseOnBody(world, posedParent(world, entity)!, body, out), above);
  applyParent(above, readPose(world.columns(Transform), entity, out));
  return out;
}

/** Sets the `Transform` that puts an entity at this place in the world. */
export function placeInWorld(world: World, entity: Entity, x: number, y: number, angle?: number): void {
  const transform = world.columns(Transform);
  const parent = posedParent(world, entity);
  if (parent) {
    worldPose(world, parent, above);
    const [dx, dy, cosine, sine] = [x - above.x, y - above.y, cos(above.angle), sin(above.angle)];
    x = (dx * cosine + dy * sine) / above.scaleX;
    y = (dy * cosine - dx * sine) / above.scaleY;
    if (angle !== undefined) angle = (angle - above.angle) * Math.sign(above.scaleX * above.scaleY);
  }
  transform.x[entity] = x;
  transform.y[entity] = y;
  if (angle !== undefined) transform.angle[entity] = angle;
  world.noteEdit(entity, Transform);
}
