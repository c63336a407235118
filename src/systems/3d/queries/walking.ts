import { vec3 } from 'gl-matrix';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';
import { hypot } from '../../../math/scalar';
import { cos } from '../../../math/trigonometry';
import { meshes } from '../meshes/plugin';
import type { Plugin } from '../../core/plugin';
import { setWorldPosition, worldPosition } from '../space/aiming';
import { Velocity } from '../../core/transform/velocity';
import type { World } from '../../core/world';
import { Gait } from './gait';
import { type MeshIndex, currentMeshes } from './mesh-index';
import { slideLevel } from './sliding';
import { Passable, Walker } from './walker';

/** Moves every `Walker`, in the `physics` stage. */
export function walking(): Plugin {
  return {
    name: 'walking',
    side: 'both',
    plugins: [meshes()],
    systems: [{ name: 'moveWalkers', run: moveWalkers, stage: 'physics' }],
    advise: process.env.NODE_ENV !== 'production' ? adviseOnWalkers : undefined,
  };
}

function* adviseOnWalkers(world: World): Iterable<string> {
  const { x, y, z } = world.columns(Velocity);
  if (world.query(Walker, Velocity).some((e) => x[e] || y[e] || z[e]))
    yield "A Walker has a Velocity, which takes it through walls. Set the Walker's vx, vy and vz instead.";
}

const SOLID = { ignore: [Walker, Passable] };
/** Radians. Nearer to upright, a step sideways would be a leap upwards. */
const STEEPEST = 1.4;
const createGait = (): Gait => new Gait();
const [start, reach, backwards] = [0, 0, 0].map((): Vec3 => [0, 0, 0]);

function moveWalkers(world: World): void {
  const walkers = world.query(Walker);
  if (!walkers.length) return;
  const { jump, climbed } = world.columns(Walker);
  const scenery = currentMeshes(world);
  for (let i = 0; i < walkers.length; i++) {
    climbed[walkers[i]] = 0;
    if (world.dt) moveWalker(world, walkers[i], scenery);
    jump[walkers[i]] = 0;
  }
}

function moveWalker(world: World, e: Entity, scenery: MeshIndex): void {
  const { dt } = world;
  const walker = world.columns(Walker);
  const gait = world.local(createGait);
  const { capsule } = gait;
  const { feet } = capsule;
  vec3.copy(start, worldPosition(world, e, feet));
  if (isNonFinite(world, e)) return;
  checkWalker(world, e);
  capsule.resize(walker.radius[e], walker.height[e]);
  gait.stepHeight = walker.stepHeight[e];
  gait.flatness = cos(Math.min(walker.maxSlope[e], STEEPEST)) - 1e-6;

  const gravity = walker.gravity[e];
  const jumps = walker.jump[e] && walker.grounded[e];
  const before = jumps ? Math.sqrt(2 * gravity * walker.jumpHeight[e]) : walker.vy[e];
  let after = Math.max(before - gravity * dt, -walker.maxFallSpeed[e]);
  // The mean of the two speeds gives the same arc at any tick rate.
  const rise = ((before + after) / 2) * dt;
  const x = walker.vx[e] * dt;
  const z = walker.vz[e] * dt;

  const stride = hypot(x, z) + capsule.radius;
  const sideways = stride + Math.abs(rise);
  const upwards = gait.stepHeight + gait.riseOver(stride) + Math.abs(rise) + capsule.radius;
  vec3.negate(backwards, vec3.set(reach, sideways, upwards, sideways));
  capsule.gather(world, scenery, SOLID, reach, backwards);
  if (capsule.escape()) capsule.gather(world, scenery, SOLID, reach, backwards);

  const startY = feet[1];
  let grounded = false;
  gait.groundY = feet[1] + walker.footing[e];
  if (walker.grounded[e] && before <= 0) grounded = gait.walk(x, z);
  else slideLevel(capsule, x, z, gait.flatness);
  if (grounded) walker.climbed[e] = feet[1] - startY;
  else if (rise < 0) grounded = gait.fall(-rise);
  else if (!gait.rise(rise)) after = 0;

  // Rounding to the transform's precision must not make one that stands still creep.
  if (
    grounded &&
    walker.grounded[e] &&
    vec3.distance(feet, start) < Math.min(capsule.skin / 4, restLimit(x, z))
  ) {
    walker.climbed[e] = 0;
  } else setWorldPosition(world, e, feet);
  walker.vy[e] = grounded ? 0 : after;
  walker.grounded[e] = Number(grounded);
  walker.ground[e] = grounded ? gait.ground : NO_ENTITY;
  walker.footing[e] = grounded ? gait.groundY - feet[1] : 0;
}

/** However slowly one walks, that is not standing still. */
function restLimit(x: number, z: number): number {
  return hypot(x, z) / 100 || Infinity;
}

/** With a NaN or an infinity it stays where it is, and the game goes on. */
function isNonFinite(world: World, e: Entity): boolean {
  const walker = world.columns(Walker);
  const size = walker.radius[e] + walker.height[e] + walker.stepHeight[e] + walker.maxSlope[e];
  const motion = walker.vx[e] + walker.vy[e] + walker.vz[e] + walker.gravity[e] + walker.jumpHeight[e];
  return !(
    Number.isFinite(size + motion + start[0] + start[1] + start[2]) && walker.maxFallSpeed[e] > -Infinity
  );
}

function checkWalker(world: World, e: Entity): void {
  const { radius, height, stepHeight, maxSlope, gravity, maxFallSpeed, jumpHeight } = world.columns(Walker);
  const least = Math.min(stepHeight[e], maxSlope[e], gravity[e], maxFallSpeed[e], jumpHeight[e]);
  if (least >= 0 && radius[e] > 0 && height[e] >= 2 * radius[e] && maxSlope[e] < 1.571) return;
  const values = Object.entries(world.get(e, Walker)).slice(0, 11);
  throw usageError(
    `The Walker of entity ${e} has ${values.map((pair) => pair.join(' ')).join(', ')}. ` +
      'Give a radius above 0, a height of at least twice that, a maxSlope in radians up to π/2, ' +
      'and nothing negative but velocities.',
  );
}
