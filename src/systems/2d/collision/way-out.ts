import { type Bodies, FIXED } from './bodies';
import type { BroadPhase } from './broad-phase';
import { AXIS } from './hull-pair';
import { ShapePair } from './shape-pair';

/** How many places the search tries, and how many pieces a straight way out may lead through. */
const MAX_TRIES = 64;
const MAX_PLACES = 8 * MAX_TRIES;
/** In place of an obstacle: all of `owners`. */
const SCENERY = -1;
/** For a body that is buried too deep for the search: x and y of eight directions, up first. */
const STRAIGHT_WAYS = [
  0,
  1,
  1,
  0,
  -1,
  0,
  0,
  -1,
  ...[1, 1, -1, 1, 1, -1, -1, -1].map((n) => n * Math.SQRT1_2),
];

/**
 * Finds the shortest move that takes a body out of a map or a concave polygon. The way out of one piece often
 * leads into the next, so this is a search, nearest place first.
 */
export class WayOut {
  /** The move that was found. */
  x = 0;
  y = 0;
  private readonly pair: ShapePair;
  private readonly nearby: number[] = [];
  private readonly placeX = new Float64Array(MAX_PLACES);
  private readonly placeY = new Float64Array(MAX_PLACES);
  /** Each place's distance, squared; Infinity once it has been tried. */
  private readonly cost = new Float64Array(MAX_PLACES);
  private count = 0;
  /** The entities of the layers and polygons that are being left. */
  private readonly owners = new Set<number>();

  constructor(
    private readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
  ) {
    this.pair = new ShapePair(bodies, broadPhase);
  }

  /** Out of the layers of maps and the fixed, concave polygons that the body is sunk into. */
  findFromScenery(body: number): boolean {
    const { nearby, owners } = this;
    this.x = this.y = 0;
    if (owners.size) owners.clear();
    for (let i = 0, count = this.collectScenery(body); i < count; i++) {
      if (this.isSunkInto(body, nearby[i])) owners.add(this.ownerOf(nearby[i]));
    }
    return owners.size > 0 && this.find(body, SCENERY);
  }

  /** Follows `findFromScenery`: whether a body is part of what the way leads out of. */
  leaves(other: number): boolean {
    return this.owners.has(this.ownerOf(other));
  }

  /** Out of one other body. False if there is no need, or no way. */
  find(body: number, obstacle: number): boolean {
    const { cost } = this;
    const { hulls } = this.pair;
    this.count = 1;
    this.placeX[0] = this.placeY[0] = cost[0] = 0;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      let nearest = 0;
      for (let i = 1; i < this.count; i++) if (cost[i] < cost[nearest]) nearest = i;
      if (cost[nearest] === Infinity) break;
      cost[nearest] = Infinity;
      this.x = this.placeX[nearest];
      this.y = this.placeY[nearest];
      if (!this.isSunk(body, obstacle)) return tries > 0;
      for (let at = 0; at < hulls.end; at += AXIS) {
        const depth = this.depthAlong(at);
        this.add(this.x + hulls.axes[at] * depth, this.y + hulls.axes[at + 1] * depth);
      }
    }
    return this.findStraight(body, obstacle);
  }

  private findStraight(body: number, obstacle: number): boolean {
    const { hulls } = this.pair;
    let shortest = Infinity;
    let best = 0;
    for (let way = 0; way < STRAIGHT_WAYS.length; way += 2) {
      for (let tries = 0, distance = 0; tries < MAX_TRIES && distance < shortest; tries++) {
        this.x = STRAIGHT_WAYS[way] * distance;
        this.y = STRAIGHT_WAYS[way + 1] * distance;
        if (!this.isSunk(body, obstacle)) {
          shortest = distance;
          best = way;
          break;
        }
        let step = Infinity;
        for (let at = 0; at < hulls.end; at += AXIS) {
          const rate = hulls.axes[at] * STRAIGHT_WAYS[way] + hulls.axes[at + 1] * STRAIGHT_WAYS[way + 1];
          if (rate > 0) step = Math.min(step, this.depthAlong(at) / rate);
        }
        distance += step;
      }
    }
    this.x = STRAIGHT_WAYS[best] * shortest;
    this.y = STRAIGHT_WAYS[best + 1] * shortest;
    return shortest < Infinity;
  }

  /** At the place being tried. If so, the pair's hulls are measured against one part that it is in. */
  private isSunk(body: number, obstacle: number): boolean {
    if (obstacle !== SCENERY) return this.isSunkInto(body, obstacle);
    for (let i = 0, count = this.collectScenery(body); i < count; i++) {
      if (this.leaves(this.nearby[i]) && this.isSunkInto(body, this.nearby[i])) return true;
    }
    return false;
  }

  /** Lists in `nearby` the solid bodies with joins around the place being tried, and returns how many. */
  private collectScenery(body: number): number {
    const { bodies, broadPhase, nearby } = this;
    const x = bodies.x[body] + this.x;
    const y = bodies.y[body] + this.y;
    const found = broadPhase.collect(
      nearby,
      FIXED,
      bodies.hits[body],
      x,
      y,
      bodies.extent(body, 0),
      bodies.extent(body, 1),
    );
    let count = 0;
    for (let i = 0; i < found; i++) {
      const other = nearby[i];
      if (bodies.hasJoins(other) && !bodies.oneWay[other] && bodies.meets(body, other))
        nearby[count++] = other;
    }
    return count;
  }

  private ownerOf(body: number): number {
    return this.bodies.mapLayer[body] || this.bodies.entity[body];
  }

  private isSunkInto(body: number, other: number): boolean {
    const { pair } = this;
    pair.load(body, other);
    pair.x += this.x;
    pair.y += this.y;
    for (let index = -1; (index = pair.loadParts(index + 1, 0)) >= 0;) {
      if (pair.hulls.gap < -pair.skin) return true;
    }
    return false;
  }

  private depthAlong(axis: number): number {
    const { thickness, skin, hulls } = this.pair;
    // A point goes a little further, or it would come to rest on the join between two pieces.
    return (thickness <= skin ? 2 * skin : 0) - hulls.axes[axis + 2];
  }

  private add(x: number, y: number): void {
    const { placeX, placeY, count } = this;
    // A step back only leads into what was left before.
    if (count === MAX_PLACES || x * x + y * y <= this.x * this.x + this.y * this.y) return;
    for (let i = 0; i < count; i++) {
      if (Math.abs(placeX[i] - x) + Math.abs(placeY[i] - y) < this.pair.skin / 4) return;
    }
    placeX[count] = x;
    placeY[count] = y;
    this.cost[count] = x * x + y * y;
    this.count++;
  }
}
