import type { RigidBody, Vector } from '@dimforge/rapier3d-deterministic-compat';
import { quat, vec3 } from 'gl-matrix';
import { borrowColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { and, or } from '../../../ecs/query-terms';
import { type Quat, type Vec3, fromAxisAngle } from '../../../math/rotation';
import { Transform } from '../../core/transform/transform';
import { Velocity } from '../../core/transform/velocity';
import { LARGEST } from '../../physics/fields';
import { type BodyEntry, compare } from '../../physics/handle-maps';
import { refuseRivals, tuneBody } from '../../physics/tuning';
import { setWorldPosition, setWorldRotation } from '../space/aiming';
import { Orientation } from '../space/orientation';
import { type Placement, createPlacement, worldPlacement } from '../space/placement';
import { Character3D, RigidBody3D } from './components';
import type { Engine } from './engine';
import { notePose, readNoted } from './poses';
import { Scratch, toRotation, toVector } from './vectors';

export const { dynamic: DYNAMIC, kinematic: KINEMATIC, fixed: FIXED } = RigidBody3D.fields.type.codes;
const ANY_BODY = and(Transform, or(RigidBody3D, Character3D));
/** Seconds between wakings of a body that may not sleep. Rapier waits several times as long before it lets one. */
const ROUSING = 0.1;
const scratch = new Scratch();
const placement = createPlacement();
const [from, axis] = [0, 0].map((): Vec3 => [0, 0, 0]);
const turn: Quat = [0, 0, 0, 1];

/** A body's placement in the world. A character's never turns, whatever its entity does. */
export function poseOfBody({ poses }: Engine, e: Entity, walks: boolean): Placement {
  const found = poses.inWorld(e);
  if (walks) quat.identity(found.rotation);
  return found;
}

/** Tells Rapier what the game has done to bodies. */
export function syncBodies(engine: Engine, dt: number, jumps: ReadonlySet<Entity | null>): void {
  const { world, space, handles, rapier, nonFinite } = engine;
  const columns = world.columns(RigidBody3D);
  const { type, vx, vy, vz, spinX, spinY, spinZ, gravityScale, damping, spinDamping, lockRotation } = columns;
  const tuning = [type, gravityScale, damping, spinDamping, lockRotation, columns.continuous];
  const [characters, drifters] = [world.table(Character3D), world.table(Velocity)];
  const { marks } = engine.cache;
  const rouses = Math.floor(world.time / ROUSING) !== Math.floor((world.time - dt) / ROUSING);
  const entities = world.query(ANY_BODY);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    if (rouses && !columns.canSleep[e] && type[e] === DYNAMIC && !characters.has(e))
      engine.bodyOf(e)?.wakeUp();
    if (marks[e] || nonFinite.has(e)) continue;
    const walks = characters.has(e);
    if (walks || drifters.has(e)) refuseRivals(engine, e, type[e] === DYNAMIC, 'vx, vy and vz');
    let entry = handles.bodies.get(e);
    const jumped = !entry || (jumps.size > 0 && jumps.has(e));
    if (!entry) {
      const { handle } = space.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased());
      handles.bodies.set(e, (entry = { handle, birth: engine.birthOf(e), told: [], pose: [], velocity: [] }));
    }
    compare.with(entry.told);
    const retuned = (walks ? compare : compare.noteRow(tuning, e)).changed();
    if (retuned) {
      const body = space.getRigidBody(entry.handle);
      tuneBody(engine, body, walks ? undefined : world.get(e, RigidBody3D));
      body.enableCcd(!walks && !!columns.continuous[e]);
      engine.edited.add(e);
    }

    const glides = !walks && type[e] === KINEMATIC && dt > 0;
    if ((jumped || !glides) && notePose(entry.pose, poseOfBody(engine, e, walks))) {
      putBody(space.getRigidBody(entry.handle), entry);
      engine.edited.add(e);
    }
    if (glides) glide(engine, e, entry, dt);

    if (walks || type[e] !== DYNAMIC) continue;
    const body = space.getRigidBody(entry.handle);
    const isAsTold =
      isAt(body.linvel(scratch), vx[e], vy[e], vz[e]) &&
      isAt(body.angvel(scratch), spinX[e], spinY[e], spinZ[e]);
    if (!isAsTold) {
      body.setLinvel({ x: vx[e], y: vy[e], z: vz[e] }, true);
      body.setAngvel(toVector(lockRotation[e] ? [0, 0, 0] : [spinX[e], spinY[e], spinZ[e]]), true);
    }
  }
}

