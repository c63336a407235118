import { type Bodies, KINDS, ROUNDING, SKIN } from './bodies';
import { MAX_LAYERS } from './layers';

const LEAF_SIZE = 6;
/** Below this depth, nodes are halved by count, so that no spacing of bodies can make a tree a list. */
const MAX_DEPTH = 48;

/** The bodies of one layer and kind. They fill the slots from `start` up to `end`. */
export interface Tree {
  readonly layer: number;
  readonly kind: number;
  root: number;
  start: number;
  end: number;
}

/**
 * The broad phase: a tree of bounding boxes for each layer and kind, built anew from the bodies alone.
 * Boxes are four numbers: left, bottom, right, top. Nodes are in depth-first order.
 */
export class Forest {
  /** Those that hold a body. */
  readonly trees: Tree[] = [];
  /** What `aim` wrote last, and what `next` looks for. It may shrink during a search. */
  readonly box = new Float64Array(4);
  /** For `aim`: the end of the stretch of time to cover. */
  until = 0;
  readonly bodyIn: Int32Array;
  readonly slotBoxes: Float64Array;
  readonly nodeBoxes: Float64Array;
  readonly nodeStart: Int32Array;
  readonly nodeEnd: Int32Array;
  /** The first node that is not under this one. For a leaf, that is the next. */
  readonly after: Int32Array;
  private readonly above: Int32Array;
  private readonly slotOf: Int32Array;
  private readonly leafOf: Int32Array;
  private readonly allTrees: Tree[];
  private nodes = 0;
  private node = 0;
  private lastNode = 0;
  private firstSlot = 0;
  /** The slot after the one that `next` returned. */
  slot = 0;
  private lastSlot = 0;

  constructor(private readonly bodies: Bodies) {
    const { capacity } = bodies;
    this.bodyIn = new Int32Array(capacity);
    this.slotOf = new Int32Array(capacity);
    this.leafOf = new Int32Array(capacity);
    this.slotBoxes = new Float64Array(4 * capacity);
    this.nodeBoxes = new Float64Array(8 * capacity);
    this.nodeStart = new Int32Array(2 * capacity);
    this.nodeEnd = new Int32Array(2 * capacity);
    this.after = new Int32Array(2 * capacity);
    this.above = new Int32Array(2 * capacity);
    this.allTrees = Array.from({ length: KINDS * MAX_LAYERS }, (_, i) => {
      return { kind: Math.floor(i / MAX_LAYERS), layer: i % MAX_LAYERS, root: 0, start: 0, end: 0 };
    });
  }

