import type { Points } from '../../../math/point';
import { TAU, hypot } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';

/** An edge is its two ends, and how deep light enters it. */
export const EDGE_NUMBERS = 5;

const ROUND_SIDES = 24;
/** The corners of a unit circle, with the first one again at the end. */
const ROUND = Array.from({ length: ROUND_SIDES + 1 }, (_, i) => {
  const angle = ((i % ROUND_SIDES) * TAU) / ROUND_SIDES;
  return [cos(angle), sin(angle)];
});

/** The edges of some shapes. They run anticlockwise, so the wall is on their left. */
export class Outline {
  /** Only the first `length` count. The array is kept, so that filling it again allocates nothing. */
  readonly numbers: number[] = [];
  length = 0;
  /** For the shapes that follow: their middle or origin, and their depth. */
  x = 0.5;
  y = 0.5;
  depth = 0.5;

  edge(fromX: number, fromY: number, toX: number, toY: number): void {
    if (fromX === toX && fromY === toY) return;
    const { numbers, x, y } = this;
    numbers[this.length++] = x + fromX;
    numbers[this.length++] = y + fromY;
    numbers[this.length++] = x + toX;
    numbers[this.length++] = y + toY;
    numbers[this.length++] = this.depth;
  }

  /** Adds edges as they are. */
  append({ numbers, length }: Outline): void {
    for (let i = 0; i < length; i++) this.numbers[this.length++] = numbers[i];
  }

  equals({ numbers, length }: Outline): boolean {
    for (let i = 0; i < length; i++) if (numbers[i] !== this.numbers[i]) return false;
    return length === this.length;
  }

  box(width: number, height: number): void {
    const x = width / 2;
    const y = height / 2;
    this.edge(-x, -y, x, -y);
    this.edge(x, -y, x, y);
    this.edge(x, y, -x, y);
    this.edge(-x, y, -x, -y);
  }

  /** An ellipse, or with `straight` an upright capsule whose caps are so far from its middle. */
  round(radiusX: number, radiusY: number, straight = 0): void {
    for (let i = 0; i < ROUND_SIDES; i++) {
      const shift = i < ROUND_SIDES / 2 ? straight : -straight;
      const from = ROUND[i];
      const to = ROUND[i + 1];
      const x = to[0] * radiusX;
      const y = to[1] * radiusY;
      this.edge(from[0] * radiusX, from[1] * radiusY + shift, x, y + shift);
      if ((i + 1) % (ROUND_SIDES / 2) === 0) this.edge(x, y + shift, x, y - shift);
    }
  }

  /** Its corners may run either way. */
  polygon(points: Points): void {
    const isClockwise = doubleArea(points) < 0;
    for (let i = 0, last = points.length - 1; i < points.length; last = i++) {
      const from = points[isClockwise ? i : last];
      const to = points[isClockwise ? last : i];
      this.edge(from[0], from[1], to[0], to[1]);
    }
  }

  /** A wall with two faces and nothing between them. */
  line(points: Points): void {
    for (let i = 1; i < points.length; i++) {
      this.edge(points[i - 1][0], points[i - 1][1], points[i][0], points[i][1]);
      this.edge(points[i][0], points[i][1], points[i - 1][0], points[i - 1][1]);
    }
  }
}

function doubleArea(points: Points): number {
  let sum = 0;
  for (let i = 0, last = points.length - 1; i < points.length; last = i++)
    sum += points[last][0] * points[i][1] - points[i][0] * points[last][1];
  return sum;
}

/** About how thick a polygon is. */
export function thicknessOf(points: Points): number {
  const around = points.reduce(
    (sum, [x, y], i) => sum + hypot(x - points.at(i - 1)![0], y - points.at(i - 1)![1]),
    0,
  );
  return Math.abs(doubleArea(points)) / around;
}
