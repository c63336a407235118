import { mat4, quat, vec3 } from 'gl-matrix';
import type { Entity, EntityRef } from '../../../ecs/entity';
import {
  canvasToPixel,
  createMatrix,
  fitLens,
  pixelToClip,
  screenProjection,
  transformPoint,
  viewProjection,
} from '../../../frame/camera';
import type { Viewport } from '../../../frame/input';
import type { Extraction } from '../../../systems/core/extraction/extraction';
import { findDrawable } from '../../../systems/core/extraction/scene';
import { quadExtractor } from '../../../systems/core/quads/quad-writer';

/** A quad that covers more than this share of the picture is a backdrop or a veil, and comes last. */
const BACKDROP_SHARE = 0.25;

export interface Hit {
  readonly id: Entity;
  readonly ref: EntityRef;
}

interface Sight {
  readonly near: vec3;
  readonly far: vec3;
  /** In square units, for a flat view. */
  readonly area: number;
}

/**
 * Listens in on the making of frames, so that whatever is drawn can be picked, by the bounds that it is drawn
 * with. The result ends that, and lists what lies under the point: quads from the top down, then meshes from
 * the smallest up.
 */
export function watchDrawing(scene: Extraction, viewport: Viewport, cssX: number, cssY: number): () => Hit[] {
  const { world, graph, frustum } = scene;
  const quads = scene.use(quadExtractor);
  const meshes = world.storage.components.filter((store) => (findDrawable(store.definition)?.rank ?? 0) < 0);
  const ranks = new Map<number, number>();
  let drawn = 0;
  let view: [camera: object, space: string, sight: Sight | undefined] | undefined;
  const [from, along, turn] = [vec3.create(), vec3.create(), quat.create()];

  /** Puts the line of sight into the entity's own units, as `from` and `along`. */
  const lookAt = (entity: number, extraAngle: number): Sight | undefined => {
    if (view?.[0] !== scene.camera || view[1] !== scene.space) {
      view = [scene.camera, scene.space, sightThrough(scene, viewport, cssX, cssY)];
    }
    const sight = view[2];
    if (!sight) return undefined;
    const { x, y, z, angle, scaleX, scaleY, scaleZ } = graph.current;
    if (graph.rotations?.turned[entity]) quat.copy(turn, graph.rotations.current.subarray(entity * 4));
    else quat.setAxisAngle(turn, [0, 0, 1], angle[entity]);
    quat.invert(turn, quat.rotateZ(turn, turn, extraAngle));
    vec3.subtract(from, sight.near, [x[entity], y[entity], z[entity]]);
    vec3.subtract(along, sight.far, sight.near);
    const scale = [scaleX[entity], scaleY[entity], scaleZ[entity] || 1];
    for (const vector of [from, along]) vec3.divide(vector, vec3.transformQuat(vector, vector, turn), scale);
    return sight;
  };

  scene.watched = true;
  const { add } = quads;
  quads.add = (entity, flags, texture) => {
    const { width, height, centerX, centerY, turn: extraAngle } = quads;
    const at = add.call(quads, entity, flags, texture);
    const sight = at >= 0 && lookAt(entity, extraAngle);
    if (!sight) return at;
    const [x, y] = [0, 1].map((axis) => from[axis] - (along[axis] * from[2]) / along[2]);
    if (Math.abs(x - centerX) <= Math.abs(width) / 2 && Math.abs(y - centerY) <= Math.abs(height) / 2) {
      const area = Math.abs(width * height * graph.current.scaleX[entity] * graph.current.scaleY[entity]);
      ranks.set(entity, (area > sight.area * BACKDROP_SHARE ? 3 : 0) + 1 / ++drawn);
    }
    return at;
  };

  const { sees } = frustum;
  frustum.sees = (current, previous, entity) => {
    const seen = sees.call(frustum, current, previous, entity);
    if (!seen || !meshes.some((store) => store.has(entity)) || !lookAt(entity, 0)) return seen;
    const scales = [current.scaleX, current.scaleY, current.scaleZ].map((column) => Math.abs(column[entity]));
    const reach = frustum.radius / Math.max(...scales);
    const nearest = Math.max(0, -vec3.dot(from, along) / vec3.squaredLength(along));
    if (vec3.length(vec3.scaleAndAdd(from, from, along, nearest)) <= reach)
      ranks.set(entity, 2.5 - 1 / (1 + frustum.radius));
    return seen;
  };

  return () => {
    scene.watched = false;
    Reflect.deleteProperty(quads, 'add');
    Reflect.deleteProperty(frustum, 'sees');
    const living = ([...ranks.keys()] as Entity[]).filter((id) => world.isAlive(id));
    return living.sort((a, b) => ranks.get(a)! - ranks.get(b)!).map((id) => ({ id, ref: world.ref(id) }));
  };
}

function sightThrough(
  { camera, space }: Extraction,
  viewport: Viewport,
  cssX: number,
  cssY: number,
): Sight | undefined {
  const fit = fitLens(camera.lens, viewport);
  const [x, y] = pixelToClip(fit, canvasToPixel(viewport, cssX, cssY));
  if (camera.offscreen || Math.abs(x) > 1 || Math.abs(y) > 1) return undefined;
  const matrix = createMatrix();
  if (space === 'screen') screenProjection(matrix, fit);
  else viewProjection(matrix, camera.lens, camera.pose, fit);
  mat4.invert(matrix, matrix);
  const zoom = space === 'screen' ? 1 : camera.pose.zoom;
  return {
    near: transformPoint(matrix, x, y, -1),
    far: transformPoint(matrix, x, y, 1),
    area: (fit.width * fit.height) / zoom ** 2,
  };
}
