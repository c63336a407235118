/**
 * Hands out squares whose sides are powers of two, each aligned to its own side, so that it stays whole at every
 * mipmap level. A square is named by its first texel along a Z-order curve, on which it is one unbroken stretch.
 */
export class CellAllocator {
  private used = 0;
  private readonly freed = new Map<number, number[]>();

  /** `capacity` is in texels. */
  constructor(private readonly capacity: number) {}

  /** Undefined when it is full. Taking the largest first wastes nothing. */
  take(side: number): number | undefined {
    const reused = this.freed.get(side)?.pop();
    if (reused !== undefined) return reused;
    const area = side * side;
    const start = Math.ceil(this.used / area) * area;
    if (start + area > this.capacity) return undefined;
    this.used = start + area;
    return start;
  }

  give(side: number, start: number): void {
    if (!this.freed.get(side)?.push(start)) this.freed.set(side, [start]);
  }
}

/** Where a texel of the curve lies, among layers of this side. */
export function locate(start: number, side: number): [x: number, y: number, layer: number] {
  const within = start % (side * side);
  let [x, y] = [0, 0];
  for (let bit = 1; bit < side; bit *= 2) {
    if (within & (bit * bit)) x += bit;
    if (within & (bit * bit * 2)) y += bit;
  }
  return [x, y, Math.floor(start / (side * side))];
}
