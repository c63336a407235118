import type { Entity } from '../../ecs/entity';
import { type Fit, backingSize, fitLens } from '../../frame/camera';
import type { Viewport } from '../../frame/input';
import { type ActiveCamera, drawsLayer } from '../core/camera/camera';
import { cameraFor } from '../core/camera/for-camera';
import type { World } from '../core/world';
import { Theme } from './theme';

/** The room in which UI is placed. */
export interface Screen {
  /** In UI units. */
  readonly width: number;
  readonly height: number;
  /** Screen units to a UI unit. */
  readonly unit: number;
  /** Its middle, in screen units. */
  readonly x: number;
  readonly y: number;
}

/** The camera in whose units an entity's UI is laid out on a layer. */
export function hostOf(
  world: World,
  cameras: readonly ActiveCamera[],
  e: Entity,
  layer: number,
): ActiveCamera {
  const own = cameraFor(world, e);
  const drawing = cameras.filter(({ values }) => drawsLayer(values, world.layers[layer]));
  return (
    drawing.find(({ entity }) => own && entity === own) ??
    drawing.findLast(({ values }) => Array.isArray(values.layers)) ??
    drawing[0] ??
    cameras[0]
  );
}

/** The part of a picture that no notch, rounded corner or bar of the system covers. */
function safePart(picture: Fit['picture'], viewport: Viewport): Fit['picture'] {
  const { insets, pixelRatio } = viewport;
  if (!insets) return picture;
  const [canvasWidth, canvasHeight] = backingSize(viewport);
  const x = Math.max(picture.x, insets.left * pixelRatio);
  const y = Math.max(picture.y, insets.bottom * pixelRatio);
  const width = Math.min(picture.x + picture.width, canvasWidth - insets.right * pixelRatio) - x;
  const height = Math.min(picture.y + picture.height, canvasHeight - insets.top * pixelRatio) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : picture;
}

/** The safe part of the picture of `seen`, in the units of the camera that draws the UI. */
export function screenOf(world: World, host: ActiveCamera, seen = host): Screen {
  const { viewport } = world.input;
  const { width, height, picture } = fitLens(host.lens, viewport);
  const { units, scale } = world.resource(Theme);
  const unit = (units === 'camera' ? 1 : (width / picture.width) * viewport.pixelRatio) * scale;
  if (seen === host && !viewport.insets)
    return { width: width / unit, height: height / unit, unit, x: 0, y: 0 };
  const area = safePart(fitLens(seen.lens, viewport).picture, viewport);
  const [across, up] = [width / picture.width, height / picture.height];
  return {
    width: (area.width * across) / unit,
    height: (area.height * up) / unit,
    unit,
    x: (area.x + area.width / 2 - picture.x - picture.width / 2) * across,
    y: (area.y + area.height / 2 - picture.y - picture.height / 2) * up,
  };
}

/** Where a box without a parent box is placed: in the picture of its `ForCamera`, or else of the one that draws it. */
export function screenFor(
  world: World,
  cameras: readonly ActiveCamera[],
  root: Entity,
  layer: number,
): Screen {
  const own = cameraFor(world, root);
  const seen = cameras.find(({ entity }) => own && entity === own);
  return screenOf(world, hostOf(world, cameras, root, layer), seen);
}
