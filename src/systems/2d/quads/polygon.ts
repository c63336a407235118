import { peekColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import { type Field, data } from '../../../ecs/fields';
import { usageError } from '../../../errors';
import * as Quad from '../../../frame/quads';
import type { Vec2 } from '../../../math/point';
import { hypot } from '../../../math/scalar';
import { atan2 } from '../../../math/trigonometry';
import { type Drawer, type RenderScene, drawable } from '../../core/extraction/scene';
import { Transform } from '../../core/transform/transform';
import { BLEND_FLAGS, RANK, formOf, quadExtractor } from '../../core/quads/quad-writer';
import { paintFields } from '../../core/quads/shape-writer';

const anyPoints = data<Vec2[]>([]);
const convexPoints: Field<Vec2[], Vec2[], Vec2[][]> = {
  ...anyPoints,
  encode: (points, world) => anyPoints.encode(checkConvex(points), world),
};

/** A convex polygon. Its `points` count from the entity, and go round in either direction. */
export const Polygon = drawable(
  component(
    'tandem:Polygon',
    { points: convexPoints, ...paintFields },
    { with: [Transform], traits: ['retainable'] },
  ),
  RANK.polygon,
  createDrawer,
);

/** Drops repeated points, such as a closing copy of the first. */
function checkConvex(given: Vec2[]): Vec2[] {
  if (!Array.isArray(given) || !given.every((point) => Number.isFinite(point?.[0] + point?.[1]))) {
    throw usageError('These are not points. Give pairs of numbers, as in [[0, 0], [10, 0], [0, 10]].');
  }
  const points = given.filter(([x, y], i) => x !== given.at(i - 1)![0] || y !== given.at(i - 1)![1]);
  if (points.length < 3) return points;
  const turns = points.map(([x, y], i) => {
    const [beforeX, beforeY] = points.at(i - 1)!;
    const [afterX, afterY] = points[(i + 1) % points.length];
    const [inX, inY, outX, outY] = [x - beforeX, y - beforeY, afterX - x, afterY - y];
    return atan2(inX * outY - inY * outX, inX * outX + inY * outY);
  });
  // Going round a convex outline turns one way only, and once in all.
  if (turns.reduce((sum, turn) => sum + Math.abs(turn), 0) > 2 * Math.PI + 1e-3) {
    throw usageError('The outline is not convex. Split it into convex polygons, as children of one entity.');
  }
  return points;
}

function createDrawer(scene: RenderScene): Drawer {
  const quads = scene.use(quadExtractor);
  const polygon = peekColumns(scene.world, Polygon);

  /** Draws a triangle from the middle to each edge. The middle is further from every edge than `inradius`. */
  function drawFan(e: number, points: Vec2[]): void {
    const count = points.length;
    let middleX = 0;
    let middleY = 0;
    let reach = 0;
    for (let i = 0; i < count; i++) {
      middleX += points[i][0] / count;
      middleY += points[i][1] / count;
      reach = Math.max(reach, Math.abs(points[i][0]), Math.abs(points[i][1]));
    }
    let inradius = Infinity;
    for (let i = 0; i < count; i++) {
      const a = points[i];
      const b = points[(i + 1) % count];
      const doubleArea = (a[0] - middleX) * (b[1] - middleY) - (a[1] - middleY) * (b[0] - middleX);
      inradius = Math.min(inradius, Math.abs(doubleArea) / hypot(b[0] - a[0], b[1] - a[1]));
    }
    if (!(inradius > 0)) return;

    quads.width = quads.height = reach * 2;
    quads.centerX = quads.centerY = 0;
    for (let i = 0; i < count; i++) {
      const at = quads.add(e, Quad.KIND_FAN | Quad.FLAG_EXTRA | BLEND_FLAGS[polygon.blend[e]], 0);
      if (at < 0) return;
      const { words, floats } = quads.records.details;
      words[at + Quad.COLOR] = quads.fade(polygon.color[e], e);
      words[at + Quad.SECOND_COLOR] = quads.fade(polygon.outlineColor[e], e);
      // The shader measures in inradii, from the middle.
      const form = quads.records.forms.floats;
      form[formOf(at) + Quad.WIDTH] = inradius * scene.graph.current.scaleX[e];
      form[formOf(at) + Quad.HEIGHT] = inradius * scene.graph.current.scaleY[e];
      floats[at + Quad.EXTRA_A] = middleX / inradius;
      floats[at + Quad.EXTRA_B] = middleY / inradius;
      floats[at + Quad.EXTRA_C] = Math.max(polygon.outline[e], 0) / inradius;
      for (let corner = 0; corner < CORNER_WORDS.length; corner++) {
        const point = points[(i + corner + count - 1) % count];
        floats[at + CORNER_WORDS[corner]] = (point[0] - middleX) / inradius;
        floats[at + CORNER_WORDS[corner] + 1] = (point[1] - middleY) / inradius;
      }
    }
  }

  return (entities, from, to) => {
    for (let i = from; i < to; i++) {
      const points = polygon.points[entities[i]];
      if (points.length >= 3) drawFan(entities[i], points);
    }
  };
}

/** Where the corner before an edge, its two ends and the corner after it go. */
const CORNER_WORDS = [Quad.EXTRA_VECTOR, Quad.CENTER_X, Quad.PARAMETER_A, Quad.EXTRA_VECTOR + 2];
