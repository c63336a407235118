import { mat4, type quat } from 'gl-matrix';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { bool, checked, color, data, f32, i32, oneOf } from '../../../ecs/fields';
import type { Values } from '../../../ecs/schema';
import type { EcsWorld } from '../../../ecs/world';
import { usageError } from '../../../errors';
import {
  type CameraPose,
  type Fit,
  type Lens,
  canvasToPixel,
  createMatrix,
  fitLens,
  pixelToClip,
  transformPoint,
  viewProjection,
} from '../../../frame/camera';
import type { Viewport } from '../../../frame/input';
import type { Size } from '../../../frame/media';
import type { Vec3 } from '../../../math/rotation';
import { cos, sin } from '../../../math/trigonometry';
import { type Assets, asset } from '../assets/assets';
import type { LayerInfo } from '../transform/appearance';
import { type Pose, Transform, createPose } from '../transform/transform';
import { spatialSlot, worldPose } from '../transform/world-pose';

const schema = {
  projection: oneOf(['orthographic', 'perspective']),
  /** The world units to show. With neither given, a unit is a CSS pixel; with one, the other follows the canvas. */
  width: f32(),
  height: f32(),
  /** On a canvas of another shape: add bars, show more, or scale by a whole number and then do either. */
  fit: oneOf(['letterbox', 'expand', 'pixel', 'pixel-expand']),
  zoom: f32(1),
  /** The vertical field of view of a perspective camera, in radians. */
  fov: f32(Math.PI / 3),
  near: f32(0.1),
  far: f32(10000),
  clearColor: color('black'),
  barColor: color('black'),
  active: bool(true),
  /** Cameras draw in ascending order. */
  order: i32(),
  /** The camera's part of the canvas, as fractions from the bottom left. */
  area: data({ x: 0, y: 0, width: 1, height: 1 }),
  /** The names of the layers to draw, or null for all; with a `target`, for all but screen layers. `except` leaves some of those out. */
  layers: checked(
    data<string[] | { except: string[] } | null>(null),
    (layers) => layers === null || Array.isArray(layers) || Array.isArray(layers?.except),
    'a list of names, { except: [names] } or null',
  ),
  /** A `renderTarget()` to draw to in place of the canvas. */
  target: asset('image'),
};

/** Looks down its own -z axis. A game without one is seen from the origin, one unit to a CSS pixel. */
export const Camera = component('tandem:Camera', schema, { with: [Transform], traits: ['animated'] });

/** A camera that draws in this frame. */
export interface ActiveCamera {
  readonly entity: Entity | null;
  readonly values: Readonly<Values<typeof schema>>;
  readonly lens: Lens;
  /** Its target's, if it has one. */
  readonly viewport?: Viewport;
}

/** Whether a camera with these fields draws a layer. */
export function drawsLayer({ layers, target }: ActiveCamera['values'], { name, space }: LayerInfo): boolean {
  if (Array.isArray(layers)) return layers.includes(name);
  return (!target || space === 'world') && !layers?.except.includes(name);
}

const DEFAULT_VALUES = Object.fromEntries(
  Object.entries(schema).map(([key, field]) => [key, field.initial]),
) as Values<typeof schema>;

function describeCamera(entity: Entity | null, values: ActiveCamera['values']): ActiveCamera {
  const { projection, fit, width, height, near, far, area, zoom } = values;
  if (!(width >= 0 && height >= 0 && zoom > 0 && near > 0 && far > near)) {
    throw usageError(
      `The Camera of entity ${entity} has size ${width}×${height}, zoom ${zoom}, near ${near} and far ${far}. ` +
        'The size must not be negative, zoom must be above 0, and 0 < near < far.',
    );
  }
  return { entity, values, lens: { projection, fit, width, height, near, far, area: { ...area } } };
}

const hasFiniteLens = ({ width, height, zoom, near, far }: ActiveCamera['values']): boolean =>
  Number.isFinite(width + height + zoom + near) && far > -Infinity;

