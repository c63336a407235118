export interface Point {
  readonly x: number;
  readonly y: number;
  readonly onCurve?: boolean;
  readonly lastPointOfContour?: boolean;
}

/** A glyph's points times the changes that move them. Real ones stay in the thousands. */
const MAX_WORK = 500_000;
const AXES = ['x', 'y'] as const;
const [SHARED_POINTS, OWN_PEAK, INTERMEDIATE, OWN_POINTS] = [0x8000, 0x8000, 0x4000, 0x2000];

/** How much a change that peaks at one place on an axis counts at another. */
export function influence(start: number, peak: number, end: number, value: number): number {
  if (!peak || value === peak) return 1;
  if (value <= start || value >= end) return 0;
  return value < peak ? (value - start) / (peak - start) : (end - value) / (end - peak);
}

/** A glyph's points as a `gvar` table moves them. The last four stand for its bearings and advances. */
export function movePoints(
  gvar: DataView,
  glyph: number,
  points: readonly Point[],
  coordinates: readonly number[],
): Point[] {
  const moved = points.map((point) => ({ ...point }));
  const offsetOf = (index: number): number =>
    gvar.getUint32(16) +
    (gvar.getUint16(14) & 1 ? gvar.getUint32(20 + 4 * index) : 2 * gvar.getUint16(20 + 2 * index));
  const start = offsetOf(glyph);
  if (start === offsetOf(glyph + 1)) return moved;

  let work = 0;
  const tupleBytes = 2 * coordinates.length;
  const data = new PackedReader(gvar, start + gvar.getUint16(start + 2));
  const shared = gvar.getUint16(start) & SHARED_POINTS ? data.indices(points.length) : [];
  for (let left = gvar.getUint16(start) & 0xfff, header = start + 4; left > 0; left--) {
    const next = data.at + gvar.getUint16(header);
    const flags = gvar.getUint16(header + 2);
    const peaks = flags & OWN_PEAK ? header + 4 : gvar.getUint32(8) + (flags & 0xfff) * tupleBytes;
    const limits = header + 4 + (flags & OWN_PEAK ? tupleBytes : 0);
    header = limits + (flags & INTERMEDIATE ? 2 * tupleBytes : 0);
    const share = coordinates.reduce((product, value, axis) => {
      const read = (tuple: number): number => gvar.getInt16(tuple + 2 * axis) / 0x4000;
      const peak = read(peaks);
      return flags & INTERMEDIATE
        ? product * influence(read(limits), peak, read(limits + tupleBytes), value)
        : product * influence(Math.min(peak, 0), peak, Math.max(peak, 0), value);
    }, 1);
    if (share) {
      if ((work += points.length) > MAX_WORK) throw new RangeError('The glyph has too many changes.');
      const indices = flags & OWN_POINTS ? data.indices(points.length) : shared;
      const listed = data.deltas(2 * indices.length);
      AXES.forEach((axis, half) => {
        const deltas: number[] = [];
        indices.forEach((index, i) => (deltas[index] = listed[half * indices.length + i]));
        inferUnlisted(points, axis, deltas);
        moved.forEach((point, i) => (point[axis] += share * (deltas[i] ?? 0)));
      });
    }
    data.at = next;
  }
  return moved;
}

/** A point that is not listed moves with the nearest listed ones on either side of it in its contour. */
function inferUnlisted(points: readonly Point[], axis: 'x' | 'y', deltas: number[]): void {
  let first = 0;
  let listed: number[] = [];
  points.forEach(({ lastPointOfContour }, last) => {
    if (deltas[last] !== undefined) listed.push(last);
    if (!lastPointOfContour) return;
    const after = (index: number): number => (index < last ? index + 1 : first);
    listed.forEach((a, nth) => {
      const b = listed[nth + 1] ?? listed[0];
      const [from, to] = [points[a][axis], points[b][axis]];
      for (let i = after(a); i !== b; i = after(i)) {
        const along = Math.max(0, Math.min((points[i][axis] - from) / (to - from), 1));
        if (from !== to) deltas[i] = deltas[a] + (deltas[b] - deltas[a]) * along;
        else deltas[i] = deltas[a] === deltas[b] ? deltas[a] : 0;
      }
    });
    [first, listed] = [last + 1, []];
  });
}

/** Reads run-length coded lists. */
class PackedReader {
  constructor(
    private readonly view: DataView,
    public at: number,
  ) {}

  /** An empty list in the file means every point. */
  indices(total: number): number[] {
    let count = this.byte();
    if (!count) return Array.from({ length: total }, (_, i) => i);
    if (count & 0x80) count = ((count & 0x7f) << 8) | this.byte();
    const indices: number[] = [];
    for (let index = 0; indices.length < count;) {
      const control = this.byte();
      for (let i = 0; i <= (control & 0x7f); i++)
        indices.push((index += control & 0x80 ? this.word() : this.byte()));
    }
    return indices;
  }

  deltas(count: number): number[] {
    const deltas: number[] = [];
    while (deltas.length < count) {
      const control = this.byte();
      for (let i = 0; i <= (control & 0x3f); i++) {
        deltas.push(
          control & 0x80 ? 0 : control & 0x40 ? (this.word() << 16) >> 16 : (this.byte() << 24) >> 24,
        );
      }
    }
    return deltas;
  }

  private byte(): number {
    return this.view.getUint8(this.at++);
  }

  private word(): number {
    return (this.byte() << 8) | this.byte();
  }
}
