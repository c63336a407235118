import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { Transform, createPose } from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { BodyShape, Character, Joint, LARGEST, RigidBody } from './components';
import type { Engine } from './engine';
import { bodyAbove } from './shapes';

const pose = createPose();

/**
 * Lists the entities that Rapier must not hear of. It does not check its input, and one NaN would spread to
 * every body that it contacts. They come back when their values are sound.
 */
export function findNonFinite({ world, nonFinite }: Engine): void {
  if (nonFinite.size) nonFinite.clear();
  for (const component of [RigidBody, Character, BodyShape]) {
    checkFields(world, component, nonFinite);
    const entities = world.query(component, Transform);
    for (let i = 0; i < entities.length; i++) {
      const { x, y, angle, scaleX, scaleY } = worldPose(world, entities[i], pose);
      if (!(Math.abs(x) + Math.abs(y) + Math.abs(angle) + Math.abs(scaleX * scaleY) <= LARGEST))
        nonFinite.add(entities[i]);
    }
  }
  checkFields(world, Joint, nonFinite);
  if (!nonFinite.size) return;
  for (const e of world.query(BodyShape)) if (nonFinite.has(bodyAbove(world, e))) nonFinite.add(e);
}

function checkFields(world: World, component: AnyComponent, nonFinite: Set<Entity>): void {
  const { fields, columns } = world.table(component);
  const entities = world.query(component);
  for (let index = 0; index < fields.length; index++) {
    const column = columns[index];
    if (!(column instanceof Float32Array)) continue;
    const { initial, infinite } = fields[index];
    const limit = infinite || !Number.isFinite(initial) ? Infinity : Math.fround(LARGEST);
    for (let i = 0; i < entities.length; i++)
      if (!(Math.abs(column[entities[i]]) <= limit)) nonFinite.add(entities[i]);
  }
}
