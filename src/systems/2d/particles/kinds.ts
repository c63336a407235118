import type { Entity } from '../../../ecs/entity';
import { COHORT_WORDS, Cohort, SPACE_COHORT_WORDS, SpaceCohort } from '../../../frame/features/particles';
import type { Quat, Vec3 } from '../../../math/rotation';
import { hypot } from '../../../math/scalar';
import { atan2, cos, sin } from '../../../math/trigonometry';
import { createPose } from '../../core/transform/transform';
import { spatialSlot } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { Births, Emitter } from './emitter';
import { Births3D, Emitter3D } from './emitter-3d';

/** Of the emitter in hand. */
export const pose = createPose();
/** The next cohort. A flat one ends before `SpaceCohort`. */
export const draft = new Float64Array(SPACE_COHORT_WORDS);

/** What tells flat particles from those in space. The components are typed as the flat ones, for the fields that both have. */
export interface Kind {
  readonly emitter: typeof Emitter;
  readonly births: typeof Births;
  readonly inSpace: boolean;
  /** Of a cohort. */
  readonly words: number;
  /** Writes the draft's direction, scale and shape. `towards` is a direction in the world, in place of the emitter's. */
  aim(world: World, e: Entity, towards?: Readonly<Vec3>): void;
}

const { auto: AUTO, disc: DISC, box: BOX, sphere: SPHERE } = Emitter3D.fields.shape.codes;

export const FLAT: Kind = {
  emitter: Emitter,
  births: Births,
  inSpace: false,
  words: COHORT_WORDS,
  aim(world, e, towards) {
    const own = world.columns(Emitter);
    const { scaleX, scaleY } = pose;
    const isBox = own.shape[e] === BOX || (own.shape[e] === AUTO && !!(own.width[e] || own.height[e]));
    const direction = scaleY < 0 ? -own.direction[e] : own.direction[e];
    draft[Cohort.DIRECTION] = towards
      ? atan2(towards[1], towards[0])
      : pose.angle + (scaleX < 0 ? Math.PI - direction : direction);
    draft[Cohort.SCALE] = Math.sqrt(Math.abs(scaleX * scaleY));
    draft[Cohort.SHAPE] = isBox ? BOX : own.shape[e] || DISC;
    draft[Cohort.HALF_WIDTH] = Math.abs((isBox ? own.width[e] / 2 : own.radius[e]) * scaleX);
    draft[Cohort.HALF_HEIGHT] = Math.abs((isBox ? own.height[e] / 2 : own.radius[e]) * scaleY);
    draft[Cohort.ANGLE] = pose.angle;
    draft.fill(0, COHORT_WORDS);
  },
};

const unused = createPose();
const UP: Readonly<Vec3> = [0, 1, 0];

export const SPACE: Kind = {
  emitter: Emitter3D as unknown as typeof Emitter,
  births: Births3D as unknown as typeof Births,
  inSpace: true,
  words: SPACE_COHORT_WORDS,
  aim(world, e, towards) {
    const own = world.columns(Emitter3D);
    const { scaleX, scaleY, scaleZ } = pose;
    const hasSides = !!(own.width[e] || own.height[e] || own.depth[e]);
    const isBox = own.shape[e] === BOX || (own.shape[e] === AUTO && hasSides);
    const aim = towards ? UP : own.direction[e];
    const x = aim[0] * Math.sign(scaleX);
    const y = towards ? 1 : aim[1] * Math.sign(scaleY);
    const z = aim[2] * Math.sign(scaleZ);
    draft[Cohort.DIRECTION] = atan2(z, x);
    draft[Cohort.ANGLE] = atan2(hypot(x, z), y);
    draft[Cohort.SCALE] = (Math.abs(scaleX) + Math.abs(scaleY) + Math.abs(scaleZ)) / 3;
    draft[Cohort.SHAPE] = isBox ? BOX : own.shape[e] || SPHERE;
    draft[Cohort.HALF_WIDTH] = Math.abs((isBox ? own.width[e] / 2 : own.radius[e]) * scaleX);
    draft[Cohort.HALF_HEIGHT] = Math.abs((isBox ? own.height[e] / 2 : own.radius[e]) * scaleY);
    draft[SpaceCohort.HALF_DEPTH] = Math.abs((isBox ? own.depth[e] / 2 : own.radius[e]) * scaleZ);
    draft[SpaceCohort.GRAVITY_Z] = own.gravityZ[e];
    const rotation = towards ? tiltTowards(towards) : world.local(spatialSlot).correct?.(e, unused);
    draft.set(rotation ?? [0, 0, sin(pose.angle / 2), cos(pose.angle / 2)], SpaceCohort.ROTATION);
  },
};

/** The shortest turn from +y to a direction. */
function tiltTowards([x, y, z]: Readonly<Vec3>): Quat {
  const level = hypot(x, z);
  const half = atan2(level, y) / 2;
  return level
    ? [(z / level) * sin(half), 0, (-x / level) * sin(half), cos(half)]
    : [sin(half), 0, 0, cos(half)];
}

export const KINDS = [FLAT, SPACE];
