import { type Field, checked, f32 } from '../../ecs/fields';

type Float = Field<number, number, Float32Array>;

/** Rapier's floats overflow beyond this. */
export const LARGEST = 1e30;

/** A size or a strength. A NaN is let through, so that its entity is left out and the game goes on. */
export const amount = (initial = 0, infinite = false): Float =>
  checked(f32(initial, { infinite }), (value) => !(value < 0), '0 or above');

/** A part of gravity, in which a NaN would leave every entity out. */
export const pull = checked(f32(), (value) => Math.abs(value) <= LARGEST, 'a finite number');
