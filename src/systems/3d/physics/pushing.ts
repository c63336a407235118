import type { RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import { clamp, hypot } from '../../../math/scalar';
import type { Capsule } from '../queries/capsule';
import type { Nearest } from '../queries/triangle';
import { Character3D } from './components';
import type { Engine } from './engine';
import { Pending } from './kit';
import { fromVector, signed, toVector } from './vectors';

export const EARTH_GRAVITY = 9.81;

/** Has a character push a dynamic body that it walks into, up to its own pace and as hard as its strength allows. */
export function push(
  engine: Engine,
  e: Entity,
  capsule: Capsule,
  target: Entity,
  { point, normal }: Nearest,
): void {
  const { world } = engine;
  const { vx, vz, strength } = world.columns(Character3D);
  const level = hypot(normal[0], normal[2]);
  const way: Vec3 = [-normal[0] / level, 0, -normal[2] / level];
  const pace = vx[e] * way[0] + vz[e] * way[2];
  if (!(pace > 0)) return;
  const body = engine.bodyOf(target)!;
  const middle = fromVector(body.worldCom());
  // As level with the centre of mass as it can reach, so that a crate slides and does not topple.
  const feet = capsule.feet[1];
  const at: Vec3 = [point[0], clamp(middle[1], feet, feet + engine.figures.get(e)!.half[1] * 2), point[2]];
  const lacking = pace - vec3.dot(fromVector(body.velocityAtPoint(toVector(at))), way);
  const most = strength[e] * engine.bodyOf(e)!.mass() * EARTH_GRAVITY * world.dt;
  const impulse = Math.min(lacking / yieldOf(body, vec3.subtract(middle, at, middle) as Vec3, way), most);
  if (impulse > 0) world.resource(Pending).impulses.push([world.ref(target), signed(way, impulse), null, at]);
}

/** The speed that a unit of impulse gives a point of a body, at `arm` from its centre of mass. */
function yieldOf(body: RigidBody, arm: Vec3, way: Readonly<Vec3>): number {
  const [x, y, z] = vec3.cross(arm, arm, way);
  const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia();
  return (
    body.invMass() + m11 * x * x + m22 * y * y + m33 * z * z + 2 * (m12 * x * y + m13 * x * z + m23 * y * z)
  );
}
