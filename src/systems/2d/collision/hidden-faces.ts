import { type Bodies, SENSOR } from './bodies';
import type { BroadPhase } from './broad-phase';
import { Hull, areAligned } from './hull';
import type { HullPair } from './hull-pair';
import { VERTEX, runLength } from './rings';

/**
 * Tells the surface of a map or a concave polygon from the faces and corners that its pieces turn towards each
 * other. A contact with one of those would catch a body on a join.
 */
export class HiddenFaces {
  private readonly neighbour: Hull;
  private readonly nearby: number[] = [];
  private tolerance = 0;
  private visitorIsRound = false;
  /** What is being asked about: a point on a hull, and the normal that points out of the hull there. */
  private pointX = 0;
  private pointY = 0;
  private normalX = 0;
  private normalY = 0;
  private isFace = false;

  constructor(
    private readonly bodies: Bodies,
    private readonly broadPhase: BroadPhase,
  ) {
    this.neighbour = new Hull(bodies);
  }

  /** Whether either hull is hidden where they would meet along one of their axes. */
  hides(pair: HullPair, axis: number, tolerance: number): boolean {
    this.tolerance = tolerance;
    return this.hidesSide(pair, axis, 1) || this.hidesSide(pair, axis, -1);
  }

  private hidesSide(pair: HullPair, axis: number, side: number): boolean {
    const own = side > 0 ? pair.b : pair.a;
    const other = side > 0 ? pair.a : pair.b;
    if (own.isRound || !this.bodies.hasJoins(own.body)) return false;
    const x = (this.normalX = side * pair.axes[axis]);
    const y = (this.normalY = side * pair.axes[axis + 1]);
    this.visitorIsRound = other.isRound;
    own.project(x, y);
    other.project(-x, -y);
    const shift = side * (pair.y * x - pair.x * y);
    // The very end of a face lies on whatever the face meets there.
    const inset = Math.min(2 * this.tolerance, (own.to - own.from) / 2);
    // Flat sides that share only their very ends meet corner to corner. A line may carry the surface on from there.
    const near = shift - other.to;
    const far = shift - other.from;
    if (
      own.hasFace &&
      far - near > 4 * this.tolerance &&
      (near >= own.to - inset || far <= own.from + inset)
    ) {
      if (this.isCovered(own, other.body, near >= own.to - inset ? own.to : own.from, false)) return true;
    }
    // Both ends and the middle of what the two share.
    for (let i = 0; i < (own.hasFace ? 3 : 1); i++) {
      const wanted = near + ((other.to - other.from) * i) / 2;
      const along = Math.min(own.to - inset, Math.max(own.from + inset, wanted));
      if (!this.isCovered(own, other.body, along, own.hasFace)) return false;
    }
    return true;
  }

  private isCovered(own: Hull, visitor: number, along: number, isFace: boolean): boolean {
    const { bodies, broadPhase, normalX, normalY } = this;
    const { body } = own;
    this.isFace = isFace;
    this.pointX = normalX * own.height - normalY * along;
    this.pointY = normalY * own.height + normalX * along;
    if (this.isCoveredBy(own, body)) return true;
    if (!bodies.mapLayer[body]) return false;
    const x = bodies.x[body] + this.pointX;
    const y = bodies.y[body] + this.pointY;
    const count = broadPhase.collect(
      this.nearby,
      bodies.kind[body],
      bodies.hits[visitor],
      x,
      y,
      this.tolerance,
      this.tolerance,
    );
    for (let i = 0; i < count; i++) {
      const other = this.nearby[i];
      if (other === body || !bodies.mapLayer[other] || !bodies.meets(visitor, other)) continue;
      // What passes through a one-way piece does meet the solid behind it.
      if (bodies.oneWay[other] && !bodies.oneWay[body] && bodies.kind[visitor] !== SENSOR) continue;
      const drift =
        Math.abs(bodies.speedX[other] - bodies.speedX[body]) +
        Math.abs(bodies.speedY[other] - bodies.speedY[body]);
      if (drift <= this.tolerance && this.isCoveredBy(own, other)) return true;
    }
    return false;
  }

  private isCoveredBy(own: Hull, other: number): boolean {
    const { bodies, neighbour } = this;
    if (!bodies.isBox[other]) return false;
    const lag = bodies.time[own.body] - bodies.time[other];
    const x = this.pointX + (bodies.x[own.body] - bodies.x[other]) - bodies.speedX[other] * lag;
    const y = this.pointY + (bodies.y[own.body] - bodies.y[other]) - bodies.speedY[other] * lag;
    const count = bodies.partCount[other];
    for (let part = 0, step; part < count; part += step) {
      const skipsRun = count > 1 && this.misses(other, part, true, x, y);
      step = skipsRun ? runLength(part, count) : 1;
      if (skipsRun || (other === own.body && part === own.part)) continue;
      if (this.misses(other, part, false, x, y)) continue;
      neighbour.load(other, part);
      if (this.neighbourCovers(this.isFace, x, y)) return true;
    }
    return false;
  }

  /** Whether a point is outside the bounds of a part, or of the run that starts there. */
  private misses(body: number, part: number, isRun: boolean, x: number, y: number): boolean {
    const { bodies, tolerance } = this;
    return (
      bodies.bound(body, part, 0, isRun) > x + tolerance ||
      bodies.bound(body, part, 2, isRun) < x - tolerance ||
      bodies.bound(body, part, 1, isRun) > y + tolerance ||
      bodies.bound(body, part, 3, isRun) < y - tolerance
    );
  }

  /**
   * A face is covered by a hull that it lies in or back to back with. A corner is covered by one that touches
   * it, and either stands out further or gives a circle a face to roll on in its place.
   */
  private neighbourCovers(isFace: boolean, x: number, y: number): boolean {
    const { neighbour, tolerance, normalX, normalY } = this;
    const { vertices } = neighbour;
    const side = isFace ? -1 : 1;
    let isInside = true;
    let sharesPlane = false;
    for (let at = neighbour.start; at < neighbour.end; at += VERTEX) {
      const height = (x - vertices[at]) * vertices[at + 2] + (y - vertices[at + 1]) * vertices[at + 3];
      if (height > tolerance) return false;
      if (height < -tolerance) continue;
      isInside = false;
      sharesPlane ||= areAligned(side * normalX, side * normalY, vertices[at + 2], vertices[at + 3]);
    }
    if (isInside || (sharesPlane && !isFace && this.visitorIsRound)) return true;
    // A line that lies along a face does not stand out from it. Two such lines would otherwise hide each other.
    const standsOut = neighbour.reach(normalX, normalY) > x * normalX + y * normalY + tolerance;
    return standsOut && (sharesPlane || !isFace);
  }
}
