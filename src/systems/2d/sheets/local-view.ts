import { vec3 } from 'gl-matrix';
import { hypot } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';
import type { RenderScene } from '../../core/extraction/scene';
import type { PoseColumns } from '../../core/transform/transform';

/** The result may be too large by about this share of its size, which bounds the search. */
const SLACK = 1 / 16;

/** An entity's plane at one tick, and a point on it in the form that a frustum tests. */
class Plane {
  readonly point = { x: new Float32Array(1), y: new Float32Array(1), z: new Float32Array(1) } as PoseColumns;
  readonly origin = new Float64Array(3);
  readonly right = new Float64Array(3);
  readonly up = new Float64Array(3);

  read({ graph: { rotations } }: RenderScene, poses: PoseColumns, e: number): void {
    const turned = rotations?.turned[e] === 1;
    const angle = turned ? 0 : poses.angle[e];
    vec3.set(this.origin, poses.x[e], poses.y[e], poses.z[e]);
    vec3.set(this.right, cos(angle) * poses.scaleX[e], sin(angle) * poses.scaleX[e], 0);
    vec3.set(this.up, -sin(angle) * poses.scaleY[e], cos(angle) * poses.scaleY[e], 0);
    if (!turned) return;
    const rotation = rotations.current.subarray(e * 4, e * 4 + 4);
    for (const axis of [this.right, this.up]) vec3.transformQuat(axis, axis, rotation);
  }

  at(x: number, y: number): PoseColumns {
    const { point, origin, right, up } = this;
    point.x[0] = origin[0] + right[0] * x + up[0] * y;
    point.y[0] = origin[1] + right[1] * x + up[1] * y;
    point.z[0] = origin[2] + right[2] * x + up[2] * y;
    return point;
  }
}

/** Finds the part of a large flat thing that the camera may see, in the entity's own units, by halving it. */
export class LocalView {
  left = 0.5;
  bottom = 0.5;
  right = 0.5;
  top = 0.5;
  private readonly now = new Plane();
  private readonly before = new Plane();
  private scaleX = 0.5;
  private scaleY = 0.5;
  private grain = 0.5;

  constructor(private readonly scene: RenderScene) {}

  /** Returns whether any of the rectangle is seen. `grain` is a size below which the answer need not be exact. */
  find(entity: number, left: number, bottom: number, right: number, top: number, grain: number): boolean {
    const { current, previous, opacity } = this.scene.graph;
    this.scaleX = Math.max(Math.abs(current.scaleX[entity]), Math.abs(previous.scaleX[entity]));
    this.scaleY = Math.max(Math.abs(current.scaleY[entity]), Math.abs(previous.scaleY[entity]));
    if (!opacity[entity] || !(this.scaleX * this.scaleY * grain > 0)) return false;
    this.now.read(this.scene, current, entity);
    this.before.read(this.scene, previous, entity);
    // Halving must end before a double runs out of digits.
    this.grain = Math.max(grain, 1e-14 * Math.max(-left, right, -bottom, top));
    this.left = this.bottom = Infinity;
    this.right = this.top = -Infinity;
    this.search(left, bottom, right, top);
    return this.left < this.right;
  }

  private search(left: number, bottom: number, right: number, top: number): void {
    if (left >= this.left && right <= this.right && bottom >= this.bottom && top <= this.top) return;
    const { frustum } = this.scene;
    const width = right - left;
    const height = top - bottom;
    const x = left + width / 2;
    const y = bottom + height / 2;
    frustum.radius = hypot(width * this.scaleX, height * this.scaleY) / 2;
    if (!frustum.sees(this.now.at(x, y), this.before.at(x, y), 0)) return;
    const found = Math.max(this.right - this.left, this.top - this.bottom);
    if (Math.max(width, height) <= Math.max(this.grain, found * SLACK)) {
      this.left = Math.min(this.left, left);
      this.bottom = Math.min(this.bottom, bottom);
      this.right = Math.max(this.right, right);
      this.top = Math.max(this.top, top);
    } else if (width > height) {
      this.search(left, bottom, x, top);
      this.search(x, bottom, right, top);
    } else {
      this.search(left, bottom, right, y);
      this.search(left, y, right, top);
    }
  }
}
