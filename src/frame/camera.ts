import { mat4, type quat, vec4 } from 'gl-matrix';
import type { Point } from '../math/point';
import type { Vec3 } from '../math/rotation';
import { tan } from '../math/trigonometry';
import type { Viewport } from './input';

/** In device pixels, from the bottom left. */
export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** What a camera shows, apart from where it is. The fields are those of the `Camera` component. */
export interface Lens {
  readonly projection: 'orthographic' | 'perspective';
  readonly fit: 'letterbox' | 'expand' | 'pixel' | 'pixel-expand';
  readonly width: number;
  readonly height: number;
  readonly near: number;
  readonly far: number;
  /** Fractions of the canvas, from its bottom left. */
  readonly area: Rect;
}

/** What is blended between ticks. */
export interface CameraPose {
  readonly position: Vec3;
  readonly rotation: quat;
  readonly zoom: number;
  readonly fov: number;
}

/** Where a camera's picture lies on the canvas. */
export interface Fit {
  /** Device pixels from the bottom left: the camera's whole area, and the picture within its bars. */
  readonly area: Rect;
  readonly picture: Rect;
  /** The picture's size in screen units, which are world units at zoom 1. */
  readonly width: number;
  readonly height: number;
}

/** A canvas's width and height in device pixels. */
export function backingSize({ width, height, pixelRatio }: Viewport): [number, number] {
  return [Math.max(1, Math.round(width * pixelRatio)), Math.max(1, Math.round(height * pixelRatio))];
}

/** Whether a lens scales by a whole number, and snaps sprites to device pixels. */
export const keepsPixels = ({ fit }: Lens): boolean => fit.startsWith('pixel');

/** Both threads call this, so the picture, culling and the pointer agree. */
export function fitLens(lens: Lens, viewport: Viewport): Fit {
  const [canvasWidth, canvasHeight] = backingSize(viewport);
  const x = Math.round(lens.area.x * canvasWidth);
  const y = Math.round(lens.area.y * canvasHeight);
  const area = {
    x,
    y,
    width: Math.max(1, Math.round((lens.area.x + lens.area.width) * canvasWidth) - x),
    height: Math.max(1, Math.round((lens.area.y + lens.area.height) * canvasHeight) - y),
  };
  // A side given as 0 divides to Infinity, and so sets no limit.
  const limit = Math.min(area.width / lens.width, area.height / lens.height);
  let pixelsPerUnit = limit === Infinity ? viewport.pixelRatio : limit;
  if (keepsPixels(lens) && pixelsPerUnit >= 1) pixelsPerUnit = Math.floor(pixelsPerUnit + 1e-9);

  const fitSide = (room: number, units: number): [pixels: number, units: number] =>
    units && !lens.fit.endsWith('expand')
      ? [Math.max(1, Math.round(units * pixelsPerUnit)), units]
      : [room, room / pixelsPerUnit];
  const [pictureWidth, width] = fitSide(area.width, lens.width);
  const [pictureHeight, height] = fitSide(area.height, lens.height);
  const picture = {
    x: x + ((area.width - pictureWidth) >> 1),
    y: y + ((area.height - pictureHeight) >> 1),
    width: pictureWidth,
    height: pictureHeight,
  };
  return { area, picture, width, height };
}

/** A matrix of doubles: floats would blur a camera that is far from the origin. */
export function createMatrix(): mat4 {
  // A typed array of this size lives outside the heap, and costs far more to make.
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

/** From a screen layer's units to clip space. */
export function screenProjection(out: mat4, { width, height }: Fit): mat4 {
  return mat4.ortho(out, -width / 2, width / 2, -height / 2, height / 2, -1, 1);
}

/** From a camera's own space to clip space. */
export function projectionMatrix(out: mat4, lens: Lens, pose: CameraPose, fit: Fit): mat4 {
  if (lens.projection === 'orthographic') {
    const right = fit.width / 2 / pose.zoom;
    const top = fit.height / 2 / pose.zoom;
    // It also sees behind itself, so that a camera and its sprites can all stay at z = 0.
    return mat4.ortho(out, -right, right, -top, top, -lens.far, lens.far);
  }
  // The field of view spans the declared height; an expanded picture shows more.
  const top = ((lens.near * tan(pose.fov / 2)) / pose.zoom) * (lens.height ? fit.height / lens.height : 1);
  const right = (top * fit.width) / fit.height;
  return mat4.frustum(out, -right, right, -top, top, lens.near, lens.far);
}

/** From the world to a camera's own space. */
export function viewMatrix(out: mat4, pose: Pick<CameraPose, 'position' | 'rotation'>): mat4 {
  return (
    mat4.invert(out, mat4.fromRotationTranslation(out, pose.rotation, pose.position)) ?? mat4.identity(out)
  );
}

/** From the world to clip space. */
export function viewProjection(out: mat4, lens: Lens, pose: CameraPose, fit: Fit): mat4 {
  return mat4.multiply(out, projectionMatrix(createMatrix(), lens, pose, fit), viewMatrix(out, pose));
}

/** A point through a projection, or back through its inverse. */
export function transformPoint(matrix: mat4, x: number, y: number, z: number): Vec3 {
  const point = vec4.transformMat4([0, 0, 0, 0], [x, y, z, 1], matrix);
  return [point[0] / point[3], point[1] / point[3], point[2] / point[3]];
}

/** From CSS pixels from the canvas's top left, to device pixels from its bottom left. */
export function canvasToPixel(viewport: Viewport, cssX: number, cssY: number): [number, number] {
  const [width, height] = backingSize(viewport);
  return [(cssX / (viewport.width || 1)) * width, (1 - cssY / (viewport.height || 1)) * height];
}

/** From device pixels, to -1 to 1 across the picture. */
export function pixelToClip({ picture }: Fit, [x, y]: readonly number[]): [number, number] {
  return [((x - picture.x) / picture.width) * 2 - 1, ((y - picture.y) / picture.height) * 2 - 1];
}

/** Where a matrix draws a point, in CSS pixels from the canvas's top left. */
export function projectToCanvas(
  matrix: mat4,
  { picture }: Fit,
  viewport: Viewport,
  [x, y, z]: readonly number[],
): Point {
  const [clipX, clipY] = transformPoint(matrix, x, y, z);
  const [width, height] = backingSize(viewport);
  const pixelX = picture.x + ((clipX + 1) / 2) * picture.width;
  const pixelY = picture.y + ((clipY + 1) / 2) * picture.height;
  return { x: (pixelX / width) * viewport.width, y: (1 - pixelY / height) * viewport.height };
}
