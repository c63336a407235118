import { type Bodies, ROUNDING, SENSOR, SKIN } from './bodies';
import type { BroadPhase } from './broad-phase';
import { HiddenFaces } from './hidden-faces';
import { areAligned } from './hull';
import { AXIS, HullPair } from './hull-pair';
import { PartPairs } from './part-pairs';
import { SweptPair } from './swept-pair';

/** The cosine of the steepest side of a one-way body that counts as its top. */
const LEAST_UPWARD = 0.5;
/** A body that has sunk into a one-way one by up to this share of its own half size is still on top. */
const SINKING = 0.25;
/** In skins. At a corner, any axis whose gap is this near to the widest may be the normal. */
const TIE = 2;
/** A piece of a map that is this many times longer than it is thick counts as a line. */
const SLENDER = 256;
/** Half the width of a map's line, as a share of its distance from the origin. A point leaks at a thinner one's bends. */
export const LINE_ROUNDING = 2 * ROUNDING;

/**
 * A pair of any two bodies. It adds polygons, one-way bodies and the joins of a map to circles and boxes. A
 * `gap` of Infinity means that the two do not touch: they are apart, or pass through each other.
 */
export class ShapePair extends SweptPair {
  /** Whether these are two ordinary circles or boxes. */
  isPlain = true;
  /** From `measure`: whether a sensor touches the other only where that is hidden. */
  isHidden = false;
  /** From `measure`: whether the two just touch, at a corner. */
  isNearCorner = false;
  readonly hulls: HullPair;
  private readonly hiddenFaces: HiddenFaces;
  private readonly nearParts: PartPairs;
  private hasPolygon = false;
  private hasSensor = false;
  private hasOneWay = false;
  /** Whether `hulls` gave the last measure. */
  private usedHulls = false;

  constructor(bodies: Bodies, broadPhase: BroadPhase) {
    super(bodies);
    this.hulls = new HullPair(bodies);
    this.hiddenFaces = new HiddenFaces(bodies, broadPhase);
    this.nearParts = new PartPairs(bodies, this);
  }

  /** How many pairs of convex parts there are. */
  get partPairs(): number {
    return this.bodies.partCount[this.a] * this.bodies.partCount[this.b];
  }

  override load(a: number, b: number): void {
    super.load(a, b);
    const { isPlain, firstRing, kind, oneWay, halfWidth, halfHeight } = this.bodies;
    this.isPlain = (isPlain[a] & isPlain[b]) !== 0;
    this.hasPolygon = this.usedHulls = false;
    if (this.isPlain) return;
    this.hasPolygon = firstRing[a] >= 0 || firstRing[b] >= 0;
    this.hasSensor = kind[a] === SENSOR || kind[b] === SENSOR;
    this.hasOneWay = !this.hasSensor && (oneWay[a] | oneWay[b]) !== 0;
    this.skin += (ROUNDING / 2) * (halfWidth[a] + halfHeight[a] + halfWidth[b] + halfHeight[b]);
    const thickness = Math.min(this.halfSize(a), this.halfSize(b));
    this.skin += SKIN * (thickness - this.thickness);
    this.thickness = thickness;
    // Far from the origin a line stands out from the tiles beside it. That must stay within the skin.
    const { mapLayer, x, y } = this.bodies;
    const allowance = 2 * LINE_ROUNDING * (Math.abs(x[b]) + Math.abs(y[b]));
    if ((mapLayer[a] || mapLayer[b]) && thickness > this.skin + allowance) this.skin += allowance;
  }

  /** Half a body's least width. A map's line gives its length, so that it has the skin of the tiles beside it. */
  private halfSize(body: number): number {
    const { halfWidth, halfHeight, mapLayer } = this.bodies;
    const least = Math.min(halfWidth[body], halfHeight[body]);
    const most = Math.max(halfWidth[body], halfHeight[body]);
    return mapLayer[body] && most > SLENDER * least ? most : least;
  }

