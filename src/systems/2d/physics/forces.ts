import type { Entity, EntityRef } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import { checkOptions } from '../../../errors';
import type { Point } from '../../../math/point';
import type { World } from '../../core/world';
import { isBody } from './bodies';
import { BodyShape, RigidBody } from './components';
import type { Engine } from './engine';

/** A force or an impulse. */
export interface Push {
  readonly x?: number;
  readonly y?: number;
  /** About the centre of mass, anticlockwise. */
  readonly torque?: number;
  /** A point in the world; the centre of mass by default. */
  readonly at?: Readonly<Point>;
}

/** These wait for the step, as a body that was only just spawned is not in Rapier yet. */
const Pending = resource('tandem:PhysicsPending', {
  impulses: data<[body: EntityRef, x: number, y: number, torque: number, at: Push['at'] | null][]>([]),
  jumps: data<EntityRef[]>([]),
});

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

/** Keeps the bodies and scenery on and under a teleported entity from sweeping there, and from flinging what stands on them. */
export function noteJump(world: World, entity: Entity): void {
  if (isBody(world, entity) || world.has(entity, BodyShape))
    world.resource(Pending).jumps.push(world.ref(entity));
  for (const child of world.children(entity)) noteJump(world, child);
}

export function takeJumps(world: World): Set<Entity | null> {
  return new Set(
    world
      .resource(Pending)
      .jumps.splice(0)
      .map((ref) => world.deref(ref)),
  );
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
