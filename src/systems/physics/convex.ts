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

function eachEdge({ corners }: Convex, visit: (from: Vector, to: Vector) => void): void {
  const count = corners.length > 2 ? corners.length : 1;
  for (let i = 0; i < count; i++) visit(corners[i], corners[(i + 1) % corners.length]);
}

function lowest({ corners }: Convex, x: number, y: number): number {
  let least = Infinity;
  for (const corner of corners) least = Math.min(least, corner.x * x + corner.y * y);
  return least;
}

/** `point` is the obstacle's nearest. */
export function gapBetween(mover: Convex, obstacle: Convex): Gap & { readonly point: Vector } {
  let nearest = Infinity;
  let [offset, point] = [{ x: 0, y: 0 }, obstacle.corners[0]];
  let widest = -Infinity;
  let axis = { x: 0, y: 1 };
  const measure = (edges: Convex, other: Convex, sign: number): void =>
    eachEdge(edges, (from, to) => {
      const [ex, ey] = [to.x - from.x, to.y - from.y];
      const length = hypot(ex, ey);
      for (const corner of other.corners) {
        const along =
          length && clamp(((corner.x - from.x) * ex + (corner.y - from.y) * ey) / length / length, 0, 1);
        const [x, y] = [from.x + ex * along, from.y + ey * along];
        const distance = hypot(corner.x - x, corner.y - y);
        if (distance >= nearest) continue;
        nearest = distance;
        offset = { x: (corner.x - x) * sign, y: (corner.y - y) * sign };
        point = sign > 0 ? { x, y } : corner;
      }
      for (let side = -1; length && side <= 1; side += 2) {
        const [x, y] = [(ey / length) * side, (-ex / length) * side];
        const width = lowest(mover, x, y) + lowest(obstacle, -x, -y);
        if (width > widest) [widest, axis] = [width, { x, y }];
      }
    });
  measure(obstacle, mover, 1);
  measure(mover, obstacle, -1);

  const overlaps = widest < 0 && widest > -Infinity;
  const normal = overlaps || nearest < TINY ? axis : { x: offset.x / nearest, y: offset.y / nearest };
  const distance = (overlaps ? widest : nearest) - mover.radius - obstacle.radius;
  const { radius } = obstacle;
  return { distance, normal, point: { x: point.x + normal.x * radius, y: point.y + normal.y * radius } };
}

/** How far the mover can go along a unit direction before it touches; 0 if it does already. */
export function sweep(mover: Convex, direction: Vector, obstacle: Convex): Gap | null {
  const gap = gapBetween(mover, obstacle);
  // The gap between convex shapes never shrinks again once it has stopped shrinking.
  if (gap.normal.x * direction.x + gap.normal.y * direction.y > -TINY) return null;
  if (gap.distance <= TINY) return { distance: 0, normal: gap.normal };
  const radius = mover.radius + obstacle.radius;
  let first: Gap | null = null;
  const offer = (distance: number, x: number, y: number): void => {
    if (distance >= 0 && !(first && first.distance <= distance)) first = { distance, normal: { x, y } };
  };
  const shoot = (edges: Convex, other: Convex, sign: number): void =>
    eachEdge(edges, (from, to) => {
      const [dx, dy] = [direction.x * sign, direction.y * sign];
      const length = hypot(to.x - from.x, to.y - from.y);
      const [ex, ey] = [(to.x - from.x) / length, (to.y - from.y) / length];
      const closing = ex * dy - ey * dx;
      if (!(Math.abs(closing) > TINY)) return;
      const [nx, ny] = closing > 0 ? [ey, -ex] : [-ey, ex];
      for (const { x, y } of other.corners) {
        const distance = ((x - from.x) * nx + (y - from.y) * ny - radius) / Math.abs(closing);
        const along = (x + dx * distance - from.x) * ex + (y + dy * distance - from.y) * ey;
        if (along >= -TINY && along <= length + TINY) offer(distance, nx * sign, ny * sign);
      }
    });
  shoot(obstacle, mover, 1);
  shoot(mover, obstacle, -1);
  for (const from of radius ? mover.corners : []) {
    for (const to of obstacle.corners) {
      const [x, y] = [from.x - to.x, from.y - to.y];
      const aside = x * direction.y - y * direction.x;
      const distance = -(x * direction.x + y * direction.y) - Math.sqrt(radius * radius - aside * aside);
      offer(distance, (x + direction.x * distance) / radius, (y + direction.y * distance) / radius);
    }
  }
  return first;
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