  override measure(): void {
    if (this.hasPolygon) return this.measurePolygons();
    super.measure();
    if (this.isPlain) return;
    this.usedHulls = this.isHidden = this.isNearCorner = false;
    const mayDiffer = this.hasOneWay || this.across > -(TIE + 1) * this.skin;
    if (mayDiffer && this.gap <= this.skin) this.measureParts(0);
  }

  override locate(): void {
    if (!this.usedHulls) return super.locate();
    this.hulls.locate(this.normalX, this.normalY);
    this.pointX = this.hulls.pointX;
    this.pointY = this.hulls.pointY;
  }

  override findTouch(): boolean {
    if (this.hasPolygon) return this.findFirstPart(false);
    return super.findTouch() && this.gap < Infinity;
  }

  override findImpact(): boolean {
    if (this.isPlain || !(this.hasPolygon || this.thickness <= this.skin)) return super.findImpact();
    this.margin = 0;
    return (this.speedX !== 0 || this.speedY !== 0) && this.findFirstPart(true);
  }

  /** Measures the first pair of convex parts in a range whose bounds meet. Returns its index, or -1. */
  measureParts(from: number, end = this.partPairs): number {
    const index = this.loadParts(from, 0, end);
    if (index < 0) this.gap = Infinity;
    else this.chooseNormal();
    return index;
  }

  /**
   * Gives `hulls` the first pair of convex parts in a range whose bounds meet within so many seconds.
   * Returns its index, or -1.
   */
  loadParts(from: number, seconds: number, end = this.partPairs): number {
    const index = this.nearParts.next(from, seconds);
    if (index < 0 || index >= end) return -1;
    const { bodies, hulls, a, b } = this;
    const partB = index % bodies.partCount[b];
    const partA = (index - partB) / bodies.partCount[b];
    hulls.a.load(a, partA);
    hulls.b.load(b, partB);
    hulls.x = this.x;
    hulls.y = this.y;
    hulls.speedX = this.speedX;
    hulls.speedY = this.speedY;
    hulls.measure();
    return index;
  }

  /** Takes the parts that overlap most, and of those that touch, any that is on the surface. */
  private measurePolygons(): void {
    if (this.partPairs === 1) return void this.measureParts(0);
    let deepest = 0;
    let least = Infinity;
    for (let index = -1; (index = this.measureParts(index + 1)) >= 0;) {
      const rank = this.isHidden ? this.gap + this.skin / 4 : this.gap;
      if (rank >= least) continue;
      least = rank;
      deepest = index;
    }
    if (least < Infinity) this.measureParts(deepest);
  }

  /** Arrives where the first two parts touch, or with `closing`, where they run into each other. */
  private findFirstPart(closing: boolean): boolean {
    const { hulls, x, y, speedX, speedY } = this;
    const isPoint = this.thickness <= this.skin;
    let first = -1;
    let earliest = this.horizon;
    let wasHidden = false;
    for (let index = -1; (index = this.loadParts(index + 1, earliest)) >= 0;) {
      let delay = hulls.sweep(this.margin);
      // A point that flies straight down a join gets under no skin, and by rounding may miss both sides of it.
      if (closing && isPoint && delay === Infinity) delay = hulls.sweep(this.skin / 2);
      if (!(delay <= earliest) || delay === Infinity) continue;
      if (closing && !isPoint && hulls.sweep(-this.skin) === Infinity) continue;
      hulls.x += speedX * delay;
      hulls.y += speedY * delay;
      hulls.measure();
      this.chooseNormal();
      if (this.gap === Infinity || (closing && !this.isClosing())) continue;
      if (first >= 0 && delay === earliest && (this.isHidden || !wasHidden)) continue;
      first = index;
      earliest = delay;
      wasHidden = this.isHidden;
    }
    if (first < 0) return false;
    this.delay = earliest;
    this.x = x + speedX * earliest;
    this.y = y + speedY * earliest;
    this.measureParts(first, first + 1);
    return true;
  }

