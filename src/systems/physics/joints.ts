import type { Entity } from '../../ecs/entity';
import { usageError } from '../../errors';
import type { World } from '../core/world';
import type { RapierEngine } from './engine';
import { LARGEST } from './fields';
import { type JointEntry, compare } from './handle-maps';
import { type Kit, numbersOf } from './kit';
import type { MotorJoint, RapierBody } from './rapier';

/** So high that only `motorForce` limits how fast a motor reaches its speed. */
const MOTOR_GAIN = 1e4;

/** How the joints of 2D or of 3D are made. */
export interface JointMaker<E> {
  /** The columns in which a change calls for a new joint. */
  readonly build: readonly ArrayLike<number>[];
  /** Returns its handle, unless there is nothing to join. */
  create(engine: E, joint: Entity): number | undefined;
  /** Passes on the fields that may change while it lasts. */
  tune(engine: E, joint: Entity, entry: JointEntry): void;
}

/** Tells Rapier what the game has done to joints. Returns whether it made or removed any. */
export function syncJointsBy<E extends RapierEngine>(
  engine: E,
  { build, create, tune }: JointMaker<E>,
): boolean {
  const { world, space, handles, nonFinite, kit } = engine;
  const ends = numbersOf<'a' | 'b'>(world, kit.Joint);
  let changed = false;
  for (const e of world.query(kit.Joint)) {
    const [a, b] = [ends.a[e] as Entity, ends.b[e] as Entity];
    if (nonFinite.has(e) || nonFinite.has(a) || nonFinite.has(b)) continue;
    let entry = handles.joints.get(e);
    const told = entry?.told ?? [];
    if (compare.with(told).noteRow(build, e).changed()) {
      if (entry) space.removeImpulseJoint(space.getImpulseJoint(entry.handle), true);
      handles.joints.delete(e);
      const handle = create(engine, e);
      changed ||= !!entry || handle !== undefined;
      if (handle === undefined) continue;
      handles.joints.set(e, (entry = { handle, birth: engine.birthOf(e), told, a, b, motor: [] }));
    }
    tune(engine, e, entry!);
  }
  return changed;
}

export function checkLimits({ world, kit }: RapierEngine, e: Entity): void {
  const { min, max } = numbersOf<'min' | 'max'>(world, kit.Joint);
  if (!(min[e] <= max[e]))
    throw usageError(
      `The ${kit.Joint.name} of entity ${e} has min ${min[e]} above max ${max[e]}. Swap them.`,
    );
}

/** The bodies `a` and `b` of a joint, or nothing while it has no `a`. */
export function jointEnds<Body extends RapierBody>(
  engine: RapierEngine<Body>,
  e: Entity,
): Body[] | undefined {
  const { world, space, handles, rapier, kit } = engine;
  const columns = numbersOf<'a' | 'b'>(world, kit.Joint);
  const [a, b] = [columns.a[e] as Entity, columns.b[e] as Entity];
  const owner = `The ${kit.Joint.name} of entity ${e}`;
  if (a && a === b) throw usageError(`${owner} joins entity ${a} to itself. Give another \`b\`.`);
  checkLimits(engine, e);
  if (!a) return undefined;
  return [a, b].map((end) => {
    const body = end
      ? engine.bodyOf(end)
      : space.getRigidBody((handles.anchor ??= space.createRigidBody(rapier.RigidBodyDesc.fixed()).handle));
    if (body) return body;
    throw usageError(
      `${owner} holds entity ${end}, which is not a body. Give that a ${kit.RigidBody.name}, a fixed one if need be.`,
    );
  });
}

export function runMotor(joint: MotorJoint, speed: number, force: number): void {
  joint.configureMotorVelocity(speed, MOTOR_GAIN);
  joint.setMotorMaxForce(Math.min(force, LARGEST));
  joint.body1().wakeUp();
  joint.body2().wakeUp();
}

/** Ends the joints that hold on to a departing body: a null `b` would otherwise pin `a` to the world. */
export function endJointsOn({ Joint }: Kit, world: World, body: Entity): void {
  const { a, b } = numbersOf<'a' | 'b'>(world, Joint);
  for (const e of world.query(Joint)) if (a[e] === body || b[e] === body) world.remove(e, Joint);
}
