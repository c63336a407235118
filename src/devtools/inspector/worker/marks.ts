import { vec4 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import { backingSize, createMatrix, fitLens, screenProjection, viewProjection } from '../../../frame/camera';
import type { Viewport } from '../../../frame/input';
import type { Vec2 } from '../../../math/point';
import { activeCameras, presentPose } from '../../../systems/core/camera/camera';
import { Collider } from '../../../systems/2d/collision/collider';
import { layerOf } from '../../../systems/core/transform/ancestors';
import { Transform, createPose } from '../../../systems/core/transform/transform';
import { worldPose } from '../../../systems/core/transform/world-pose';
import type { World } from '../../../systems/core/world';

/** The page draws these one by one. */
const MAX_OUTLINES = 2000;
const CIRCLE = Array.from({ length: 24 }, (_, i) => [
  Math.cos((i * Math.PI) / 12),
  Math.sin((i * Math.PI) / 12),
]);
const BOX = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** What to draw over the game, in CSS pixels, as the first camera sees it. */
export interface Marks {
  readonly outlines: { readonly sensor: boolean; readonly points: Vec2[] }[];
  /** Whether there are more in view than are listed. */
  readonly cut: boolean;
  readonly selected?: Vec2;
}

export function markWorld(
  world: World,
  viewport: Viewport,
  colliders: boolean,
  selected: Entity | null,
): Marks {
  const [camera] = activeCameras(world);
  const fit = fitLens(camera.lens, viewport);
  const [width, height] = backingSize(viewport);
  const matrices = {
    world: viewProjection(createMatrix(), camera.lens, presentPose(world, camera), fit),
    screen: screenProjection(createMatrix(), fit),
  };
  /** Not a number behind the camera. */
  const project = (space: keyof typeof matrices, x: number, y: number, z: number): Vec2 => {
    const clip = vec4.transformMat4([0, 0, 0, 0], [x, y, z, 1], matrices[space]);
    const w = clip[3] > 0 ? clip[3] : NaN;
    const pixelX = fit.picture.x + ((clip[0] / w + 1) / 2) * fit.picture.width;
    const pixelY = fit.picture.y + ((clip[1] / w + 1) / 2) * fit.picture.height;
    return [(pixelX / width) * viewport.width, (1 - pixelY / height) * viewport.height];
  };
  const spaceOf = (entity: Entity): keyof typeof matrices => world.layers[layerOf(world, entity)].space;

  const outlines: Marks['outlines'] = [];
  const pose = createPose();
  for (const entity of colliders ? world.query(Collider, Transform) : []) {
    const { x, y, z, angle, scaleX, scaleY } = worldPose(world, entity, pose);
    const collider = world.get(entity, Collider);
    const polygon = collider.shape === 'polygon' || collider.shape === 'auto' ? collider.points : null;
    const isBox =
      collider.shape === 'box' || (collider.shape === 'auto' && !!(collider.width || collider.height));
    const radius = collider.radius * Math.max(Math.abs(scaleX), Math.abs(scaleY));
    const size = isBox ? [(collider.width * scaleX) / 2, (collider.height * scaleY) / 2] : [radius, radius];
    const half = polygon ? [scaleX, scaleY] : size;
    const [cos, sin, space] = [Math.cos(angle), Math.sin(angle), spaceOf(entity)];
    const place = (shape: readonly (readonly number[])[]): Vec2[] =>
      shape.map(([across, up]) => {
        const [u, v] = [
          collider.offsetX * scaleX + across * half[0],
          collider.offsetY * scaleY + up * half[1],
        ];
        return project(space, x + u * cos - v * sin, y + u * sin + v * cos, z);
      });
    const corners = place(polygon ?? BOX);
    const isBeyond = (size: number, axis: number): boolean =>
      corners.every((point) => !(point[axis] >= 0)) || corners.every((point) => point[axis] > size);
    if ([viewport.width, viewport.height].some(isBeyond)) continue;
    if (
      outlines.push({ sensor: collider.sensor, points: polygon || isBox ? corners : place(CIRCLE) }) >
      MAX_OUTLINES
    )
      break;
  }
  const at = selected && world.has(selected, Transform) ? worldPose(world, selected) : undefined;
  return {
    cut: outlines.length > MAX_OUTLINES,
    outlines: outlines.slice(0, MAX_OUTLINES),
    selected: at && project(spaceOf(selected!), at.x, at.y, at.z),
  };
}
