import { type Bodies, FIXED, MOVABLE } from './bodies';
import type { BroadPhase } from './broad-phase';
import type { Paths } from './paths';
import { ShapePair } from './shape-pair';
import { WayOut } from './way-out';

/**
 * Lifts movable bodies out of maps and concave polygons before the tick's movement. One that set out from
 * within would run into the faces between their pieces.
 */
export class Ejection {
  private readonly pair: ShapePair;
  private readonly nearby: number[] = [];
  private readonly wayOut: WayOut;

  constructor(
    private readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
    private readonly paths: Paths,
    private readonly changed: Uint8Array,
  ) {
    this.pair = new ShapePair(bodies, broadPhase);
    this.wayOut = new WayOut(bodies, broadPhase);
  }

  resolve(): void {
    const { bodies, broadPhase, wayOut } = this;
    if (!bodies.anyHasJoins) return;
    for (let carrier = 0; carrier < bodies.count; carrier++) {
      if (bodies.kind[carrier] !== MOVABLE || !wayOut.findFromScenery(carrier)) continue;
      const share = this.freeShare(carrier);
      for (let body = carrier; body >= 0; body = bodies.nextRider[body]) {
        bodies.x[body] += wayOut.x * share;
        bodies.y[body] += wayOut.y * share;
        this.changed[body] = 1;
        this.paths.displace(bodies, body);
        broadPhase.extend(body);
      }
    }
  }

  /** How much of the way out lies before any other wall. */
  private freeShare(body: number): number {
    const { bodies, broadPhase, pair, wayOut } = this;
    const reachX = bodies.extent(body, 0) + Math.abs(wayOut.x);
    const reachY = bodies.extent(body, 1) + Math.abs(wayOut.y);
    const count = broadPhase.collect(
      this.nearby,
      FIXED,
      bodies.hits[body],
      bodies.x[body],
      bodies.y[body],
      reachX,
      reachY,
    );
    pair.horizon = 1;
    for (let i = 0; i < count; i++) {
      const other = this.nearby[i];
      if (wayOut.leaves(other) || !bodies.meets(body, other)) continue;
      pair.load(body, other);
      pair.speedX = wayOut.x;
      pair.speedY = wayOut.y;
      if (pair.findImpact()) pair.horizon = pair.delay;
    }
    return pair.horizon;
  }
}
