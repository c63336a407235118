// Characters measure in doubles. Rapier's own casts iterate in floats, and beside a large shape they now and
// then take a character's narrow gap for an overlap.
import type { Vector } from '@dimforge/rapier2d-deterministic-compat';
import { ScratchPoint } from '../../../math/point';
import { clamp, hypot } from '../../../math/scalar';

export const pointOf = ({ x, y }: Vector): ScratchPoint => Object.assign(new ScratchPoint(), { x, y });

/** A point, a segment or a convex polygon, grown by a radius. */
export class Convex {
  corners: readonly ScratchPoint[] = [];
  radius = NaN;
}

export function convexOf(corners: readonly Vector[], radius: number): Convex {
  const convex = new Convex();
  convex.corners = corners.map(pointOf);
  convex.radius = radius;
  return convex;
}

/** What lies within `reach` of a point along both axes. */
export class Square {
  readonly middle = new ScratchPoint();
  reach = NaN;
}

export class Gap {
  /** Below 0 for an overlap. */
  distance = NaN;
  /** From the obstacle towards the mover. */
  readonly normal = new ScratchPoint();
  /** The obstacle's nearest, before any sweep. */
  readonly point = new ScratchPoint();

  copy({ distance, normal, point }: Gap): void {
    this.distance = distance;
    this.normal.copy(normal);
    this.point.copy(point);
  }
}

const TINY = 1e-9;

/** A point or a segment has one edge. */
export function edgeCount({ corners }: Convex): number {
  return corners.length > 2 ? corners.length : 1;
}

/** The least that a corner reaches along a direction. */
export function lowest({ corners }: Convex, x: number, y: number): number {
  let least = Infinity;
  for (let i = 0; i < corners.length; i++) least = Math.min(least, corners[i].x * x + corners[i].y * y);
  return least;
}

/** How far two shapes overlap at right angles to a unit normal. */
export function overlapAcross(a: Convex, b: Convex, { x, y }: ScratchPoint): number {
  const from = Math.max(lowest(a, y, -x) - a.radius, lowest(b, y, -x) - b.radius);
  return Math.min(a.radius - lowest(a, -y, x), b.radius - lowest(b, -y, x)) - from;
}

export function gapBetween(mover: Convex, obstacle: Convex, out: Gap): void {
  let nearest = Infinity;
  let offsetX = 0;
  let offsetY = 0;
  let { x: pointX, y: pointY } = obstacle.corners[0];
  let widest = -Infinity;
  let axisX = 0;
  let axisY = 1;
  for (let sign = 1; sign >= -1; sign -= 2) {
    const edges = sign > 0 ? obstacle : mover;
    const { corners } = sign > 0 ? mover : obstacle;
    for (let edge = 0; edge < edgeCount(edges); edge++) {
      const from = edges.corners[edge];
      const to = edges.corners[(edge + 1) % edges.corners.length];
      const ex = to.x - from.x;
      const ey = to.y - from.y;
      const length = hypot(ex, ey);
      for (let i = 0; i < corners.length; i++) {
        const corner = corners[i];
        const along =
          length && clamp(((corner.x - from.x) * ex + (corner.y - from.y) * ey) / length / length, 0, 1);
        const x = from.x + ex * along;
        const y = from.y + ey * along;
        const distance = hypot(corner.x - x, corner.y - y);
        if (distance >= nearest) continue;
        nearest = distance;
        offsetX = (corner.x - x) * sign;
        offsetY = (corner.y - y) * sign;
        pointX = sign > 0 ? x : corner.x;
        pointY = sign > 0 ? y : corner.y;
      }
      for (let side = -1; length && side <= 1; side += 2) {
        const x = (ey / length) * side;
        const y = (-ex / length) * side;
        const width = lowest(mover, x, y) + lowest(obstacle, -x, -y);
        if (!(width > widest)) continue;
        widest = width;
        axisX = x;
        axisY = y;
      }
    }
  }

  const overlaps = widest < 0 && widest > -Infinity;
  const isApart = !(overlaps || nearest < TINY);
  const { normal, point } = out;
  normal.x = isApart ? offsetX / nearest : axisX;
  normal.y = isApart ? offsetY / nearest : axisY;
  out.distance = (overlaps ? widest : nearest) - mover.radius - obstacle.radius;
  point.x = pointX + normal.x * obstacle.radius;
  point.y = pointY + normal.y * obstacle.radius;
}

/** Whether the mover would touch it along a unit direction. If so, `out` has how far it can go first. */
export function sweep(mover: Convex, direction: ScratchPoint, obstacle: Convex, out: Gap): boolean {
  gapBetween(mover, obstacle, out);
  // The gap between convex shapes never shrinks again once it has stopped shrinking.
  if (out.normal.x * direction.x + out.normal.y * direction.y > -TINY) return false;
  if (out.distance <= TINY) {
    out.distance = 0;
    return true;
  }
  const radius = mover.radius + obstacle.radius;
  out.distance = Infinity;
  for (let sign = 1; sign >= -1; sign -= 2) {
    const edges = sign > 0 ? obstacle : mover;
    const { corners } = sign > 0 ? mover : obstacle;
    const dx = direction.x * sign;
    const dy = direction.y * sign;
    for (let edge = 0; edge < edgeCount(edges); edge++) {
      const from = edges.corners[edge];
      const to = edges.corners[(edge + 1) % edges.corners.length];
      const length = hypot(to.x - from.x, to.y - from.y);
      const ex = (to.x - from.x) / length;
      const ey = (to.y - from.y) / length;
      const closing = ex * dy - ey * dx;
      if (!(Math.abs(closing) > TINY)) continue;
      const nx = closing > 0 ? ey : -ey;
      const ny = closing > 0 ? -ex : ex;
      for (let i = 0; i < corners.length; i++) {
        const { x, y } = corners[i];
        const distance = ((x - from.x) * nx + (y - from.y) * ny - radius) / Math.abs(closing);
        const along = (x + dx * distance - from.x) * ex + (y + dy * distance - from.y) * ey;
        if (along >= -TINY && along <= length + TINY) keepEarlier(out, distance, nx * sign, ny * sign);
      }
    }
  }
  for (let i = 0; radius && i < mover.corners.length; i++) {
    for (let j = 0; j < obstacle.corners.length; j++) {
      const x = mover.corners[i].x - obstacle.corners[j].x;
      const y = mover.corners[i].y - obstacle.corners[j].y;
      const aside = x * direction.y - y * direction.x;
      const distance = -(x * direction.x + y * direction.y) - Math.sqrt(radius * radius - aside * aside);
      keepEarlier(
        out,
        distance,
        (x + direction.x * distance) / radius,
        (y + direction.y * distance) / radius,
      );
    }
  }
  return out.distance < Infinity;
}

function keepEarlier(first: Gap, distance: number, normalX: number, normalY: number): void {
  if (!(distance >= 0 && distance < first.distance)) return;
  first.distance = distance;
  first.normal.x = normalX;
  first.normal.y = normalY;
}

/** Whether the shape's bounding box meets the square. */
export function isNear(shape: Convex, { middle: { x, y }, reach }: Square): boolean {
  const far = reach + shape.radius;
  return (
    lowest(shape, 1, 0) <= x + far &&
    lowest(shape, -1, 0) <= far - x &&
    lowest(shape, 0, 1) <= y + far &&
    lowest(shape, 0, -1) <= far - y
  );
}
