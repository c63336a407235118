import type { Entity } from '../../../ecs/entity';
import { checkOptions, describe, usageError } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import { LARGEST } from '../../physics/fields';
import { RigidBody3D } from './components';
import type { Engine } from './engine';
import { Pending } from './kit';
import { signed, toVector } from './vectors';

/** A force or an impulse, along the world's axes. */
export interface Push3D {
  readonly x?: number;
  readonly y?: number;
  readonly z?: number;
  /** About the centre of mass, anticlockwise about each axis. */
  readonly torque?: Readonly<Vec3>;
  /** A point in the world; the centre of mass by default. */
  readonly at?: Readonly<Vec3>;
}

export function expectTriple(what: string, value: Readonly<Vec3>): void {
  if (value?.length !== 3)
    throw usageError(`${what} is ${describe(value)}. Give three numbers, as [x, y, z].`);
}

function queue(world: World, entity: Entity, push: Push3D, share: number): void {
  checkOptions('push', push, ['x', 'y', 'z', 'torque', 'at']);
  world.expectHas(entity, RigidBody3D);
  const { x = 0, y = 0, z = 0, torque, at } = push;
  if (torque !== undefined) expectTriple("A push's `torque`", torque);
  if (at !== undefined) expectTriple("A push's `at`", at);
  if (![x, y, z, ...(torque ?? []), ...(at ?? [])].every((part) => Math.abs(part) <= LARGEST))
    return world.set(entity, RigidBody3D, { vx: NaN });
  if (!share) return;
  const twist = torque ? signed(torque, share) : null;
  world
    .resource(Pending)
    .impulses.push([world.ref(entity), signed([x, y, z], share), twist, at ? [...at] : null]);
}

/** A blow, in kilogram metres a second: a body of 2 kg gains half of it as speed. */
export function applyImpulse3D(world: World, entity: Entity, impulse: Push3D): void {
  queue(world, entity, impulse, 1);
}

/** A push that lasts this tick, in newtons. */
export function applyForce3D(world: World, entity: Entity, force: Push3D): void {
  queue(world, entity, force, world.dt);
}

export function deliverImpulses(engine: Engine): void {
  const { world } = engine;
  for (const [ref, impulse, torque, at] of world.resource(Pending).impulses.splice(0)) {
    const entity = world.deref(ref);
    const body = entity && engine.bodyOf(entity);
    if (!body) continue;
    if (at) body.applyImpulseAtPoint(toVector(impulse), toVector(at), true);
    else body.applyImpulse(toVector(impulse), true);
    if (torque) body.applyTorqueImpulse(toVector(torque), true);
  }
}
