import { mat4, quat, vec3 } from 'gl-matrix';
import { createMatrix, viewMatrix } from '../../../frame/camera';
import type { Geometry } from '../../../frame/features/geometry';
import type { CameraView } from '../../../frame/frame';
import type { Light, ShadowView } from '../../../frame/features/meshes';
import { log, pow } from '../../../math/exponential';
import type { Quat, Vec3 } from '../../../math/rotation';
import { createPlacement } from '../space/placement';
import type { SceneRotations } from '../space/rotations';

/** A view that has no place among the maps yet. */
type LightView = Omit<ShadowView, 'map'>;

export type SkinSphere = Readonly<Record<'x' | 'y' | 'z' | 'radius', number>>;

/** What shadows need to know of a mesh's shape. */
export interface CasterShape {
  readonly geometry: Geometry;
  /** The middle of the geometry's bounds. */
  readonly center: Vec3;
  /** How far past the geometry's bounds shadows allow for what a shader moves. */
  readonly margin: number;
}

interface Sphere {
  readonly center: Vec3;
  readonly radius: number;
}

class Box {
  readonly min: Vec3 = [Infinity, Infinity, Infinity];
  readonly max: Vec3 = [-Infinity, -Infinity, -Infinity];

  include(center: Vec3, extent: Vec3): void {
    for (let i = 0; i < 3; i++) {
      this.min[i] = Math.min(this.min[i], center[i] - extent[i]);
      this.max[i] = Math.max(this.max[i], center[i] + extent[i]);
    }
  }

  distanceTo(point: Vec3): number {
    return vec3.distance(point, vec3.min([0, 0, 0], vec3.max([0, 0, 0], point, this.min), this.max));
  }

  get sphere(): Sphere {
    return {
      center: vec3.lerp([0, 0, 0], this.min, this.max, 0.5) as Vec3,
      radius: vec3.distance(this.min, this.max) / 2,
    };
  }
}

/** Where the shadow casters are, so that the maps suit a scene of any scale. */
export class CasterBounds {
  count = 0;
  readonly all = new Box();
  /** Without the largest mesh, which is often a floor far wider than what stands on it. */
  readonly rest = new Box();
  private readonly largest = { center: [0, 0, 0] as Vec3, extent: [0, 0, 0] as Vec3 };
  private readonly placement = createPlacement();
  private readonly matrix = createMatrix();
  private readonly center: Vec3 = [0, 0, 0];
  private readonly extent: Vec3 = [0, 0, 0];

  constructor(private readonly rotations: SceneRotations) {}

  add(entity: number, group: CasterShape, skin?: SkinSphere): void {
    const { center, extent, matrix, largest } = this;
    const { position, rotation, scale } = this.rotations.place(entity, false, this.placement);
    mat4.fromRotationTranslationScale(matrix, rotation, position, scale);
    vec3.transformMat4(center, group.center, matrix);
    vec3.zero(extent);
    for (let i = 0; i < 9; i++) {
      const axis = Math.floor(i / 3);
      const half = group.geometry.bounds.max[axis] - group.center[axis];
      extent[i % 3] += Math.abs(matrix[axis * 4 + (i % 3)]) * (half + group.margin);
    }
    // A skin follows its joints, not its own entity.
    if (skin) {
      vec3.set(center, skin.x, skin.y, skin.z);
      extent.fill(skin.radius);
    }
    if (!Number.isFinite(vec3.squaredLength(center) + vec3.squaredLength(extent))) return;
    this.all.include(center, extent);
    const isLargest = !this.count || vec3.squaredLength(extent) > vec3.squaredLength(largest.extent);
    if (this.count++) {
      this.rest.include(isLargest ? largest.center : center, isLargest ? largest.extent : extent);
    }
    if (!isLargest) return;
    vec3.copy(largest.center, center);
    vec3.copy(largest.extent, extent);
  }
}

/** Each finer view spans at most this share of the next; a smaller gain is not worth drawing the casters again. */
const WORTHWHILE_SHARE = 0.6;
const MAX_VIEWS = 4;
/** Views around the camera differ in size by about this factor, or by more if too few would not reach. */
const CASCADE_STEP = 3.5;
/** A camera's near plane is the best hint at how close it comes to things: a tenth of a metre gives 4 m. */
const FINEST_OVER_NEAR = 40;
/** Room for the filter, and for meshes that are drawn a little behind their tick. */
const PADDING = 1.05;

