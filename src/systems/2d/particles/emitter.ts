import { component } from '../../../ecs/component';
import { type Field, bool, data, f32, f64, i32, oneOf } from '../../../ecs/fields';
import { describe, usageError } from '../../../errors';
import { MAX_KEYS } from '../../../frame/features/particles';
import { type Color, packColor } from '../../../math/color';
import { TAU } from '../../../math/scalar';
import { asset } from '../../core/assets/assets';
import { blendField } from '../../core/quads/quad-writer';
import { Transform } from '../../core/transform/transform';

function overLife<T>(initial: T[], check: (key: T) => unknown): Field<T[], T[], T[][]> {
  const field = data(initial);
  const encode: typeof field.encode = (keys, world) => {
    if (!Array.isArray(keys) || !keys.length || keys.length > MAX_KEYS) {
      throw usageError(
        `It is ${describe(keys)}. Give an array of 1 to ${MAX_KEYS} values, from birth to death.`,
      );
    }
    keys.forEach(check);
    return field.encode(keys, world);
  };
  return { ...field, encode };
}

function checkSize(size: number): void {
  if (!(Number.isFinite(size) && size >= 0))
    throw usageError(`${describe(size)} is not a size. Give 0 or more.`);
}

export const birthFields = {
  /** A flat list, laid out as `Cohort`. */
  cohorts: data<number[]>([]),
  started: bool(),
  nextId: f64(),
  /** The share of a particle that is due. */
  owed: f64(),
  /** Where the emitter was in the last tick. */
  x: f64(),
  y: f64(),
};

/** What an emitter has given birth to. */
export const Births = component('tandem:ParticleBirths', birthFields);

export const sizesField = (size: number): Field<number[], number[], number[][]> =>
  overLife([size], checkSize);

export const emitterFields = {
  /** Particles a second. */
  rate: f32(),
  /** Particles to let out in this tick, after which it is 0 again. */
  burst: i32(),
  emitting: bool(true),
  /** Seconds for which `rate` still applies. It counts down. */
  duration: f64(Infinity),
  /** Starts as if it had been running for a lifetime. */
  prewarm: bool(),
  /** Despawns the entity once nothing is being emitted and the last particle is gone. */
  despawnWhenDone: bool(),
  /** Whether particles live on when the emitter is removed. */
  linger: bool(true),

  // A particle keeps the values that these had at its birth.
  lifetime: f32(1),
  lifetimeVariation: f32(),
  /** Where they are born: `auto` is a box with a `width` or `height`, or else a disc. */
  shape: oneOf(['auto', 'disc', 'ring', 'box']),
  radius: f32(),
  width: f32(),
  height: f32(),
  /** Radians from the emitter's own x axis, and the whole width of the fan around that. */
  direction: f32(Math.PI / 2),
  spread: f32(TAU),
  speed: f32(100),
  speedVariation: f32(),
  /** The share of the emitter's velocity that they take along. */
  inherit: f32(),
  /** A move of more than this in one tick is a jump, along which nothing is born. */
  jumpDistance: f32(200),
  gravityX: f32(),
  gravityY: f32(),
  /** Speed falls by a factor of e every 1/`drag` seconds. */
  drag: f32(),

  // These apply to the living too.
  /** Widths and colours at even steps from birth to death. */
  sizes: sizesField(8),
  sizeVariation: f32(),
  colors: overLife<Color>(['white', 'transparent'], packColor),
  /** Radians a second. */
  spin: f32(),
  spinVariation: f32(),
  /** The whole range of the angles at which they start. */
  angleSpread: f32(),
  /** Turns them along their path, and lengthens them by the way that they go in `stretch` seconds. */
  align: bool(),
  stretch: f32(),
  image: asset('image'),
  /** As in `Sprite`. */
  regionX: f32(),
  regionY: f32(),
  regionWidth: f32(),
  regionHeight: f32(),
  /** Without an image: a disc or a square, and the share of a disc's radius over which it fades. */
  round: bool(true),
  softness: f32(),
  blend: blendField,
};

/** Gives birth to particles in the xy plane. A variation is the share by which a particle's value may differ either way. */
export const Emitter = component('tandem:Emitter', emitterFields, {
  with: [Transform, Births],
  plugin: 'particles',
});