function camerasInOrder(world: EcsWorld, haveTarget: boolean): ActiveCamera[] {
  const cameras = world
    .query(Camera, Transform)
    .map((entity) => ({ entity, values: world.get(entity, Camera) }))
    .filter(({ values }) => values.active && !!values.target === haveTarget && hasFiniteLens(values));
  const { spawnOrder } = world.entities;
  cameras.sort((a, b) => a.values.order - b.values.order || spawnOrder[a.entity] - spawnOrder[b.entity]);
  return cameras.map(({ entity, values }) => describeCamera(entity, values));
}

/** The canvas's cameras in drawing order, and never none. */
export function activeCameras(world: EcsWorld): ActiveCamera[] {
  const cameras = camerasInOrder(world, false);
  return cameras.length ? cameras : [describeCamera(null, DEFAULT_VALUES)];
}

/** The cameras whose targets are ready, in drawing order. */
export function targetCameras(world: EcsWorld & { readonly assets: Assets }): ActiveCamera[] {
  const { assets } = world;
  return camerasInOrder(world, true).flatMap((camera) => {
    const size = assets.valueOf<Size>(assets.code(camera.values.target!));
    return size ? { ...camera, viewport: { width: size.width, height: size.height, pixelRatio: 1 } } : [];
  });
}

export function cameraPose({ x, y, z, angle }: Pose, { zoom, fov }: ActiveCamera['values']): CameraPose {
  return { position: [x, y, z], rotation: [0, 0, sin(angle / 2), cos(angle / 2)], zoom, fov };
}

/** Where a camera is at this point of the tick. */
export function presentPose(world: EcsWorld, { entity, values }: ActiveCamera): CameraPose {
  if (!entity) return cameraPose(createPose(), values);
  const pose = cameraPose(worldPose(world, entity), values);
  const rotation = world.local(spatialSlot).correct?.(entity, createPose());
  return rotation ? { ...pose, rotation: [...rotation] as quat } : pose;
}

/** A place on the canvas as the game sees it. */
export interface ViewPoint {
  /** Where the line of sight meets the plane z = 0. */
  x: number;
  y: number;
  /** In the units of screen layers. */
  screenX: number;
  screenY: number;
}

/** The line of sight through a place on the canvas. */
export interface Sight {
  readonly camera: ActiveCamera;
  /** Where it crosses the camera's near and far planes. */
  readonly near: Vec3;
  readonly far: Vec3;
  readonly screenX: number;
  readonly screenY: number;
}

/** Takes CSS pixels from the canvas's top left, and looks through the first camera whose area holds them. */
export function sightAt(world: EcsWorld, viewport: Viewport, cssX: number, cssY: number): Sight {
  const [pixelX, pixelY] = canvasToPixel(viewport, cssX, cssY);
  const holdsPoint = ({ area }: Fit): boolean =>
    pixelX >= area.x && pixelX <= area.x + area.width && pixelY >= area.y && pixelY <= area.y + area.height;
  const cameras = activeCameras(world);
  const camera = cameras.find((other) => holdsPoint(fitLens(other.lens, viewport))) ?? cameras[0];

  const fit = fitLens(camera.lens, viewport);
  const [clipX, clipY] = pixelToClip(fit, [pixelX, pixelY]);
  const inverse = viewProjection(createMatrix(), camera.lens, presentPose(world, camera), fit);
  mat4.invert(inverse, inverse);
  const [near, far] = [-1, 1].map((z) => transformPoint(inverse, clipX, clipY, z));
  return { camera, near, far, screenX: (clipX * fit.width) / 2, screenY: (clipY * fit.height) / 2 };
}

export function canvasToWorld(world: EcsWorld, viewport: Viewport, cssX: number, cssY: number): ViewPoint {
  const { near, far, screenX, screenY } = sightAt(world, viewport, cssX, cssY);
  const along = near[2] === far[2] ? 0 : near[2] / (near[2] - far[2]);
  return {
    x: near[0] + (far[0] - near[0]) * along,
    y: near[1] + (far[1] - near[1]) * along,
    screenX,
    screenY,
  };
}