  /**
   * Sets the gap and normal from the measured hulls. At a corner there are several to choose from: never a
   * hidden one, and for solids the one that disturbs their motion least.
   */
  private chooseNormal(): void {
    const { hulls, skin, hasOneWay, hasSensor } = this;
    const { axes, widest, gap } = hulls;
    const floor = gap - TIE * skin;
    let chosen = widest;
    this.usedHulls = true;
    this.isHidden = this.atCorners = false;
    for (let at = 0; at < hulls.end && !this.atCorners; at += AXIS) {
      this.atCorners =
        axes[at + 2] >= floor && !areAligned(axes[at], axes[at + 1], axes[widest], axes[widest + 1]);
    }
    const hasCircle = hulls.a.isRound || hulls.b.isRound;
    const isFromVertex = hasCircle && widest === hulls.end - AXIS;
    this.isNearCorner = gap >= -TIE * skin && (this.atCorners || isFromVertex);
    // A cut through a polygon may pass right through a corner of its outline.
    const mayBeHidden = this.isNearCorner || (gap >= -TIE * skin && this.partPairs > 1);
    if (gap <= skin && (hasOneWay || mayBeHidden)) {
      // A circle that meets a corner on the surface has one true normal.
      const isRounded = isFromVertex && hulls.a.radius + hulls.b.radius > skin;
      if (!isRounded || !this.admits(widest)) chosen = this.gentlestAxis(floor);
      this.isHidden = chosen < 0 && hasSensor;
      if (this.isHidden) chosen = widest;
    }
    this.gap = chosen < 0 ? Infinity : gap;
    this.normalX = chosen < 0 ? 0 : axes[chosen];
    this.normalY = chosen < 0 ? 0 : axes[chosen + 1];
  }

  /** -1 if none is admitted. For a sensor or a ray, the one that faces its motion most. */
  private gentlestAxis(floor: number): number {
    const { axes, end } = this.hulls;
    let chosen = -1;
    let least = Infinity;
    for (let at = 0; at < end; at += AXIS) {
      if (axes[at + 2] < floor) continue;
      const rate = axes[at] * this.speedX + axes[at + 1] * this.speedY;
      // A point that slid on under a face, however slightly, would enter the next join unopposed.
      const isUnder = this.thickness <= this.skin && axes[at + 2] < -this.skin / 8;
      const cost = this.hasSensor ? rate : isUnder ? Number.MAX_VALUE : Math.abs(rate);
      const isBetter = cost < least || (cost === least && axes[at + 2] > axes[chosen + 2]);
      if (!isBetter || !this.admits(at)) continue;
      chosen = at;
      least = cost;
    }
    return chosen;
  }

  private admits(axis: number): boolean {
    if (this.hasOneWay && !this.holds(this.b, this.a, axis) && !this.holds(this.a, this.b, axis))
      return false;
    return !this.hiddenFaces.hides(this.hulls, axis, this.skin);
  }

  /** Whether `platform` is one-way, and `other` is on top of it and not on its way up through it. */
  private holds(platform: number, other: number, axis: number): boolean {
    const { oneWay, halfWidth, halfHeight } = this.bodies;
    const { axes } = this.hulls;
    const { speedX, speedY } = this;
    const upward = platform === this.b ? axes[axis + 1] : -axes[axis + 1];
    const leeway = TIE * this.skin + SINKING * Math.min(halfWidth[other], halfHeight[other]);
    const parting = axes[axis] * speedX + axes[axis + 1] * speedY;
    return (
      oneWay[platform] !== 0 &&
      upward > LEAST_UPWARD &&
      axes[axis + 2] >= -leeway &&
      parting <= this.skin + 1e-4 * (Math.abs(speedX) + Math.abs(speedY))
    );
  }
}
