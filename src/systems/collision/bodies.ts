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
  readonly isBox: Uint8Array;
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

  /** Given that `a` hits the layer of `b`, whether the two take notice of each other. */
  meets(a: number, b: number): boolean {
    return (this.hits[b] & (1 << this.layer[a])) !== 0 && this.carrier[a] !== this.carrier[b];
  }
}

/** Room for `count` and for growth, so that arrays are seldom made anew. */
export function roomFor(count: number): number {
  return 2 * count + 16;
}

/** The array itself if it is long enough, or else a longer copy. */
export function grown<T extends Float64Array | Int32Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => T)(roomFor(length));
  longer.set(array);
  return longer;
}