const isAt = (vector: Vector, x: number, y: number, z: number): boolean =>
  vector.x === x && vector.y === y && vector.z === z;

function putBody(body: RigidBody, { pose }: BodyEntry): void {
  const { position, rotation } = readNoted(pose, placement);
  body.setTranslation(toVector(position), true);
  body.setRotation(toRotation(rotation), true);
}

/** Moves a kinematic body by its velocity, and has Rapier take it to wherever it then is. */
function glide(engine: Engine, e: Entity, { pose, handle }: BodyEntry, dt: number): void {
  const { world, poses } = engine;
  const { vx, vy, vz, spinX, spinY, spinZ } = world.columns(RigidBody3D);
  const { position, rotation } = worldPlacement(world, e, placement);
  if (vx[e] || vy[e] || vz[e]) {
    vec3.scaleAndAdd(position, position, vec3.set(axis, vx[e], vy[e], vz[e]), dt);
    setWorldPosition(world, e, position);
  }
  const rate = vec3.length(vec3.set(axis, spinX[e], spinY[e], spinZ[e]));
  if (rate) {
    fromAxisAngle(turn, vec3.normalize(axis, axis) as Vec3, rate * dt);
    setWorldRotation(world, e, quat.multiply(turn, turn, rotation) as Quat);
  }
  vec3.set(from, pose[0], pose[1], pose[2]);
  if (!notePose(pose, poses.inWorld(e))) return;
  engine.noteTravel(e, from, pose);
  const body = engine.space.getRigidBody(handle);
  body.setNextKinematicTranslation(toVector(pose));
  body.setNextKinematicRotation(toRotation(readNoted(pose, placement).rotation));
}

/** Writes the step's results to the dynamic bodies' components. */
export function readBodies(engine: Engine): void {
  const { world, poses, cache } = engine;
  const entities = world.query(RigidBody3D, Transform);
  if (!entities.length) return;
  const { type, vx, vy, vz, spinX, spinY, spinZ } = world.columns(RigidBody3D);
  const { x, y, z } = borrowColumns(world, Transform);
  const turned = borrowColumns(world, Orientation);
  const { position, rotation } = placement;
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    if (type[e] !== DYNAMIC || !cache.locate(e, engine)) continue;
    const body = cache.bodies[e];
    const pose = cache.poses[e];
    const isPlain = poses.isPlain(e);
    const isStill = !(vx[e] || vy[e] || vz[e] || spinX[e] || spinY[e] || spinZ[e]);
    if (isStill && !world.parent(e) && body.isSleeping()) continue;

    body.linvel(scratch);
    vx[e] = scratch.x;
    vy[e] = scratch.y;
    vz[e] = scratch.z;
    body.angvel(scratch);
    spinX[e] = scratch.x;
    spinY[e] = scratch.y;
    spinZ[e] = scratch.z;
    body.translation(scratch);
    position[0] = scratch.x;
    position[1] = scratch.y;
    position[2] = scratch.z;
    body.rotation(scratch);
    engine.noteTravel(e, pose, position);
    const size =
      Math.abs(vx[e]) +
      Math.abs(vy[e]) +
      Math.abs(vz[e]) +
      Math.abs(spinX[e]) +
      Math.abs(spinY[e]) +
      Math.abs(spinZ[e]);
    if (
      !(
        size + Math.abs(position[0]) + Math.abs(position[1]) + Math.abs(position[2]) + scratch.w <
        LARGEST / 2
      )
    )
      cache.unmark(e);
    if (isPlain) {
      pose[0] = x[e] = position[0];
      pose[1] = y[e] = position[1];
      pose[2] = z[e] = position[2];
      pose[3] = turned.x[e] = scratch.x;
      pose[4] = turned.y[e] = scratch.y;
      pose[5] = turned.z[e] = scratch.z;
      pose[6] = turned.w[e] = scratch.w;
    } else {
      setWorldPosition(world, e, position);
      setWorldRotation(world, e, quat.set(rotation, scratch.x, scratch.y, scratch.z, scratch.w) as Quat);
      notePose(pose, poses.inWorld(e));
    }
  }
}
