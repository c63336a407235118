import type { JointData, UnitImpulseJoint } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { hypot } from '../../../math/scalar';
import { LARGEST } from '../../physics/fields';
import { jointEnds, runMotor, syncJointsBy } from '../../physics/joints';
import { type JointEntry, compare } from '../../physics/handle-maps';
import { Joint } from './components';
import type { Engine } from './engine';

const { hinge: HINGE, slider: SLIDER } = Joint.fields.type.codes;

/** Tells Rapier what the game has done to joints. Returns whether it made or removed any. */
export function syncJoints(engine: Engine): boolean {
  const build = Object.entries(engine.world.columns(Joint)).flatMap(([key, column]) =>
    key.startsWith('motor') ? [] : [column as ArrayLike<number>],
  );
  return syncJointsBy(engine, { build, create: createJoint, tune: tuneMotor });
}

function tuneMotor({ world, space, scale }: Engine, e: Entity, { handle, motor }: JointEntry): void {
  const { type, motorSpeed, motorForce } = world.columns(Joint);
  if (type[e] !== HINGE && type[e] !== SLIDER) return;
  const isFirst = !motor.length;
  if (!compare.with(motor).note(motorSpeed[e]).note(motorForce[e]).changed()) return;
  if (isFirst && !motorForce[e]) return;
  const [speedUnit, forceUnit] = type[e] === SLIDER ? [scale, scale] : [1, scale * scale];
  runMotor(
    space.getImpulseJoint(handle) as UnitImpulseJoint,
    motorSpeed[e] / speedUnit,
    motorForce[e] / forceUnit,
  );
}

function createJoint(engine: Engine, e: Entity): number | undefined {
  const { world, space, scale } = engine;
  const { type, min, max, collide } = world.get(e, Joint);
  const ends = jointEnds(engine, e);
  if (!ends) return undefined;
  const [bodyA, bodyB] = ends;
  // Rapier measures its second body from its first.
  const turn = bodyA.rotation() - bodyB.rotation();
  const joint = space.createImpulseJoint(describeJoint(engine, e, turn), bodyB, bodyA, true);
  joint.setContactsEnabled(collide);
  if ((type === 'hinge' || type === 'slider') && (min > -Infinity || max < Infinity)) {
    const [unit, far] = type === 'hinge' ? [1, Math.PI] : [scale, LARGEST];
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
