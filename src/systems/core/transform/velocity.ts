import { borrowColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import { f32 } from '../../../ecs/fields';
import type { EcsWorld } from '../../../ecs/world';
import { Transform } from './transform';

/** Units a second along the parent's axes, and radians a second about z. */
export const Velocity = component(
  'tandem:Velocity',
  { x: f32(), y: f32(), z: f32(), spin: f32() },
  { with: [Transform], traits: ['animated'] },
);

export function applyVelocity(world: EcsWorld): void {
  const { x, y, z, angle } = borrowColumns(world, Transform);
  const { x: speedX, y: speedY, z: speedZ, spin } = world.columns(Velocity);
  const { dt } = world;
  const entities = world.query(Transform, Velocity);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    x[e] += speedX[e] * dt;
    y[e] += speedY[e] * dt;
    z[e] += speedZ[e] * dt;
    angle[e] += spin[e] * dt;
  }
}
