import { vec3 } from 'gl-matrix';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import { hypot } from '../../../math/scalar';
import { Capsule } from './capsule';
import { CEILING, WALL, slideLevel, slideUpright } from './sliding';
import { createNearest } from './triangle';

/** The least upward part of its normal with which an edge carries a capsule. */
const EDGE_GRIP = 0.01;
/** A ceiling whose normal points down by more than this ends a jump; a steeper one deflects it. */
const FLAT_CEILING = -0.7;
/** Several, so that a narrow footing stays in sight as the capsule nears it. */
const LOOKS_AHEAD = 4;

const nearest = createNearest();
const [motion, start, plain, stepped] = [0, 0, 0, 0].map((): Vec3 => [0, 0, 0]);

/** How a capsule walks, rises and falls within one tick. */
export class Gait {
  readonly capsule = new Capsule();
  stepHeight = 0;
  /** The cosine of the steepest slope. */
  flatness = 0;
  /** What the last move ended on, and the height at which it touches that. */
  ground: Entity = NO_ENTITY;
  groundY = 0;

  /** How much the steepest slope rises or falls over a distance. */
  riseOver(distance: number): number {
    return (distance * Math.sqrt(1 - this.flatness * this.flatness)) / this.flatness;
  }

  /** Moves along the ground, up steps and down them. Returns whether it is still on the ground. */
  walk(x: number, z: number): boolean {
    const { capsule, groundY } = this;
    const { feet } = capsule;
    const leeway = this.stepHeight + capsule.skin * 2;
    vec3.copy(start, feet);
    const met = slideLevel(capsule, x, z, this.flatness);
    vec3.copy(plain, feet);
    if (met & WALL && this.stepHeight > 0 && this.stepUp(x, z, groundY + leeway)) return true;

    const lowest = groundY - leeway - this.riseOver(hypot(x, z));
    vec3.copy(feet, plain);
    if (this.drop(feet[1] - lowest + capsule.radius, Infinity) && this.groundY >= lowest) return true;
    vec3.copy(feet, plain);
    return false;
  }

  /** Returns false if a ceiling ended the rise. */
  rise(height: number): boolean {
    const left = this.capsule.sweep(vec3.set(motion, 0, height, 0) as Vec3);
    if (left < 0) return true;
    if (this.capsule.impact.normal[1] < FLAT_CEILING) return false;
    slideUpright(this.capsule, height * left);
    return true;
  }

  /** Falls, sliding down what is too steep to stand on. Returns whether it has landed. */
  fall(depth: number): boolean {
    const { capsule, flatness } = this;
    const { feet } = capsule;
    const bottom = feet[1] - depth;
    if (this.drop(depth, this.stepHeight)) return true;
    const left = feet[1] - bottom;
    if (left <= depth * 1e-6) return false;
    vec3.copy(start, feet);
    slideUpright(capsule, -left);
    const slid = start[1] - feet[1];
    const wedged = this.ground;
    if (this.drop(capsule.skin * 2, this.stepHeight)) return true;
    if (slid > (left * (1 - flatness * flatness)) / 2) return false;
    // It slid less than any steep face allows, so it is wedged between several, and may walk or jump out.
    vec3.copy(feet, start);
    this.ground = wedged;
    this.groundY = feet[1];
    return true;
  }

  /** Tries the move from `start` again, lifted, and keeps it if that gets further than `plain`. */
  private stepUp(x: number, z: number, highest: number): boolean {
    const { capsule, groundY } = this;
    const { feet } = capsule;
    const distance = hypot(x, z);
    // Under a lintel, the full lift may be what blocks the way.
    for (let lift = this.stepHeight; lift > this.stepHeight / 5; lift -= this.stepHeight / 4) {
      const met = this.stride(x, z, lift);
      const gain = ((feet[0] - plain[0]) * x + (feet[2] - plain[2]) * z) / distance;
      if (gain > distance * 1e-3) {
        const depth = feet[1] - start[1] + capsule.skin * 2;
        if (this.drop(depth, Infinity)) return this.groundY <= highest;
        if (!this.ground || !this.hasFootingBeyond(x / distance, z / distance, lift, highest)) return false;
        this.groundY = groundY;
        return true;
      }
      if (!(met & CEILING)) break;
    }
    return false;
  }

  /** On the bevel of a step there is no footing yet, so what counts is whether there is some a little further. */
  private hasFootingBeyond(wayX: number, wayZ: number, lift: number, highest: number): boolean {
    const { feet, radius, impact } = this.capsule;
    const bevelY = impact.point[1];
    vec3.copy(stepped, feet);
    for (let i = 1; i <= LOOKS_AHEAD && bevelY <= highest; i++) {
      const reach = (radius * i) / LOOKS_AHEAD;
      this.stride(wayX * reach, wayZ * reach, lift);
      if (!this.drop(feet[1] - start[1], Infinity) || this.groundY > highest || this.groundY < bevelY)
        continue;
      vec3.copy(feet, stepped);
      return true;
    }
    return false;
  }

  private stride(x: number, z: number, lift: number): number {
    vec3.copy(this.capsule.feet, start);
    this.capsule.sweep(vec3.set(motion, 0, lift, 0) as Vec3);
    return slideLevel(this.capsule, x, z, this.flatness);
  }

  /**
   * Moves straight down until it touches something, which becomes `ground`. Returns whether that gives a
   * footing: a floor, or the edge of one no more than `edgeReach` above the feet.
   */
  private drop(depth: number, edgeReach: number): boolean {
    const { capsule, flatness } = this;
    const { feet } = capsule.impact;
    this.ground = NO_ENTITY;
    if (capsule.sweep(vec3.set(motion, 0, -depth, 0) as Vec3) < 0) return false;
    let stands = false;
    for (let i = 0; i < capsule.count; i++) {
      const triangle = capsule.triangles[i];
      if (Math.abs(triangle.heightOf(feet)) > capsule.radius * 2.1) continue;
      if (capsule.gap(triangle, feet, nearest) > capsule.skin) continue;
      const { normal, point } = nearest;
      const isFloor = triangle.normal[1] * Math.sign(vec3.dot(normal, triangle.normal)) >= flatness;
      const carries =
        normal[1] >= flatness || (isFloor && normal[1] > EDGE_GRIP && point[1] - feet[1] <= edgeReach);
      if (!carries) this.ground ||= capsule.owners[i].entity;
      // Of several, the lowest: leaning on a ledge that is too high must not make it a step.
      else if (!stands || point[1] < this.groundY) {
        stands = true;
        this.ground = capsule.owners[i].entity;
        this.groundY = point[1];
      }
    }
    return stands;
  }
}
