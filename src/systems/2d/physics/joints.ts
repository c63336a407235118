import type { JointData, UnitImpulseJoint } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { hypot } from '../../../math/scalar';
import type { World } from '../../core/world';
import { compare } from './handle-maps';
import { Joint } from './components';
import type { Engine } from './engine';

const { hinge: HINGE, slider: SLIDER } = Joint.fields.type.codes;
/** So high that only `motorForce` limits how fast a motor reaches its speed. */
const MOTOR_GAIN = 1e4;
/** Stands for no limit, which Rapier takes only as a finite number. */
const FAR = 1e30;

/** Tells Rapier what the game has done to joints. Returns whether it made or removed any. */
export function syncJoints(engine: Engine): boolean {
  const { world, space, handles, scale, nonFinite } = engine;
  const { motorSpeed, motorForce, ...rest } = world.columns(Joint);
  const { type, a, b } = rest;
  const build = Object.values(rest) as ArrayLike<number>[];
  let changed = false;
  for (const e of world.query(Joint)) {
    if (nonFinite.has(e) || nonFinite.has(a[e]) || nonFinite.has(b[e])) continue;
    let entry = handles.joints.get(e);
    const told = entry?.told ?? [];
    if (compare.with(told).noteRow(build, e).changed()) {
      if (entry) space.removeImpulseJoint(space.getImpulseJoint(entry.handle), true);
      handles.joints.delete(e);
      const handle = createJoint(engine, e);
      changed ||= !!entry || handle !== undefined;
      if (handle === undefined) continue;
      handles.joints.set(
        e,
        (entry = { handle, birth: engine.birthOf(e), told, a: a[e], b: b[e], motor: [] }),
      );
    }
    if (type[e] !== HINGE && type[e] !== SLIDER) continue;
    const isFirst = !entry!.motor.length;
    if (!compare.with(entry!.motor).note(motorSpeed[e]).note(motorForce[e]).changed()) continue;
    if (isFirst && !motorForce[e]) continue;
    const joint = space.getImpulseJoint(entry!.handle) as UnitImpulseJoint;
    joint.configureMotorVelocity(motorSpeed[e] / (type[e] === SLIDER ? scale : 1), MOTOR_GAIN);
    joint.setMotorMaxForce(Math.min(motorForce[e] / (type[e] === SLIDER ? scale : scale * scale), FAR));
    joint.body1().wakeUp();
    joint.body2().wakeUp();
  }
  return changed;
}

function createJoint(engine: Engine, e: Entity): number | undefined {
  const { world, space, handles, rapier, scale } = engine;
  const { type, a, b, min, max, collide } = world.get(e, Joint);
  if (a && a === b)
    throw usageError(`The Joint of entity ${e} joins entity ${a} to itself. Give another \`b\`.`);
  if (!(min <= max)) throw usageError(`The Joint of entity ${e} has min ${min} above max ${max}. Swap them.`);
  if (!a) return undefined;
  const [bodyA, bodyB] = [a, b].map((end) => {
    const body = end
      ? engine.bodyOf(end)
      : space.getRigidBody((handles.anchor ??= space.createRigidBody(rapier.RigidBodyDesc.fixed()).handle));
    if (body) return body;
    throw usageError(
      `The Joint of entity ${e} holds entity ${end}, which is not a body. Give that a RigidBody, a fixed one if need be.`,
    );
  });
  // Rapier measures its second body from its first.
  const turn = bodyA.rotation() - bodyB.rotation();
  const joint = space.createImpulseJoint(describeJoint(engine, e, turn), bodyB, bodyA, true);
  joint.setContactsEnabled(collide);
  if ((type === 'hinge' || type === 'slider') && (min > -Infinity || max < Infinity)) {
    const [unit, far] = type === 'hinge' ? [1, Math.PI] : [scale, FAR];
    (joint as UnitImpulseJoint).setLimits(Math.max(min / unit, -far), Math.min(max / unit, far));
  }
  return joint.handle;
}

function describeJoint({ world, rapier, scale }: Engine, e: Entity, turn: number): JointData {
  const joint = world.get(e, Joint);
  const onA = { x: joint.anchorAX / scale, y: joint.anchorAY / scale };
  const onB = { x: joint.anchorBX / scale, y: joint.anchorBY / scale };
  const length = joint.length / scale;
  switch (joint.type) {
    case 'hinge':
      return rapier.JointData.revolute(onB, onA);
    case 'weld':
      return rapier.JointData.fixed(onB, turn, onA, 0);
    case 'rope':
      return rapier.JointData.rope(length, onB, onA);
    case 'spring':
      return rapier.JointData.spring(length, joint.stiffness, joint.damping, onB, onA);
    case 'slider': {
      const size = hypot(joint.axisX, joint.axisY);
      if (!(size > 0))
        throw usageError(`The slider of entity ${e} has no direction. Set its axisX or axisY.`);
      return rapier.JointData.prismatic(onB, onA, { x: joint.axisX / size, y: joint.axisY / size });
    }
  }
}

/** Ends the joints that hold on to a departing body: a null `b` would otherwise pin `a` to the world. */
export function endJointsOn(world: World, body: Entity): void {
  const { a, b } = world.columns(Joint);
  for (const e of world.query(Joint)) if (a[e] === body || b[e] === body) world.remove(e, Joint);
}
