import { mat3, vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Geometry } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';
import { memoize } from '../../../math/memoize';
import { createPlacement } from '../space/placement';
import { Beam, Bvh, type Boxes, Region } from './bvh';
import type { Triangle } from './triangle';

/** Geometry that is rewritten every tick is seldom asked more often, and so is spared a tree. */
const SCANS_BEFORE_TREE = 6;
/** Of a mesh's size: keeps rounding from ruling out a triangle that is only just touched. */
const PADDING = 1e-6;

const indexOf = memoize(({ positions, indices, bounds }: Geometry): Bvh => {
  const count = (indices?.length ?? positions.length / 3) / 3;
  const padding = (vec3.length(bounds.min) + vec3.length(bounds.max)) * PADDING;
  const boxes = new Float32Array(count * 6);
  for (let triangle = 0; triangle < count; triangle++) {
    const first = triangle * 3;
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[(indices ? indices[first] : first) * 3 + axis];
      const b = positions[(indices ? indices[first + 1] : first + 1) * 3 + axis];
      const c = positions[(indices ? indices[first + 2] : first + 2) * 3 + axis];
      boxes[triangle * 6 + axis] = Math.min(a, b, c) - padding;
      boxes[triangle * 6 + 3 + axis] = Math.max(a, b, c) + padding;
    }
  }
  return new Bvh(boxes, count, SCANS_BEFORE_TREE);
});

const localBeam = new Beam();
const localRegion = new Region();
const found: number[] = [];
const point: Vec3 = [0, 0, 0];

/**
 * A geometry where its entity puts it. Only the search for triangles is in the geometry's own space; they are
 * measured in the world's, so no scale distorts a distance or a normal.
 */
export class PlacedMesh {
  readonly placement = createPlacement();
  geometry!: Geometry;
  /** The refresh that last placed it. */
  placedAt = 0;
  /** Its rotation, column by column. */
  private readonly axes = [0, 0, 0, 0, 0, 0, 0, 0, 0];

  constructor(readonly entity: Entity) {}

  /** Call when the placement or the geometry has changed. Writes the box around it, an empty one for NaN. */
  update(boxes: Boxes, at: number): void {
    const { axes, placement } = this;
    const { min, max } = this.geometry.bounds;
    mat3.fromQuat(axes, placement.rotation);
    this.toWorld(vec3.lerp(point, min, max, 0.5) as Vec3);
    const padding = (vec3.length(min) + vec3.length(max)) * vec3.length(placement.scale) * PADDING;
    const isFinite = Number.isFinite(point[0] + point[1] + point[2] + padding);
    for (let i = 0; i < 3; i++) {
      let extent = padding;
      for (let j = 0; j < 3; j++)
        extent += Math.abs(axes[j * 3 + i] * placement.scale[j] * (max[j] - min[j])) / 2;
      boxes[at + i] = isFinite ? point[i] - extent : Infinity;
      boxes[at + 3 + i] = isFinite ? point[i] + extent : -Infinity;
    }
  }

  /** The triangles that a beam may cross, in a list that the next search reuses. */
  alongBeam({ origin, direction, length }: Beam): readonly number[] {
    this.toLocal(localBeam.origin, vec3.subtract(point, origin, this.placement.position) as Vec3);
    this.toLocal(localBeam.direction, direction);
    localBeam.length = length;
    return indexOf(this.geometry).find(localBeam, found);
  }

  /** The triangles that may reach into a region, likewise. */
  inRegion({ center, extent }: Region): readonly number[] {
    const { axes, placement } = this;
    this.toLocal(localRegion.center, vec3.subtract(point, center, placement.position) as Vec3);
    for (let i = 0; i < 3; i++) {
      let reach = 0;
      for (let j = 0; j < 3; j++) reach += Math.abs(axes[i * 3 + j]) * extent[j];
      localRegion.extent[i] = reach / Math.abs(placement.scale[i]);
    }
    return indexOf(this.geometry).find(localRegion, found);
  }

  /** Returns false for a triangle without area. */
  read(index: number, out: Triangle): boolean {
    const { positions, indices } = this.geometry;
    const { scale } = this.placement;
    const isMirrored = scale[0] * scale[1] * scale[2] < 0;
    for (let i = 0; i < 3; i++) {
      const at = (indices ? indices[index * 3 + i] : index * 3 + i) * 3;
      const corner = out.corners[isMirrored ? 2 - i : i];
      this.toWorld(vec3.set(corner, positions[at], positions[at + 1], positions[at + 2]) as Vec3);
    }
    return out.measure();
  }

  private toWorld(place: Vec3): void {
    vec3.transformMat3(place, vec3.multiply(place, place, this.placement.scale), this.axes);
    vec3.add(place, place, this.placement.position);
  }

  /** Along an axis that is squashed flat, every coordinate is as good as another, which NaN stands for. */
  private toLocal(out: Vec3, offset: Readonly<Vec3>): void {
    const { axes } = this;
    for (let i = 0; i < 3; i++) {
      const along = axes[i * 3] * offset[0] + axes[i * 3 + 1] * offset[1] + axes[i * 3 + 2] * offset[2];
      out[i] = along / (this.placement.scale[i] || NaN);
    }
  }
}
