import { type Field, bool, checked, f32 } from '../../ecs/fields';

type Float = Field<number, number, Float32Array>;

/** Rapier's floats overflow beyond this. */
export const LARGEST = 1e30;

/** A size or a strength. A NaN is let through, so that its entity is left out and the game goes on. */
export const amount = (initial = 0, infinite = false): Float =>
  checked(f32(initial, { infinite }), (value) => !(value < 0), '0 or above');

/** A part of gravity, in which a NaN would leave every entity out. */
export const pull = checked(f32(), (value) => Math.abs(value) <= LARGEST, 'a finite number');

/** The fields that end a joint's schema, in 2D and in 3D. */
export const jointFields = {
  /** A motor runs while its force, or for a hinge its torque, is above 0. */
  motorSpeed: f32(),
  motorForce: amount(0, true),
  /** The most for a rope, and at rest for a spring. */
  length: amount(),
  stiffness: amount(50),
  damping: amount(1),
  /** Whether the two bodies still hit each other. */
  collide: bool(),
};
