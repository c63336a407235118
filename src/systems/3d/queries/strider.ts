import { vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import { hypot } from '../../../math/scalar';
import { cos } from '../../../math/trigonometry';
import { Gait } from './gait';
import { slideLevel } from './sliding';

/** Fills the capsule with what it could touch between two offsets, leaving out one entity. */
export type Gather = (from: Readonly<Vec3>, to: Readonly<Vec3>, except?: Entity) => void;

/** Radians. Nearer to upright, a step sideways would be a leap upwards. */
const STEEPEST = 1.4;
const [reach, backwards, motion] = [0, 0, 0].map((): Vec3 => [0, 0, 0]);

/** One tick of a walking capsule, whether meshes or physics shapes are around it. */
export class Strider {
  readonly gait = new Gait();
  readonly capsule = this.gait.capsule;
  // What the last stride found.
  /** The height that it gained by walking. */
  climbed = 0;
  /** Whether a ceiling ended its rise. */
  bumped = false;
  /** Whether it went less far sideways than it tried to. */
  heldBack = false;

  constructor(private readonly gather: Gather) {}

  prepare(radius: number, height: number, stepHeight: number, maxSlope: number): void {
    this.capsule.resize(radius, height);
    this.gait.stepHeight = stepHeight;
    this.gait.flatness = cos(Math.min(maxSlope, STEEPEST)) - 1e-6;
  }

  /** Moves as far as its ground has, unless something else is in the way. */
  ride(by: Readonly<Vec3>, ground: Entity): void {
    const { capsule } = this;
    if (!(by[0] || by[1] || by[2])) return;
    this.gatherAround(by[0], by[2], by[1], ground);
    vec3.set(motion, 0, by[1], 0);
    if (by[1] > 0) capsule.sweep(motion);
    slideLevel(capsule, by[0], by[2], this.gait.flatness);
    if (by[1] < 0) capsule.sweep(motion);
  }

  /** Goes sideways, along the ground if it `walks`, and else also up or down by `rise`. Returns whether it then stands. */
  stride(x: number, z: number, rise: number, walks: boolean, footing: number): boolean {
    const { gait, capsule } = this;
    const { feet } = capsule;
    this.gatherAround(x, z, rise);
    if (capsule.escape()) this.gatherAround(x, z, rise);

    const [startX, startY, startZ] = feet;
    let grounded = false;
    gait.groundY = feet[1] + footing;
    if (walks) grounded = gait.walk(x, z);
    else slideLevel(capsule, x, z, gait.flatness);
    this.heldBack = (feet[0] - startX) * x + (feet[2] - startZ) * z < (x * x + z * z) * 0.99;
    this.climbed = grounded ? feet[1] - startY : 0;
    this.bumped = !grounded && rise >= 0 && !gait.rise(rise);
    return grounded || (rise < 0 && gait.fall(-rise));
  }

  /** Whether it is so near to where it was that moving it would only let rounding make it creep. */
  isResting(start: Readonly<Vec3>, x: number, z: number): boolean {
    // However slowly one walks, that is not standing still.
    return (
      vec3.distance(this.capsule.feet, start) < Math.min(this.capsule.skin / 4, hypot(x, z) / 100 || Infinity)
    );
  }

  private gatherAround(x: number, z: number, rise: number, except?: Entity): void {
    const { gait, capsule } = this;
    const stride = hypot(x, z) + capsule.radius;
    const sideways = stride + Math.abs(rise);
    const upwards = gait.stepHeight + gait.riseOver(stride) + Math.abs(rise) + capsule.radius;
    vec3.negate(backwards, vec3.set(reach, sideways, upwards, sideways));
    this.gather(reach, backwards, except);
  }
}
