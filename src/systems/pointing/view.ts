import { mat4, quat, vec3 } from 'gl-matrix';
import type { Entity } from '../../ecs/entity';
import {
  type Fit,
  canvasToPixel,
  createMatrix,
  fitLens,
  pixelToClip,
  projectToCanvas,
  screenProjection,
  transformPoint,
  viewProjection,
} from '../../frame/camera';
import type { Viewport } from '../../frame/input';
import { packColor } from '../../math/color';
import type { Point } from '../../math/point';
import type { Vec3 } from '../../math/rotation';
import { type ActiveCamera, activeCameras, drawsLayer, presentPose } from '../core/camera/camera';
import { soleCamera } from '../core/camera/for-camera';
import { layerOf } from '../core/transform/ancestors';
import { type Pose, applyParent, createPose } from '../core/transform/transform';
import { spatialSlot, worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';

/** Two points on a line of sight. */
export type Ray = readonly [near: Vec3, far: Vec3];

/** One camera's picture on the canvas. */
export class View {
  readonly fit: Fit;
  readonly towardsCamera: Vec3;
  private readonly matrices: Record<'world' | 'screen', mat4>;

  constructor(
    private readonly world: World,
    readonly camera: ActiveCamera,
    private readonly viewport: Viewport,
  ) {
    const pose = presentPose(world, camera);
    const isTilted = pose.rotation[0] !== 0 || pose.rotation[1] !== 0;
    this.towardsCamera = [0, 0, 1];
    if (isTilted) vec3.transformQuat(this.towardsCamera, this.towardsCamera, pose.rotation);
    this.fit = fitLens(camera.lens, viewport);
    this.matrices = {
      world: viewProjection(createMatrix(), camera.lens, pose, this.fit),
      screen: screenProjection(createMatrix(), this.fit),
    };
  }

  get isOpaque(): boolean {
    return packColor(this.camera.values.clearColor) >>> 24 === 255;
  }

  shows(layer: number): boolean {
    return drawsLayer(this.camera.values, this.world.layers[layer]);
  }

  /** Whether its camera draws the entity, wherever that is. */
  draws(entity: Entity): boolean {
    const { world, camera } = this;
    return (
      this.shows(layerOf(world, entity)) && (soleCamera(world, entity) ?? camera.entity) === camera.entity
    );
  }

  /** Places on the canvas are CSS pixels from its top left. */
  holds(place: Point): boolean {
    return this.toClip(place).every((coordinate) => Math.abs(coordinate) <= 1);
  }

  ray(place: Point, layer: number): Ray {
    const inverse = createMatrix();
    mat4.invert(inverse, this.matrices[this.world.layers[layer].space]);
    const [x, y] = this.toClip(place);
    return [transformPoint(inverse, x, y, -1), transformPoint(inverse, x, y, 1)];
  }

  toCanvas(point: Vec3, layer: number): Point {
    return projectToCanvas(this.matrices[this.world.layers[layer].space], this.fit, this.viewport, point);
  }

  private toClip({ x, y }: Point): [number, number] {
    return pixelToClip(this.fit, canvasToPixel(this.viewport, x, y));
  }
}

/** The one on top comes first. */
export function viewsOf(world: World, viewport = world.input.viewport): View[] {
  return activeCameras(world)
    .map((camera) => new View(world, camera, viewport))
    .reverse();
}

/** Where a ray meets the plane at `z`; NaN if that is behind the camera. */
export function meet({ 0: near, 1: far }: Ray, z: number, out: Point): Point {
  const along = (z - near[2]) / (far[2] - near[2]);
  // Flat pictures show what lies beyond their near and far planes too.
  const isFlat = near[0] === far[0] && near[1] === far[1];
  const share = isFlat ? 0 : along >= 0 ? along : NaN;
  out.x = near[0] + (far[0] - near[0]) * share;
  out.y = near[1] + (far[1] - near[1]) * share;
  return out;
}

const [offset, turnBack] = [createPose(), createPose()];
const inverseTurn: quat = [0, 0, 0, 1];
const turnedRay: Ray = [
  [0, 0, 0],
  [0, 0, 0],
];

/** Where a ray meets an entity's plane, in its own units. It leaves the entity's world pose in `pose`. */
export function meetEntity(
  world: World,
  entity: Entity,
  ray: Ray,
  out: Point,
  pose: Pose = createPose(),
): Point {
  worldPose(world, entity, pose);
  const rotation = world.local(spatialSlot).correct?.(entity, pose);
  if (rotation && (rotation[0] || rotation[1])) {
    quat.conjugate(inverseTurn, rotation);
    for (let end = 0; end < 2; end++) {
      const point = vec3.set(
        turnedRay[end],
        ray[end][0] - pose.x,
        ray[end][1] - pose.y,
        ray[end][2] - pose.z,
      );
      vec3.transformQuat(point, point, inverseTurn);
    }
    meet(turnedRay, 0, out);
  } else {
    meet(ray, pose.z, out);
    offset.x = out.x - pose.x;
    offset.y = out.y - pose.y;
    offset.angle = 0;
    turnBack.angle = -pose.angle;
    applyParent(turnBack, offset);
    out.x = offset.x;
    out.y = offset.y;
  }
  out.x /= pose.scaleX;
  out.y /= pose.scaleY;
  return out;
}
