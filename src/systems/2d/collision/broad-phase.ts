import { type Bodies, KINDS, MOVABLE, ROUNDING, SKIN } from './bodies';
import { BoxTrees } from './box-trees';
import { MAX_LAYERS } from './settings';

const MAX_PIECES = 64;

/** The bodies of one layer and kind. They fill the slots from `start` up to `end`. */
export interface Tree {
  readonly layer: number;
  readonly kind: number;
  /** The layers that any of its bodies hits. */
  hits: number;
  root: number;
  start: number;
  end: number;
}

function comesNear(
  boxes: Float64Array,
  index: number,
  x: number,
  y: number,
  reachX: number,
  reachY: number,
): boolean {
  const at = 4 * index;
  return (
    boxes[at] <= x + reachX &&
    boxes[at + 2] >= x - reachX &&
    boxes[at + 1] <= y + reachY &&
    boxes[at + 3] >= y - reachY
  );
}

/** The broad phase: a tree for each layer and kind, built anew from the bodies alone. */
export class BroadPhase extends BoxTrees {
  /** Those that hold a body, by kind and then by layer. */
  readonly trees: Tree[] = [];
  /** For `aim`: the end of the stretch of time to cover. */
  until = 0;
  private readonly pieces: Uint8Array;
  private readonly allTrees: Tree[];

  constructor(private readonly bodies: Bodies) {
    super(Math.ceil(1.5 * bodies.capacity));
    this.pieces = new Uint8Array(bodies.capacity);
    this.allTrees = Array.from({ length: KINDS * MAX_LAYERS }, (_, i) => {
      return { kind: Math.floor(i / MAX_LAYERS), layer: i % MAX_LAYERS, hits: 0, root: 0, start: 0, end: 0 };
    });
  }

  /** Covers each body's course up to `until`. */
  build(): void {
    const { allTrees, trees, pieces, box, slotBoxes } = this;
    const { count, hits } = this.bodies;
    this.countPieces();
    for (const tree of allTrees) tree.end = tree.hits = 0;
    for (let body = 0; body < count; body++) this.treeOf(body).end += pieces[body];
    let slots = 0;
    let used = 0;
    for (const tree of allTrees) {
      if (tree.end) trees[used++] = tree;
      tree.start = slots;
      slots += tree.end;
      tree.end = tree.start;
    }
    trees.length = used;
    for (let body = 0; body < count; body++) {
      const tree = this.treeOf(body);
      tree.hits |= hits[body];
      for (let piece = 0; piece < pieces[body]; piece++) {
        const slot = tree.end++;
        this.bodyIn[slot] = body;
        this.aim(body);
        if (pieces[body] > 1) this.trimToPiece(body, piece);
        for (let side = 0; side < 4; side++) slotBoxes[4 * slot + side] = box[side];
      }
    }
    this.nodes = 0;
    for (const tree of trees) tree.root = this.split(tree.start, tree.end, -1, 0);
  }

  /** Sets `box` around a body's course from its own time to `until`, skin included. */
  aim(body: number): void {
    const { bodies, box } = this;
    const cos = Math.abs(bodies.cos[body]);
    const sin = Math.abs(bodies.sin[body]);
    const halfWidth = bodies.halfWidth[body];
    const halfHeight = bodies.halfHeight[body];
    const x = bodies.x[body];
    const y = bodies.y[body];
    const endX = x + bodies.speedX[body] * (this.until - bodies.time[body]);
    const endY = y + bodies.speedY[body] * (this.until - bodies.time[body]);
    const skin = SKIN * Math.min(halfWidth, halfHeight) + ROUNDING * (Math.abs(endX) + Math.abs(endY));
    const reachX = halfWidth * cos + halfHeight * sin + skin;
    const reachY = halfWidth * sin + halfHeight * cos + skin;
    box[0] = (x < endX ? x : endX) - reachX;
    box[1] = (y < endY ? y : endY) - reachY;
    box[2] = (x < endX ? endX : x) + reachX;
    box[3] = (y < endY ? endY : y) + reachY;
  }

  /**
   * Lists the bodies of one kind, on the layers of a mask, that may come within reach of a point. Returns how
   * many; one may be listed twice. It does not disturb a search that is under way.
   */
  collect(
    into: number[],
    kind: number,
    layers: number,
    x: number,
    y: number,
    reachX: number,
    reachY: number,
  ): number {
    const { trees, after, nodeBoxes, slotBoxes } = this;
    let count = 0;
    for (let i = 0; i < trees.length; i++) {
      const { root } = trees[i];
      if (trees[i].kind !== kind || !(layers & (1 << trees[i].layer))) continue;
      for (let node = root; node < after[root];) {
        const isNear = comesNear(nodeBoxes, node, x, y, reachX, reachY);
        if (isNear && after[node] === node + 1) {
          for (let slot = this.nodeStart[node]; slot < this.nodeEnd[node]; slot++) {
            if (comesNear(slotBoxes, slot, x, y, reachX, reachY)) into[count++] = this.bodyIn[slot];
          }
        }
        node = isNear ? node + 1 : after[node];
      }
    }
    return count;
  }

  treeOf(body: number): Tree {
    return this.allTrees[this.bodies.kind[body] * MAX_LAYERS + this.bodies.layer[body]];
  }

  /** Covers a body's new course as well as its old one. */
  extend(body: number): void {
    this.aim(body);
    this.cover(body);
  }

  /** False if the layers alone rule out every body in the tree. */
  mayMeet(body: number, tree: Tree): boolean {
    const { hits, layer } = this.bodies;
    return (hits[body] & (1 << tree.layer)) !== 0 && (tree.hits & (1 << layer[body])) !== 0;
  }

  /**
   * One box around a long, slanting wall would hold half the world, so it gets a row of them. Sized by the
   * average body, they add at most one slot for every two bodies. What can change course stays whole.
   */
  private countPieces(): void {
    const { count, halfWidth, halfHeight, cos, sin, kind, carrier } = this.bodies;
    let total = 0;
    for (let body = 0; body < count; body++) total += Math.max(halfWidth[body], halfHeight[body]);
    for (let body = 0; body < count; body++) {
      const slant = Math.min(Math.abs(cos[body]), Math.abs(sin[body]));
      const wanted = (Math.abs(halfWidth[body] - halfHeight[body]) * slant * count) / (2 * total);
      const keepsCourse = kind[body] !== MOVABLE && carrier[body] === body;
      this.pieces[body] = keepsCourse && wanted >= 2 ? Math.min(wanted, MAX_PIECES) : 1;
    }
  }

  /** Cuts `box` down from a whole body to one of its pieces, counted along its length. */
  private trimToPiece(body: number, piece: number): void {
    const { halfWidth, halfHeight, cos, sin } = this.bodies;
    const isWide = halfWidth[body] > halfHeight[body];
    const length = (2 * Math.max(halfWidth[body], halfHeight[body])) / this.pieces[body];
    const later = this.pieces[body] - 1 - piece;
    for (let axis = 0; axis < 2; axis++) {
      const step = length * (isWide ? (axis ? sin[body] : cos[body]) : axis ? cos[body] : -sin[body]);
      this.box[axis] += Math.abs(step) * (step > 0 ? piece : later);
      this.box[axis + 2] -= Math.abs(step) * (step > 0 ? later : piece);
    }
  }
}
