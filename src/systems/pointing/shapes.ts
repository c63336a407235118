import type { Entity } from '../../ecs/entity';
import type { Point } from '../../math/point';
import { clamp, hypot } from '../../math/scalar';
import { type DrawnBox, findDrawable } from '../core/extraction/scene';
import { Circle } from '../2d/quads/circle';
import { Line } from '../2d/quads/line';
import { Polygon } from '../2d/quads/polygon';
import { Rectangle } from '../2d/quads/rectangle';
import { Sprite } from '../2d/quads/sprite';
import { measureText } from '../text/measure';
import { Text } from '../text/text';
import type { World } from '../core/world';
import { HitArea, Pointable } from './components';

/** A box with rounded corners, in its entity's own units. */
interface Area extends Point {
  width: number;
  height: number;
  radius: number;
}

/** Fills in an entity's area of one kind, and says whether it has one. */
type AreaReader = (world: World, entity: Entity, out: Area) => boolean;

function anchored(
  out: Area,
  width: number,
  height: number,
  anchorX: number,
  anchorY: number,
  radius = 0,
): true {
  out.width = Math.abs(width);
  out.height = Math.abs(height);
  out.x = (0.5 - anchorX) * width;
  out.y = (0.5 - anchorY) * height;
  out.radius = radius;
  return true;
}

const explicit: AreaReader = (world, e, out) => {
  if (!world.has(e, HitArea)) return false;
  const { width, height, radius, x, y } = world.columns(HitArea);
  anchored(out, width[e], height[e], 0.5, 0.5, radius[e]);
  out.x = x[e];
  out.y = y[e];
  return true;
};

const rectangle: AreaReader = (world, e, out) => {
  if (!world.has(e, Rectangle)) return false;
  const { width, height, anchorX, anchorY, radius } = world.columns(Rectangle);
  return anchored(out, width[e], height[e], anchorX[e], anchorY[e], radius[e]);
};

const circle: AreaReader = (world, e, out) => {
  if (!world.has(e, Circle)) return false;
  const radius = Math.max(world.columns(Circle).radius[e], 0);
  return anchored(out, radius * 2, radius * 2, 0.5, 0.5, radius);
};

const box: DrawnBox = { x: 0.5, y: 0.5, width: 0.5, height: 0.5 };

/** Sprites and the like bring their own measure. */
const selfMeasured: AreaReader = (world, e, out) => {
  let found = '';
  const stores = world.tables;
  for (let i = 0; i < stores.length; i++) {
    const store = stores[i];
    const { definition } = store;
    // Of several, the last by name counts: the stores' own order depends on what has been looked at.
    if (!store.has(e) || definition.name < found || !findDrawable(definition)?.measure?.(world, e, box))
      continue;
    found = definition.name;
    anchored(out, box.width, box.height, 0.5, 0.5);
    out.x = box.width < Infinity ? box.x + box.width / 2 : 0;
    out.y = box.height < Infinity ? box.y - box.height / 2 : 0;
  }
  return found !== '';
};

/** Measuring needs the font to be among the game's assets, so only text that is all there is to point at counts. */
const bareText: AreaReader = (world, e, out) => {
  if (!world.has(e, Text) || !world.has(e, Pointable)) return false;
  for (let i = 0; i < SHAPES.length; i++) if (world.has(e, SHAPES[i])) return false;
  if (selfMeasured(world, e, out)) return false;
  const { font, anchorX, anchorY } = world.columns(Text);
  if (font[e] && !world.assets.valueOf(font[e])) return false;
  const { width, height } = measureText(world, e);
  return anchored(out, width, height, anchorX[e], anchorY[e]);
};

const SHAPES = [Rectangle, Circle, Sprite, Polygon, Line];
const DRAWN = [rectangle, circle, selfMeasured, bareText];
const area: Area = { x: 0.5, y: 0.5, width: 0.5, height: 0.5, radius: 0.5 };

function inArea({ x, y }: Point): boolean {
  const radius = clamp(area.radius, 0, Math.min(area.width, area.height) / 2);
  const pastX = Math.max(Math.abs(x - area.x) - area.width / 2 + radius, 0);
  const pastY = Math.max(Math.abs(y - area.y) - area.height / 2 + radius, 0);
  return area.width * area.height > 0 && hypot(pastX, pastY) <= radius;
}

function inPolygon(world: World, entity: Entity, { x, y }: Point): boolean {
  const points = world.columns(Polygon).points[entity];
  let sides = 0;
  for (let i = 0; i < points.length; i++) {
    const from = points[i];
    const to = points[(i + 1) % points.length];
    const turn = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
    sides |= turn > 0 ? 1 : turn < 0 ? 2 : turn === 0 ? 0 : 3;
  }
  return sides === 1 || sides === 2;
}

function onLine(world: World, entity: Entity, point: Point): boolean {
  const { fromX, fromY, toX, toY, width, cap } = world.get(entity, Line);
  const length = hypot(toX - fromX, toY - fromY);
  const [alongX, alongY] = length ? [(toX - fromX) / length, (toY - fromY) / length] : [1, 0];
  const [x, y] = [point.x - (fromX + toX) / 2, point.y - (fromY + toY) / 2];
  anchored(area, length + (cap === 'butt' ? 0 : width), width, 0.5, 0.5, cap === 'round' ? width / 2 : 0);
  return inArea({ x: x * alongX + y * alongY, y: y * alongX - x * alongY });
}

// A method, since minifiers turn a function that is called in one place into a closure, made at every call.
export const shapes = {
  /** Whether a point in an entity's own units lies in its `HitArea`, or without one in something that it draws. */
  covers(world: World, entity: Entity, point: Point): boolean {
    if (explicit(world, entity, area)) return inArea(point);
    for (let i = 0; i < DRAWN.length; i++) if (DRAWN[i](world, entity, area) && inArea(point)) return true;
    return (
      (world.has(entity, Polygon) && inPolygon(world, entity, point)) ||
      (world.has(entity, Line) && onLine(world, entity, point))
    );
  },
};

/** A point well inside an entity, in its own units. */
export function middleOf(world: World, entity: Entity): Point {
  if ([explicit, ...DRAWN].some((read) => read(world, entity, area))) return { x: area.x, y: area.y };
  const line = world.has(entity, Line) && world.get(entity, Line);
  if (line) return { x: (line.fromX + line.toX) / 2, y: (line.fromY + line.toY) / 2 };
  const points = world.has(entity, Polygon) ? world.get(entity, Polygon).points : [];
  const mean = (axis: number): number => points.reduce((sum, point) => sum + point[axis] / points.length, 0);
  return { x: mean(0), y: mean(1) };
}
