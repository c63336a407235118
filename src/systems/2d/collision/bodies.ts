import { Rings } from './rings';

/** Solid, and moved by nothing but its own velocity. */
export const FIXED = 0;
/** Solid, and bounced or pushed by other solids. */
export const MOVABLE = 1;
export const SENSOR = 2;
export const KINDS = 3;

/** Gaps up to this share of the thinner body's half size count as touching. */
export const SKIN = 1e-3;
/** What storing a coordinate as an f32 may lose, as a share of it, with room to spare. */
export const ROUNDING = 2e-7;

/** Colliders in world space, numbered by ascending entity. Scratch data, filled anew for each use. */
export class Bodies {
  count = 0;
  readonly entity: Uint32Array;
  readonly kind: Uint8Array;
  readonly layer: Uint8Array;
  readonly hits: Uint32Array;
  /** Also 1 for a polygon, whose centre and sizes are those of the box around it. */
  readonly isBox: Uint8Array;
  /** A polygon's first in `rings`; -1 for a circle or a box. */
  readonly firstRing: Int32Array;
  /** How many convex parts it has. */
  readonly partCount: Int32Array;
  readonly rings = new Rings();
  readonly oneWay: Uint8Array;
  /** For a piece of a map, the entity of its layer; otherwise 0. */
  readonly mapLayer: Uint32Array;
  /** 1 for a circle or a box that is neither one-way nor a piece of a map. */
  readonly isPlain: Uint8Array;
  anyHasJoins = false;
  /** The centre at `time`, which is in seconds from the start of the tick. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly time: Float64Array;
  readonly speedX: Float64Array;
  readonly speedY: Float64Array;
  /** Both are the radius for a circle. */
  readonly halfWidth: Float64Array;
  readonly halfHeight: Float64Array;
  readonly cos: Float64Array;
  readonly sin: Float64Array;
  /** 0 unless movable. */
  readonly inverseMass: Float64Array;
  readonly restitution: Float64Array;
  /** The movable ancestor that carries this body along, or else the body itself. */
  readonly carrier: Int32Array;
  /** Links a carrier to each of its riders in turn; -1 at the end. */
  readonly nextRider: Int32Array;

  constructor(readonly capacity: number) {
    const numbers = (): Float64Array => new Float64Array(capacity);
    this.entity = new Uint32Array(capacity);
    this.kind = new Uint8Array(capacity);
    this.layer = new Uint8Array(capacity);
    this.hits = new Uint32Array(capacity);
    this.isBox = new Uint8Array(capacity);
    this.firstRing = new Int32Array(capacity).fill(-1);
    this.partCount = new Int32Array(capacity).fill(1);
    this.oneWay = new Uint8Array(capacity);
    this.mapLayer = new Uint32Array(capacity);
    this.isPlain = new Uint8Array(capacity).fill(1);
    this.x = numbers();
    this.y = numbers();
    this.time = numbers();
    this.speedX = numbers();
    this.speedY = numbers();
    this.halfWidth = numbers();
    this.halfHeight = numbers();
    this.cos = numbers();
    this.sin = numbers();
    this.inverseMass = numbers();
    this.restitution = numbers();
    this.carrier = new Int32Array(capacity);
    this.nextRider = new Int32Array(capacity);
  }

  clear(): void {
    this.count = this.rings.count = 0;
    this.anyHasJoins = false;
  }

  /** Given that `a` hits the layer of `b`, whether the two take notice of each other. */
  meets(a: number, b: number): boolean {
    const { mapLayer } = this;
    if ((this.hits[b] & (1 << this.layer[a])) === 0 || this.carrier[a] === this.carrier[b]) return false;
    return mapLayer[a] === 0 || mapLayer[a] !== mapLayer[b];
  }

  /** Whether some of its faces may lie against other pieces of one surface. */
  hasJoins(body: number): boolean {
    return this.mapLayer[body] !== 0 || this.partCount[body] > 1;
  }

  /** Half its size along the world's x (0) or y (1). */
  extent(body: number, axis: number): number {
    const cos = Math.abs(this.cos[body]);
    const sin = Math.abs(this.sin[body]);
    return this.halfWidth[body] * (axis ? sin : cos) + this.halfHeight[body] * (axis ? cos : sin);
  }

  /** The left (0), bottom, right or top (3) of a convex part or of the run from it, counted from the body's centre. */
  bound(body: number, part: number, side: number, isRun = false): number {
    const { rings, firstRing } = this;
    if (firstRing[body] >= 0)
      return (isRun ? rings.runBounds : rings.bounds)[4 * (firstRing[body] + part) + side];
    return side < 2 ? -this.extent(body, side) : this.extent(body, side - 2);
  }
}
