import { vec3 } from 'gl-matrix';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';
import { meshes } from '../meshes/plugin';
import type { Plugin } from '../../core/plugin';
import { setWorldPosition, worldPosition } from '../space/aiming';
import { Velocity } from '../../core/transform/velocity';
import type { World } from '../../core/world';
import { type MeshIndex, currentMeshes } from './mesh-index';
import { createFootholds } from './riding';
import { Strider } from './strider';
import { Passable, Walker } from './walker';

/** Moves every `Walker`, in the `physics` stage. */
export function walking(): Plugin {
  return {
    name: 'walking',
    side: 'both',
    plugins: [meshes()],
    stages: [{ name: 'riding', after: 'late' }],
    systems: [
      { name: 'noteFootholds', run: (world) => world.local(createFootholds).note(), stage: 'input' },
      { name: 'moveWalkers', run: moveWalkers, stage: 'physics' },
      { name: 'carryWalkers', run: carryWalkers, stage: 'riding' },
    ],
    setup: (world) => world.onTeleport((entity) => world.local(createFootholds).drop(entity)),
    advise: process.env.NODE_ENV !== 'production' ? adviseOnWalkers : undefined,
  };
}

function* adviseOnWalkers(world: World): Iterable<string> {
  const { x, y, z } = world.columns(Velocity);
  if (world.query(Walker, Velocity).some((e) => x[e] || y[e] || z[e]))
    yield "A Walker has a Velocity, which takes it through walls. Set the Walker's vx, vy and vz instead.";
}

const SOLID = { ignore: [Walker, Passable] };
const [start, carry] = [0, 0].map((): Vec3 => [0, 0, 0]);

/** Walkers do not move the meshes that they walk on, so one look at those serves them all. */
class Walkers {
  scenery!: MeshIndex;
  readonly strider: Strider;

  constructor(world: World) {
    this.strider = new Strider((from, to, except) =>
      this.strider.capsule.gather(world, this.scenery, SOLID, from, to, except),
    );
  }
}

const createWalkers = (world: World): Walkers => new Walkers(world);

function moveWalkers(world: World): void {
  const walkers = world.query(Walker);
  if (!walkers.length) return;
  const { jump, climbed } = world.columns(Walker);
  world.local(createWalkers).scenery = currentMeshes(world);
  for (let i = 0; i < walkers.length; i++) {
    climbed[walkers[i]] = 0;
    if (world.dt) moveWalker(world, walkers[i]);
    jump[walkers[i]] = 0;
  }
  world.local(createFootholds).note();
}

/** Follows the platforms that have moved since the walkers did. */
function carryWalkers(world: World): void {
  for (const e of world.query(Walker)) {
    if (!world.dt || !world.local(createFootholds).carries(e, carry)) continue;
    world.local(createWalkers).scenery = currentMeshes(world);
    const strider = takeUp(world, e);
    if (strider) setWorldPosition(world, e, strider.capsule.feet);
  }
}

/** Puts the capsule where a walker is, and moves it with its ground. */
function takeUp(world: World, e: Entity): Strider | undefined {
  const { radius, height, stepHeight, maxSlope, ground } = world.columns(Walker);
  const { strider } = world.local(createWalkers);
  vec3.copy(start, worldPosition(world, e, strider.capsule.feet));
  if (isNonFinite(world, e)) return undefined;
  checkWalker(world, e);
  strider.prepare(radius[e], height[e], stepHeight[e], maxSlope[e]);
  if (world.local(createFootholds).carries(e, carry)) strider.ride(carry, ground[e]);
  return strider;
}

function moveWalker(world: World, e: Entity): void {
  const { dt } = world;
  const walker = world.columns(Walker);
  const strider = takeUp(world, e);
  if (!strider) return;
  const { gait } = strider;
  const { feet } = strider.capsule;
  const isCarried = !vec3.exactEquals(feet, start);

  const gravity = walker.gravity[e];
  const jumps = walker.jump[e] && walker.grounded[e];
  const before = jumps ? Math.sqrt(2 * gravity * walker.jumpHeight[e]) : walker.vy[e];
  const after = Math.max(before - gravity * dt, -walker.maxFallSpeed[e]);
  // The mean of the two speeds gives the same arc at any tick rate.
  const rise = ((before + after) / 2) * dt;
  const x = walker.vx[e] * dt;
  const z = walker.vz[e] * dt;
  const grounded = strider.stride(x, z, rise, !!walker.grounded[e] && before <= 0, walker.footing[e]);

  if (isCarried || !(grounded && walker.grounded[e] && strider.isResting(start, x, z))) {
    walker.climbed[e] = strider.climbed;
    setWorldPosition(world, e, feet);
  }
  walker.vy[e] = grounded || strider.bumped ? 0 : after;
  walker.grounded[e] = Number(grounded);
  walker.ground[e] = grounded ? gait.ground : NO_ENTITY;
  walker.footing[e] = grounded ? gait.groundY - feet[1] : 0;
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
