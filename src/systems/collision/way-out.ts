import { type Bodies, FIXED } from './bodies';
import type { Forest } from './forest';
import { AXIS } from './hull-pair';
import { ShapePair } from './shape-pair';

/** How many places are tried. A body that is buried deeper than these reach is pushed out piece by piece. */
const MAX_TRIES = 64;
const MAX_PLACES = 16 * MAX_TRIES;

/**
 * Finds the shortest move that takes a body out of a map or a concave polygon. The way out of one piece often
 * leads into the next, so this is a search, nearest place first.
 */
export class WayOut {
  /** The move that was found. */
  x = 0;
  y = 0;
  private readonly pair: ShapePair;
  private readonly placeX = new Float64Array(MAX_PLACES);
  private readonly placeY = new Float64Array(MAX_PLACES);
  /** Each place's distance, squared; Infinity once it has been tried. */
  private readonly cost = new Float64Array(MAX_PLACES);
  private count = 0;

  constructor(
    private readonly bodies: Bodies,
    private readonly forest: Forest,
  ) {
    this.pair = new ShapePair(bodies, forest);
  }

  /** Out of `obstacle`, or else out of all fixed bodies that have joins. False if there is no need, or no way. */
  find(body: number, obstacle = -1): boolean {
    const { cost } = this;
    this.count = 1;
    this.placeX[0] = this.placeY[0] = cost[0] = 0;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      let nearest = 0;
      for (let i = 1; i < this.count; i++) if (cost[i] < cost[nearest]) nearest = i;
      if (cost[nearest] === Infinity) break;
      cost[nearest] = Infinity;
      this.x = this.placeX[nearest];
      this.y = this.placeY[nearest];
      if (!(obstacle < 0 ? this.leaveScenery(body) : this.leave(body, obstacle))) return tries > 0;
    }
    return false;
  }

  private leaveScenery(body: number): boolean {
    const { bodies, forest } = this;
    const x = bodies.x[body] + this.x;
    const y = bodies.y[body] + this.y;
    const count = forest.collect(
      FIXED,
      bodies.hits[body],
      x,
      y,
      bodies.extent(body, 0),
      bodies.extent(body, 1),
    );
    for (let i = 0; i < count; i++) {
      const other = forest.collected[i];
      if (!bodies.hasJoins(other) || bodies.oneWay[other] || !bodies.meets(body, other)) continue;
      if (this.leave(body, other)) return true;
    }
    return false;
  }

  /** Whether the body is sunk into the other at the place being tried. If so, adds each way out of that part. */
  private leave(body: number, other: number): boolean {
    const { pair } = this;
    const { hulls } = pair;
    pair.load(body, other);
    pair.x += this.x;
    pair.y += this.y;
    // A point would come to rest on the join between two pieces, sunk into neither.
    const overshoot = pair.thickness <= pair.skin ? 2 * pair.skin : 0;
    for (let index = 0; index < pair.partPairs; index++) {
      if (!pair.loadParts(index, 0) || hulls.gap >= -pair.skin) continue;
      for (let at = 0; at < hulls.end; at += AXIS) {
        const depth = overshoot - hulls.axes[at + 2];
        this.add(this.x + hulls.axes[at] * depth, this.y + hulls.axes[at + 1] * depth);
      }
      return true;
    }
    return false;
  }

  private add(x: number, y: number): void {
    const { placeX, placeY, count } = this;
    if (count === MAX_PLACES) return;
    for (let i = 0; i < count; i++) {
      if (Math.abs(placeX[i] - x) + Math.abs(placeY[i] - y) < this.pair.skin / 4) return;
    }
    placeX[count] = x;
    placeY[count] = y;
    this.cost[count] = x * x + y * y;
    this.count++;
  }
}
