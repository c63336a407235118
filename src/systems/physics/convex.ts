// Characters measure in doubles. Rapier's own casts iterate in floats, and beside a large shape they now and
// then take a character's narrow gap for an overlap.
import type { Vector } from '@dimforge/rapier2d-deterministic-compat';
import { clamp, hypot } from '../../math/scalar';

/** A point, a segment or a convex polygon, grown by a radius. */
export interface Convex {
  readonly corners: readonly Vector[];
  readonly radius: number;
}

export interface Gap {
  /** Below 0 for an overlap. */
  readonly distance: number;
  /** From the obstacle towards the mover. */
  readonly normal: Vector;
}

const TINY = 1e-9;

/** A point or a segment has one edge. */
function edgeCount({ corners }: Convex): number {
  return corners.length > 2 ? corners.length : 1;
}

function lowest({ corners }: Convex, x: number, y: number): number {
  let least = Infinity;
  for (let i = 0; i < corners.length; i++) least = Math.min(least, corners[i].x * x + corners[i].y * y);
  return least;
}

/** `point` is the obstacle's nearest. */
export function gapBetween(mover: Convex, obstacle: Convex): Gap & { readonly point: Vector } {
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
  const normal =
    overlaps || nearest < TINY ? { x: axisX, y: axisY } : { x: offsetX / nearest, y: offsetY / nearest };
  const distance = (overlaps ? widest : nearest) - mover.radius - obstacle.radius;
  const { radius } = obstacle;
  return { distance, normal, point: { x: pointX + normal.x * radius, y: pointY + normal.y * radius } };
}

/** How far the mover can go along a unit direction before it contacts; 0 if it does already. */
export function sweep(mover: Convex, direction: Vector, obstacle: Convex): Gap | null {
  const gap = gapBetween(mover, obstacle);
  // The gap between convex shapes never shrinks again once it has stopped shrinking.
  if (gap.normal.x * direction.x + gap.normal.y * direction.y > -TINY) return null;
  if (gap.distance <= TINY) return { distance: 0, normal: gap.normal };
  const radius = mover.radius + obstacle.radius;
  let first: Gap | null = null;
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
        if (along >= -TINY && along <= length + TINY) first = earlier(first, distance, nx * sign, ny * sign);
      }
    }
  }
  for (const from of radius ? mover.corners : []) {
    for (const to of obstacle.corners) {
      const x = from.x - to.x;
      const y = from.y - to.y;
      const aside = x * direction.y - y * direction.x;
      const distance = -(x * direction.x + y * direction.y) - Math.sqrt(radius * radius - aside * aside);
      first = earlier(
        first,
        distance,
        (x + direction.x * distance) / radius,
        (y + direction.y * distance) / radius,
      );
    }
  }
  return first;
}

function earlier(first: Gap | null, distance: number, x: number, y: number): Gap | null {
  return distance >= 0 && !(first && first.distance <= distance) ? { distance, normal: { x, y } } : first;
}

/** The shape turned by an angle's cosine and sine, and then moved. */
export function placed({ corners, radius }: Convex, at: Vector, cosine: number, sine: number): Convex {
  const place = ({ x, y }: Vector): Vector => ({
    x: at.x + x * cosine - y * sine,
    y: at.y + x * sine + y * cosine,
  });
  return { corners: corners.map(place), radius };
}

/** Whether the shape's bounding box comes within `reach` of a point, along both axes. */
export function isNear(shape: Convex, { x, y }: Vector, reach: number): boolean {
  const far = reach + shape.radius;
  return (
    lowest(shape, 1, 0) <= x + far &&
    lowest(shape, -1, 0) <= far - x &&
    lowest(shape, 0, 1) <= y + far &&
    lowest(shape, 0, -1) <= far - y
  );
}
