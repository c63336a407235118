import { vec3, vec4 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, usageError } from '../../../errors';
import { createMatrix, fitLens, projectToCanvas, projectionMatrix, viewMatrix } from '../../../frame/camera';
import type { Vec3 } from '../../../math/rotation';
import { activeCameras, presentPose } from '../../core/camera/camera';
import type { World } from '../../core/world';
import { worldPosition } from './aiming';
import { checkVector } from './check-vector';

/** Where a point of the world is drawn. */
export interface ScreenPoint {
  /** In the units of screen layers, from the middle of the camera's picture, with y up. */
  readonly screenX: number;
  readonly screenY: number;
  /** CSS pixels from the canvas's top left. */
  readonly canvasX: number;
  readonly canvasY: number;
  /** How far it is in front of the camera. Below 0, it is behind. */
  readonly depth: number;
  /** Whether it is within the picture, and between the near and far planes. A mesh may still hide it. */
  readonly inView: boolean;
}

const IDENTITY = createMatrix();

/**
 * Where a point or an entity is in the picture of a camera, by default the first. A point behind the camera keeps its
 * side, so that an arrow towards it shows the way to turn.
 */
export function worldToScreen(
  world: World,
  target: Readonly<Vec3> | Entity,
  options: { readonly camera?: Entity } = {},
): ScreenPoint {
  checkOptions('worldToScreen', options, ['camera']);
  if (world.side === 'shared')
    throw usageError(
      'worldToScreen() was called in the shared part, which has no screen. Call it in a local system.',
    );
  if (typeof target !== 'number') checkVector('worldToScreen', 'point', target);
  const camera = activeCameras(world).find(({ entity }) => !options.camera || entity === options.camera);
  if (!camera) {
    throw usageError(
      `worldToScreen() got entity ${options.camera} as its camera. Give one with an active Camera that draws to the canvas.`,
    );
  }
  const { viewport } = world.input;
  const fit = fitLens(camera.lens, viewport);
  const pose = presentPose(world, camera);
  const point = typeof target === 'number' ? worldPosition(world, target) : target;
  const seen = vec3.transformMat4([0, 0, 0], point, viewMatrix(createMatrix(), pose)) as Vec3;
  const projection = projectionMatrix(createMatrix(), camera.lens, pose, fit);
  const [x, y, z, w] = vec4.transformMat4([0, 0, 0, 0], [...seen, 1], projection);
  // Level with the camera, the answer is far off but finite.
  const divisor = Math.max(Math.abs(w), 1e-6);
  const canvas = projectToCanvas(IDENTITY, fit, viewport, [x / divisor, y / divisor, 0]);
  return {
    screenX: ((x / divisor) * fit.width) / 2,
    screenY: ((y / divisor) * fit.height) / 2,
    canvasX: canvas.x,
    canvasY: canvas.y,
    depth: -seen[2],
    inView: Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= w,
  };
}
