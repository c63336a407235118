import type { Entity } from '../../../ecs/entity';
import { checkOptions } from '../../../errors';
import type { Point } from '../../../math/point';
import type { World } from '../../core/world';
import { RigidBody } from './components';
import type { Engine } from './engine';
import { Pending } from './kit';

/** A force or an impulse. */
export interface Push {
  readonly x?: number;
  readonly y?: number;
  /** About the centre of mass, anticlockwise. */
  readonly torque?: number;
  /** A point in the world; the centre of mass by default. */
  readonly at?: Readonly<Point>;
}

function queue(world: World, entity: Entity, push: Push, share: number): void {
  checkOptions('push', push, ['x', 'y', 'torque', 'at']);
  world.expectHas(entity, RigidBody);
  const { x = 0, y = 0, torque = 0, at } = push;
  if (!Number.isFinite(x + y + torque + (at ? at.x + at.y : 0)))
    return world.set(entity, RigidBody, { vx: NaN });
  if (!share) return;
  const point = at ? { x: at.x, y: at.y } : null;
  world.resource(Pending).impulses.push([world.ref(entity), x * share, y * share, torque * share, point]);
}

/** A blow, in kilogram units a second: a body of 2 kg gains half of it as speed. */
export function applyImpulse(world: World, entity: Entity, impulse: Push): void {
  queue(world, entity, impulse, 1);
}

/** A push that lasts this tick, in kilogram units a second squared. */
export function applyForce(world: World, entity: Entity, force: Push): void {
  queue(world, entity, force, world.dt);
}

export function deliverImpulses(engine: Engine): void {
  const { world, scale } = engine;
  for (const [ref, x, y, torque, at] of world.resource(Pending).impulses.splice(0)) {
    const entity = world.deref(ref);
    const body = entity && engine.bodyOf(entity);
    if (!body) continue;
    const impulse = { x: x / scale, y: y / scale };
    if (at) body.applyImpulseAtPoint(impulse, { x: at.x / scale, y: at.y / scale }, true);
    else body.applyImpulse(impulse, true);
    if (torque) body.applyTorqueImpulse(torque / (scale * scale), true);
  }
}
