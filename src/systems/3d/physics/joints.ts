import type { JointData, UnitImpulseJoint } from '@dimforge/rapier3d-deterministic-compat';
import { quat, vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import type { Quat, Vec3 } from '../../../math/rotation';
import { LARGEST } from '../../physics/fields';
import { type JointEntry, compare } from '../../physics/handle-maps';
import { checkLimits, jointEnds, runMotor, syncJointsBy } from '../../physics/joints';
import { Joint3D } from './components';
import type { Engine } from './engine';
import { fromRotation, toRotation, toVector } from './vectors';

const { hinge: HINGE, slider: SLIDER } = Joint3D.fields.type.codes;
/** These can change without making the joint anew, which would move the zero of a hinge's angle. */
const TUNING = ['min', 'max', 'motorSpeed', 'motorForce'];
const UNTURNED = toRotation([0, 0, 0, 1]);

/** Tells Rapier what the game has done to joints. Returns whether it made or removed any. */
export function syncJoints(engine: Engine): boolean {
  const columns = Object.entries(engine.world.columns(Joint3D));
  const build = columns
    .filter(([key]) => !TUNING.includes(key))
    .map(([, column]) => column as ArrayLike<number>);
  return syncJointsBy(engine, { build, create, tune });
}

function create(engine: Engine, e: Entity): number | undefined {
  const ends = jointEnds(engine, e);
  if (!ends) return undefined;
  const [bodyA, bodyB] = ends;
  const { type, axisX, axisY, axisZ, collide } = engine.world.get(e, Joint3D);
  // Rapier measures its second body from its first.
  const joint = engine.space.createImpulseJoint(describe(engine, e), bodyB, bodyA, true);
  joint.setContactsEnabled(collide);
  if (type !== 'hinge' && type !== 'slider' && type !== 'weld') return joint.handle;
  // The two frames agree as the bodies are turned now, and have the joint's axis as their x.
  const onA = type === 'weld' ? quat.identity([0, 0, 0, 1]) : turnFromX([axisX, axisY, axisZ]);
  const onB = quat.conjugate([0, 0, 0, 1], fromRotation(bodyB.rotation()));
  quat.multiply(onB, quat.multiply(onB, onB, fromRotation(bodyA.rotation())), onA);
  joint.setFrameX1(toRotation(onB as Quat));
  joint.setFrameX2(toRotation(onA as Quat));
  return joint.handle;
}

function turnFromX(axis: Vec3): Quat {
  const [x, y, z] = vec3.normalize(axis, axis);
  return x < -0.999999 ? [0, 1, 0, 0] : (quat.normalize([0, 0, 0, 1], [0, -z, y, 1 + x]) as Quat);
}

function describe({ world, rapier }: Engine, e: Entity): JointData {
  const joint = world.get(e, Joint3D);
  const { type, length } = joint;
  const onA = toVector([joint.anchorAX, joint.anchorAY, joint.anchorAZ]);
  const onB = toVector([joint.anchorBX, joint.anchorBY, joint.anchorBZ]);
  if (type === 'ball') return rapier.JointData.spherical(onB, onA);
  if (type === 'weld') return rapier.JointData.fixed(onB, UNTURNED, onA, UNTURNED);
  if (type === 'rope') return rapier.JointData.rope(length, onB, onA);
  if (type === 'spring') return rapier.JointData.spring(length, joint.stiffness, joint.damping, onB, onA);
  if (!(joint.axisX || joint.axisY || joint.axisZ))
    throw usageError(`The ${type} of entity ${e} has no axis. Set its axisX, axisY or axisZ.`);
  return rapier.JointData[type === 'hinge' ? 'revolute' : 'prismatic'](onB, onA, toVector([1, 0, 0]));
}

function tune(engine: Engine, e: Entity, { handle, motor }: JointEntry): void {
  const { type, min, max, motorSpeed, motorForce } = engine.world.columns(Joint3D);
  if (type[e] !== HINGE && type[e] !== SLIDER) return;
  const [hadLimits, hadMotor] = [motor[0] > -Infinity || motor[1] < Infinity, motor[3] > 0];
  if (!compare.with(motor).note(min[e]).note(max[e]).note(motorSpeed[e]).note(motorForce[e]).changed())
    return;
  checkLimits(engine, e);
  const joint = engine.space.getImpulseJoint(handle) as UnitImpulseJoint;
  if (hadLimits || min[e] > -Infinity || max[e] < Infinity) {
    const far = type[e] === HINGE ? Math.PI : LARGEST;
    joint.setLimits(Math.max(min[e], -far), Math.min(max[e], far));
    joint.body1().wakeUp();
    joint.body2().wakeUp();
  }
  if (hadMotor || motorForce[e]) runMotor(joint, motorSpeed[e], motorForce[e]);
}