/** Nested views, finest first. */
export function directionalShadowViews(
  light: Light,
  casters: CasterBounds,
  camera: CameraView,
  distance: number,
  size: number,
): LightView[] {
  const all = casters.all.sphere;
  const { lens, pose } = camera;
  const ahead = vec3.transformQuat([0, 0, 0], [0, 0, -1], pose.rotation);
  const along = (depth: number, radius: number): Sphere => ({
    center: vec3.scaleAndAdd([0, 0, 0], pose.position, ahead, depth) as Vec3,
    radius,
  });
  const nearCamera = (radius: number): Sphere => along(radius * 0.7, radius);

  const spheres = [distance > 0 && distance * 0.6 < all.radius ? nearCamera(distance * 0.6) : all];
  const rest = casters.count > 1 ? casters.rest.sphere : all;
  if (spheres[0] === all && rest.radius < all.radius * WORTHWHILE_SHARE) spheres.unshift(rest);
  const widest = spheres[0].radius;

  if (lens.projection === 'orthographic') {
    // Everything is seen at one scale, so one view serves: where the picture meets the level of the scene.
    const depth = (rest.center[1] - pose.position[1]) / ahead[1];
    const radius = Math.max(lens.width, lens.height) / pose.zoom / Math.sqrt(Math.abs(ahead[1]));
    if (radius > 0 && radius < widest * WORTHWHILE_SHARE) spheres.unshift(along(depth, radius));
  } else {
    // Nothing here depends on where among the meshes a camera is, so no view changes size as it walks about.
    const finest = Math.max(
      lens.near * FINEST_OVER_NEAR,
      casters.all.distanceTo(pose.position as Vec3) * 1.5,
    );
    const wanted = Math.ceil(log((widest * WORTHWHILE_SHARE) / finest) / log(CASCADE_STEP));
    const count = Math.min(wanted, MAX_VIEWS - spheres.length);
    for (let view = count - 1; view >= 0; view--) {
      spheres.unshift(nearCamera(finest * pow(widest / finest, view / count)));
    }
  }
  return spheres.map((sphere) => parallelView(light, sphere, all, size));
}

function parallelView({ pose }: Light, sphere: Sphere, all: Sphere, size: number): LightView {
  // A size that changes in steps, and a centre on the texel grid, keep edges from crawling as things move.
  const radius = pow(2, Math.ceil((log(Math.max(sphere.radius, 1e-6) * PADDING) / Math.LN2) * 4) / 4);
  const texelSize = (2 * radius) / size;
  const matrix = mat4.fromQuat(createMatrix(), quat.conjugate([0, 0, 0, 1], pose.rotation));
  const [x, y] = [...vec3.transformMat4([0, 0, 0], sphere.center, matrix)].map(
    (at) => Math.round(at / texelSize) * texelSize,
  );
  const depth = -vec3.transformMat4([0, 0, 0], all.center, matrix)[2];
  const reach = all.radius * PADDING + texelSize;
  const projection = mat4.ortho(
    createMatrix(),
    x - radius,
    x + radius,
    y - radius,
    y + radius,
    depth - reach,
    depth + reach,
  );
  return { matrix: mat4.multiply(matrix, projection, matrix) as Float64Array, texelSize };
}

/** The tangent of the widest half angle that one map can serve, about 80°. */
const WIDEST_SPOT = 5.7;
/** Keeps the depth buffer's precision; whatever is nearer to the lamp casts no shadow. */
const NEAR_OVER_FAR = 0.002;

export function spotShadowView(light: Light, casters: CasterBounds, size: number): LightView {
  const cosine = light.shape[1];
  const slope = Math.min((Math.sqrt(1 - cosine * cosine) / cosine) * PADDING, WIDEST_SPOT);
  return lampView(light, light.pose.rotation, slope, casters, size);
}

const HALF = Math.SQRT1_2;
/** Rotations that look down, along the four level axes, and up. */
const CUBE_FACES: Quat[] = [
  [-HALF, 0, 0, HALF],
  [0, 0, 0, 1],
  [0, HALF, 0, HALF],
  [0, 1, 0, 0],
  [0, -HALF, 0, HALF],
  [HALF, 0, 0, HALF],
];

/** The six faces of a cube, which overlap a little. Each takes a quarter of a map. */
export function pointShadowViews(light: Light, casters: CasterBounds, size: number): LightView[] {
  return CUBE_FACES.map((rotation, face) => ({
    ...lampView(light, rotation, PADDING, casters, size / 2),
    corner: [(face & 1) / 2, (face & 2) / 4],
  }));
}

/** `slope` is the tangent of its half angle. */
function lampView(
  { pose, range }: Light,
  rotation: Quat,
  slope: number,
  casters: CasterBounds,
  size: number,
): LightView {
  const { position } = pose;
  const { center, radius } = casters.all.sphere;
  const far = Math.min(range || Infinity, (vec3.distance(position, center) + radius) * PADDING);
  const near = far * NEAR_OVER_FAR;
  const half = near * slope;
  const matrix = mat4.frustum(createMatrix(), -half, half, -half, half, near, far);
  mat4.multiply(matrix, matrix, viewMatrix(createMatrix(), { position, rotation }));
  return { matrix: matrix as Float64Array, texelSize: (2 * slope) / size };
}
