import type { mat4 } from 'gl-matrix';
import { hypot } from '../../../math/scalar';
import type { PoseColumns } from '../transform/transform';

const SIDES = 4;

/** The sides of what a camera sees at two ticks. Whatever it shows in between is kept. */
export class Frustum {
  /** For each side, the plane now and the plane before: inward normal, then offset. */
  private readonly planes = new Float64Array(SIDES * 8);
  /** Of the sphere around the entity that is tested next. A field, since a call would box it. */
  radius = 0.5;
  /** The left, bottom, right and top of an upright box around both views. It holds only for a flat camera. */
  readonly bounds = new Float64Array(4);

  /** `margin` widens the view by that share of itself. */
  set(viewProjection: mat4, previousViewProjection: mat4, margin: number): void {
    for (let plane = 0; plane < SIDES * 2; plane++) {
      const matrix = plane & 1 ? previousViewProjection : viewProjection;
      const axis = plane >> 2;
      const sign = plane & 2 ? -1 : 1;
      const [x, y, z, w] = [0, 4, 8, 12].map((i) => matrix[i + 3] * (1 + margin) + sign * matrix[i + axis]);
      const length = hypot(x, y, z);
      this.planes.set([x / length, y / length, z / length, w / length], plane * 4);
    }
    const { planes, bounds } = this;
    bounds.fill(Infinity, 0, 2).fill(-Infinity, 2);
    for (let corner = 0; corner < 8; corner++) {
      // Where the left or right side meets the bottom or top one, at one of the ticks.
      const i = (corner & 3) * 4;
      const j = (4 + (corner & 1) + ((corner & 4) >> 1)) * 4;
      const scale = planes[i] * planes[j + 1] - planes[i + 1] * planes[j];
      const x = (planes[i + 1] * planes[j + 3] - planes[i + 3] * planes[j + 1]) / scale;
      const y = (planes[i + 3] * planes[j] - planes[i] * planes[j + 3]) / scale;
      bounds[0] = Math.min(bounds[0], x);
      bounds[1] = Math.min(bounds[1], y);
      bounds[2] = Math.max(bounds[2], x);
      bounds[3] = Math.max(bounds[3], y);
    }
  }

  /** False when both poses are beyond one side at both ticks, or either is not a number. */
  sees(current: PoseColumns, previous: PoseColumns, entity: number): boolean {
    const { planes } = this;
    const limit = -this.radius;
    const x = current.x[entity];
    const y = current.y[entity];
    const z = current.z[entity];
    if (!(Math.abs(x + y + z + limit) < Infinity)) return false;
    for (let i = 0; i < SIDES * 8; i += 8) {
      if (planes[i] * x + planes[i + 1] * y + planes[i + 2] * z + planes[i + 3] >= limit) continue;
      if (
        !this.reaches(i + 4, current, entity) &&
        !this.reaches(i, previous, entity) &&
        !this.reaches(i + 4, previous, entity)
      ) {
        return false;
      }
    }
    return true;
  }

  private reaches(i: number, { x, y, z }: PoseColumns, entity: number): boolean {
    const { planes } = this;
    return (
      planes[i] * x[entity] + planes[i + 1] * y[entity] + planes[i + 2] * z[entity] + planes[i + 3] >=
      -this.radius
    );
  }
}
