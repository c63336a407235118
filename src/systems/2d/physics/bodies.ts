import type { RigidBody as RapierBody } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../../ecs/entity';
import { and, or } from '../../../ecs/query-terms';
import { Transform, createPose } from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { type BodyEntry, compare } from '../../physics/handle-maps';
import { refuseRivals, tuneBody } from '../../physics/tuning';
import { Character, RigidBody } from './components';
import type { Engine } from './engine';
import { placeInWorld } from './poses';

const { dynamic: DYNAMIC, kinematic: KINEMATIC } = RigidBody.fields.type.codes;
const ANY_BODY = and(Transform, or(RigidBody, Character));
const pose = createPose();
const vector = { x: 0, y: 0 };

export function isDynamic(world: World, body: Entity): boolean {
  return !!body && world.has(body, RigidBody) && world.columns(RigidBody).type[body] === DYNAMIC;
}

/** Whether the entity's pose differs from the one last noted. It is left in `pose`. */
export function notePose(world: World, entity: Entity, entry: BodyEntry): boolean {
  worldPose(world, entity, pose);
  return compare.with(entry.pose).note(pose.x).note(pose.y).note(pose.angle).changed();
}

function noteVelocity(world: World, entity: Entity, entry: BodyEntry): boolean {
  const { vx, vy, spin } = world.columns(RigidBody);
  return compare.with(entry.velocity).note(vx[entity]).note(vy[entity]).note(spin[entity]).changed();
}

/** Tells Rapier what the game has done to bodies. */
export function syncBodies(engine: Engine, dt: number, jumps: ReadonlySet<Entity | null>): void {
  const { world, space, handles, rapier, scale, motions } = engine;
  const columns = world.columns(RigidBody);
  const { type, vx, vy, spin, gravityScale, damping, spinDamping, lockRotation, continuous } = columns;
  const tuning = [type, gravityScale, damping, spinDamping, lockRotation, continuous];
  const entities = world.query(ANY_BODY);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    if (engine.nonFinite.has(e)) continue;
    const walks = world.has(e, Character);
    refuseRivals(engine, e, type[e] === DYNAMIC, 'vx and vy');
    let entry = handles.bodies.get(e);
    const isNew = !entry;
    if (!entry) {
      const { handle } = space.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased());
      entry = { handle, birth: engine.birthOf(e), told: [], pose: [], velocity: [] };
      handles.bodies.set(e, entry);
    }
    const body = space.getRigidBody(entry.handle);
    const retuned = (
      walks ? compare.with(entry.told) : compare.with(entry.told).noteRow(tuning, e)
    ).changed();
    if (retuned) tuneBody(engine, body, walks ? undefined : world.get(e, RigidBody));

    const glides = !walks && type[e] === KINEMATIC && dt > 0;
    const jumped = isNew || jumps.has(e);
    if (jumped && notePose(world, e, entry)) jump(body, scale);
    const motion = glides && motions.begin(e);
    if (glides && (vx[e] || vy[e] || spin[e])) {
      worldPose(world, e, pose);
      placeInWorld(world, e, pose.x + vx[e] * dt, pose.y + vy[e] * dt, pose.angle + spin[e] * dt);
    }
    const posed = notePose(world, e, entry);
    if (motion) motions.finish(motion);
    if (jumped || retuned || (posed && !glides)) {
      engine.edited.add(e);
      engine.broadPhase.noteBody(e);
    }
    if (posed && glides) {
      body.setNextKinematicTranslation({ x: pose.x / scale, y: pose.y / scale });
      body.setNextKinematicRotation(pose.angle);
    } else if (posed) jump(body, scale);

    if (walks || type[e] !== DYNAMIC) continue;
    if (noteVelocity(world, e, entry) || retuned) {
      body.setLinvel({ x: vx[e] / scale, y: vy[e] / scale }, true);
      body.setAngvel(lockRotation[e] ? 0 : spin[e], true);
    }
    // `Impacts` sweeps it instead, but an older save may have Rapier's sweep on.
    if (continuous[e] && body.isCcdEnabled()) body.enableCcd(false);
    if (!columns.canSleep[e]) body.wakeUp();
  }
}

function jump(body: RapierBody, scale: number): void {
  body.setTranslation({ x: pose.x / scale, y: pose.y / scale }, true);
  body.setRotation(pose.angle, true);
}

/** Writes a dynamic body's velocity to its component. */
export function readVelocity({ world, space, handles, scale }: Engine, entity: Entity): void {
  const { vx, vy, spin } = world.columns(RigidBody);
  const entry = handles.bodies.get(entity)!;
  const body = space.getRigidBody(entry.handle);
  body.linvel(vector);
  vx[entity] = vector.x * scale;
  vy[entity] = vector.y * scale;
  spin[entity] = body.angvel();
  noteVelocity(world, entity, entry);
}

/** Writes the step's results to the dynamic bodies' components. */
export function readBodies(engine: Engine): void {
  const { world, space, handles, scale, nonFinite, motions } = engine;
  const { type, vx, vy, spin } = world.columns(RigidBody);
  const entities = world.query(RigidBody, Transform);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    if (type[e] !== DYNAMIC || nonFinite.has(e)) continue;
    const entry = handles.bodies.get(e)!;
    const body = space.getRigidBody(entry.handle);
    if (!vx[e] && !vy[e] && !spin[e] && !world.parent(e) && body.isSleeping()) continue;
    const motion = motions.begin(e);
    readVelocity(engine, e);
    body.translation(vector);
    placeInWorld(world, e, vector.x * scale, vector.y * scale, body.rotation());
    notePose(world, e, entry);
    motions.finish(motion);
  }
}
