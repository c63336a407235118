// The layout of what shaders/particle.vert.glsl reads. No particle has a record: the shader works each one out
// from its cohort, which is a run of particles born at even intervals under the same settings.
import type { Span } from '../frame';

/** A cohort's numbers, in the world's state and, as words, on the GPU. */
export const Cohort = {
  COUNT: 0, // On the GPU, how many particles of the span come before it. An integer.
  ID: 1, // Of its first particle, which seeds that one's chance. An integer.
  BORN: 2, // The first particle's time of birth. On the GPU, its age.
  INTERVAL: 3,
  X: 4, // The emitter's place at that birth, and its velocity.
  Y: 5,
  VX: 6,
  VY: 7,
  DIRECTION: 8,
  SPREAD: 9,
  SPEED: 10,
  SPEED_VARIATION: 11,
  LIFETIME: 12,
  LIFETIME_VARIATION: 13,
  SCALE: 14,
  INHERIT: 15,
  SHAPE: 16,
  HALF_WIDTH: 17,
  HALF_HEIGHT: 18,
  ANGLE: 19,
  GRAVITY_X: 20,
  GRAVITY_Y: 21,
  DRAG: 22,
  LOOK: 23, // Only on the GPU: the first texel of its emitter's look. An integer.
} as const;
export const COHORT_WORDS = 24;

/** What a cohort in space has besides. Its `ANGLE` is that of its aim from its own y, and its `DIRECTION` is about y. */
export const SpaceCohort = {
  Z: 24,
  VZ: 25,
  GRAVITY_Z: 26,
  HALF_DEPTH: 27,
  ROTATION: 28, // Of its shape and its aim: a quaternion.
} as const;
export const SPACE_COHORT_WORDS = 32;

/** The most sizes or colours over a life. */
export const MAX_KEYS = 8;

/** How an emitter's particles look. All but the colours are floats. */
export const ParticleLook = {
  COLORS: 0,
  SIZES: 8,
  COLOR_COUNT: 16,
  SIZE_COUNT: 17,
  SIZE_VARIATION: 18,
  OPACITY: 19,
  SPIN: 20,
  SPIN_VARIATION: 21,
  ANGLE_SPREAD: 22,
  STRETCH: 23, // Below 0 unless they turn along their path.
  ASPECT: 24,
  SOFTNESS: 25, // Below 0 for a square.
  ADDITIVE: 26,
  Z: 27,
  REGION: 28, // Left, top, width and height, as shares of the image.
} as const;
export const LOOK_WORDS = 32;

export interface ParticleSpan extends Span {
  readonly renderer: 'particles';
  /** Segment ids. */
  readonly cohorts: number;
  readonly looks: number;
  readonly firstCohort: number;
  cohortCount: number;
  particleCount: number;
  /** 0 for none. */
  readonly texture: number;
  readonly multiply: boolean;
  /** Whether its cohorts are those in space. */
  readonly inSpace: boolean;
  /** How the particles' plane follows the camera, if it does. */
  readonly facing: 'camera' | 'upright' | undefined;
  /** Game seconds from the picture's previous poses to its current ones. */
  readonly seconds: number;
}