  /** Covers each body's course up to `until`. */
  build(): void {
    const { allTrees, trees, box, slotBoxes } = this;
    const { count, kind, layer } = this.bodies;
    for (const tree of allTrees) tree.end = 0;
    for (let body = 0; body < count; body++) allTrees[kind[body] * MAX_LAYERS + layer[body]].end++;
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
      const slot = allTrees[kind[body] * MAX_LAYERS + layer[body]].end++;
      this.bodyIn[slot] = body;
      this.aim(body);
      for (let side = 0; side < 4; side++) slotBoxes[4 * slot + side] = box[side];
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

  /** Sets `box` to all that the forest has covered for the body in a slot. */
  aimAtSlot(slot: number): void {
    for (let side = 0; side < 4; side++) this.box[side] = this.slotBoxes[4 * slot + side];
  }

  /** Covers a body's new course as well as its old one. */
  extend(body: number): void {
    this.aim(body);
    if (!widen(this.slotBoxes, this.slotOf[body], this.box)) return;
    let node = this.leafOf[body];
    while (node >= 0 && widen(this.nodeBoxes, node, this.box)) node = this.above[node];
  }

  /** Starts a search of one tree, from a slot on. One search runs at a time. */
  search(tree: Tree, firstSlot: number): void {
    this.node = tree.root;
    this.lastNode = this.after[tree.root];
    this.firstSlot = firstSlot;
    this.slot = this.lastSlot = 0;
  }

  /** The next body, by slot, whose box overlaps `box`; -1 when there is none. */
  next(): number {
    const { box, slotBoxes, nodeBoxes, after, nodeEnd, firstSlot, lastNode } = this;
    const left = box[0];
    const bottom = box[1];
    const right = box[2];
    const top = box[3];
    let { node, slot, lastSlot } = this;
    for (;;) {
      while (slot < lastSlot) {
        const at = 4 * slot++;
        if (slotBoxes[at] > right || slotBoxes[at + 2] < left) continue;
        if (slotBoxes[at + 1] > top || slotBoxes[at + 3] < bottom) continue;
        this.node = node;
        this.slot = slot;
        this.lastSlot = lastSlot;
        return this.bodyIn[slot - 1];
      }
      if (node >= lastNode) return -1;
      const at = 4 * node;
      const misses =
        nodeEnd[node] <= firstSlot ||
        nodeBoxes[at] > right ||
        nodeBoxes[at + 2] < left ||
        nodeBoxes[at + 1] > top ||
        nodeBoxes[at + 3] < bottom;
      if (!misses && after[node] === node + 1) {
        slot = Math.max(this.nodeStart[node], firstSlot);
        lastSlot = nodeEnd[node];
      }
      node = misses ? after[node] : node + 1;
    }
  }

  /**
   * Splits at the middle of whichever of the four sides varies most. Going by sides, not centres, parts long
   * walls from small bodies near the root, where they would otherwise bloat every node that held one.
   */
  private split(start: number, end: number, above: number, depth: number): number {
    const { slotBoxes, nodeBoxes } = this;
    const node = this.nodes++;
    this.above[node] = above;
    this.nodeStart[node] = start;
    this.nodeEnd[node] = end;
    let widest = 0;
    let splitSide = -1;
    let middle = 0;
    for (let side = 0; side < 4; side++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = 4 * start + side; at < 4 * end; at += 4) {
        const value = slotBoxes[at];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      nodeBoxes[4 * node + side] = side < 2 ? low : high;
      if (high - low <= widest) continue;
      widest = high - low;
      splitSide = side;
      middle = (low + high) / 2;
    }
    if (end - start <= LEAF_SIZE) {
      for (let slot = start; slot < end; slot++) {
        this.slotOf[this.bodyIn[slot]] = slot;
        this.leafOf[this.bodyIn[slot]] = node;
      }
    } else {
      let cut = start;
      if (splitSide >= 0 && depth < MAX_DEPTH) {
        for (let last = end - 1; ;) {
          while (cut <= last && slotBoxes[4 * cut + splitSide] < middle) cut++;
          while (cut < last && slotBoxes[4 * last + splitSide] >= middle) last--;
          if (cut >= last) break;
          this.swap(cut++, last--);
        }
      }
      if (cut === start || cut === end) cut = (start + end) >> 1;
      this.split(start, cut, node, depth + 1);
      this.split(cut, end, node, depth + 1);
    }
    this.after[node] = this.nodes;
    return node;
  }

  private swap(one: number, other: number): void {
    const { bodyIn, slotBoxes } = this;
    const body = bodyIn[one];
    bodyIn[one] = bodyIn[other];
    bodyIn[other] = body;
    for (let side = 0; side < 4; side++) {
      const value = slotBoxes[4 * one + side];
      slotBoxes[4 * one + side] = slotBoxes[4 * other + side];
      slotBoxes[4 * other + side] = value;
    }
  }
}

/** Whether the box at `index` had to grow to hold `box`. */
function widen(boxes: Float64Array, index: number, box: Float64Array): boolean {
  let grew = false;
  for (let side = 0; side < 4; side++) {
    const at = 4 * index + side;
    if (side < 2 ? boxes[at] <= box[side] : boxes[at] >= box[side]) continue;
    boxes[at] = box[side];
    grew = true;
  }
  return grew;
}
