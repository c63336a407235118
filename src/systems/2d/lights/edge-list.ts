import { EDGE_WORDS } from '../../../frame/features/light';
import { cos, sin } from '../../../math/trigonometry';
import type { RecordStream } from '../../core/extraction/record-stream';
import type { PoseColumns } from '../../core/transform/transform';
import { EDGE_NUMBERS, type Outline } from './outline';

/** An upright box in the world. */
export class Region {
  left = 0.5;
  bottom = 0.5;
  right = 0.5;
  top = 0.5;
}

/** Takes x, y to a·x + c·y + x₀, b·x + d·y + y₀. */
export class Placer {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  x = 0;
  y = 0;

  read(poses: PoseColumns, e: number, scaleX = poses.scaleX[e], scaleY = poses.scaleY[e]): void {
    const angle = poses.angle[e];
    const cosine = angle ? cos(angle) : 1;
    const sine = angle && sin(angle);
    this.a = cosine * scaleX;
    this.b = sine * scaleX;
    this.c = -sine * scaleY;
    this.d = cosine * scaleY;
    this.x = poses.x[e];
    this.y = poses.y[e];
  }

  /** Writes the point at `numbers[from]` to `out[at]`. */
  place(numbers: readonly number[], from: number, out: Float32Array, at: number): void {
    out[at] = this.a * numbers[from] + this.c * numbers[from + 1] + this.x;
    out[at + 1] = this.b * numbers[from] + this.d * numbers[from + 1] + this.y;
  }
}

const UNMOVED = new Placer();
/** Stands for an infinite depth, which a GPU need not know. */
const DEEPEST = 1e9;

/** The edges that some lights may reach, which it writes to their stream. */
export class EdgeList {
  /** What lies outside is left out. */
  readonly region = new Region();
  count = 0;
  /** For each edge: the left, bottom, right and top of a box around it at both ticks. */
  bounds = new Float32Array(1024);
  /** The first edge's place in the stream. */
  first = 0;
  private readonly now = new Placer();
  private readonly before = new Placer();
  private readonly ends = new Float32Array(8);

  constructor(private readonly stream: RecordStream) {}

  begin(): void {
    this.count = 0;
    this.first = this.stream.length;
  }

  /** Adds edges that are in an entity's own units. With `whole`, even those outside the region. */
  addPosed(outline: Outline, current: PoseColumns, previous: PoseColumns, e: number, whole = false): void {
    const { now, before } = this;
    now.read(current, e);
    // A mirroring is a jump, as it is for a sprite.
    const scaleX = Math.abs(previous.scaleX[e]) * Math.sign(current.scaleX[e]);
    before.read(previous, e, scaleX, Math.abs(previous.scaleY[e]) * Math.sign(current.scaleY[e]));
    this.add(outline, now, before, whole);
  }

  add({ numbers, length }: Outline, now = UNMOVED, before = UNMOVED, whole = false): void {
    const { ends, region, stream } = this;
    const start = now.a * now.d < now.b * now.c ? 2 : 0;
    for (let i = 0; i < length; i += EDGE_NUMBERS) {
      now.place(numbers, i + start, ends, 0);
      now.place(numbers, i + 2 - start, ends, 2);
      before.place(numbers, i + start, ends, 4);
      before.place(numbers, i + 2 - start, ends, 6);
      const left = Math.min(ends[0], ends[2], ends[4], ends[6]);
      const bottom = Math.min(ends[1], ends[3], ends[5], ends[7]);
      const right = Math.max(ends[0], ends[2], ends[4], ends[6]);
      const top = Math.max(ends[1], ends[3], ends[5], ends[7]);
      const isNear =
        left <= region.right && right >= region.left && bottom <= region.top && top >= region.bottom;
      if (!(isNear || whole) || !Number.isFinite(left + bottom + right + top)) continue;
      const at = stream.reserve(EDGE_WORDS);
      const { floats } = stream;
      for (let word = 0; word < 8; word++) floats[at + word] = ends[word];
      floats[at + 8] = Math.min(numbers[i + 4], DEEPEST) || 0;
      floats[at + 9] = floats[at + 10] = floats[at + 11] = 0;
      const box = this.count++ * 4;
      if (box === this.bounds.length) this.grow();
      this.bounds[box] = left;
      this.bounds[box + 1] = bottom;
      this.bounds[box + 2] = right;
      this.bounds[box + 3] = top;
    }
  }

  /** Whether the edges from `from` to `to` go round a point, at the present tick. */
  surround(from: number, to: number, x: number, y: number): boolean {
    const { floats } = this.stream;
    let inside = false;
    for (let at = this.first + from * EDGE_WORDS; at < this.first + to * EDGE_WORDS; at += EDGE_WORDS) {
      if (floats[at + 1] > y === floats[at + 3] > y) continue;
      const share = (y - floats[at + 1]) / (floats[at + 3] - floats[at + 1]);
      if (floats[at] + share * (floats[at + 2] - floats[at]) > x) inside = !inside;
    }
    return inside;
  }

  private grow(): void {
    const bounds = new Float32Array(this.bounds.length * 2);
    bounds.set(this.bounds);
    this.bounds = bounds;
  }
}
