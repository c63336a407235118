import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../../math/rotation';
import { type Nearest, Triangle, nearestOnEdge } from '../queries/triangle';
import type { Placement } from '../space/placement';

const [spot, away] = [0, 0].map((): Vec3 => [0, 0, 0]);

/** A sphere or a capsule among a character's triangles. Its plane is the one that touches it where it was last measured. */
export class RoundPiece extends Triangle {
  private readonly ends = [0, 0].map((): Vec3 => [0, 0, 0]);
  private radius = 0;

  /** `half` is half the size of the box around it, before it is turned. */
  place({ position, rotation }: Placement, half: Readonly<Vec3>): this {
    this.radius = half[0];
    vec3.transformQuat(away, vec3.set(away, 0, half[1] - half[0], 0), rotation);
    vec3.subtract(this.ends[0], position, away);
    vec3.add(this.ends[1], position, away);
    // Until it is measured, a plane that every point lies in rules nothing out.
    vec3.zero(this.normal);
    return this;
  }

  override alongRay(): number {
    return Infinity;
  }

  override distanceTo(base: Readonly<Vec3>, length: number, out: Nearest): number {
    const { ends, normal, radius } = this;
    const distance = Math.sqrt(nearestOnEdge(ends[0], ends[1], base, length, spot, away));
    if (distance > 0) vec3.scale(normal, away, 1 / distance);
    else vec3.set(normal, 1, 0, 0);
    vec3.copy(out.normal, normal);
    vec3.copy(this.corners[0], vec3.scaleAndAdd(out.point, spot, normal, radius));
    return distance - radius;
  }

  override isOutside(min: Readonly<Vec3>, max: Readonly<Vec3>): boolean {
    const [a, b] = this.ends;
    for (let i = 0; i < 3; i++) {
      if (Math.min(a[i], b[i]) - this.radius > max[i] || Math.max(a[i], b[i]) + this.radius < min[i])
        return true;
    }
    return false;
  }
}
