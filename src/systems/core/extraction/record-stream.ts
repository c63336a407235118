import { MAX_SEGMENT_ROWS, WORDS_PER_ROW } from '../../../frame/segments';
import type { RenderScene } from './scene';

const ROW_BYTES = WORDS_PER_ROW * 4;
/** What a writer knows of a row: that it will be different again in the next frame, or that nothing reads it. */
const DIRTY = 1;
const UNUSED = 2;

interface RowViews {
  readonly words: Uint32Array;
  readonly pairs: Float64Array;
}

/**
 * Records that are packed anew for every frame, into segments that the GPU retains. Only rows that differ
 * from what it already holds are sent, so still scenery costs the page nothing.
 */
export class RecordStream {
  /** Two views of the frame's buffer. `reserve` may replace them. */
  words = new Uint32Array(0);
  floats = new Float32Array(0);
  /** Words written so far. */
  length = 0;
  private readonly segments: { id: number; height: number }[] = [];
  /** The GPU's copy of each row, where it is worth keeping. */
  private sent: (RowViews | undefined)[] = [];
  private pairs = new Float64Array(0);
  private marks = new Uint8Array(0);

  constructor(
    private readonly scene: RenderScene,
    private readonly segmentRows = MAX_SEGMENT_ROWS,
  ) {}

  /** Starts a frame's records. */
  begin(): void {
    const rows = Math.ceil(this.length / WORDS_PER_ROW);
    this.length = 0;
    this.marks.fill(0);
    this.grow(Math.max(rows, 1));
  }

  /** Returns the offset of `count` more words. */
  reserve(count: number): number {
    const at = this.length;
    if (at + count > this.words.length) this.grow(Math.ceil(((at + count) * 1.5) / WORDS_PER_ROW));
    this.length = at + count;
    return at;
  }

  /** Spares the row around this word a comparison and a copy: something in it is moving. */
  markDirty(at: number): void {
    this.marks[(at / WORDS_PER_ROW) | 0] = DIRTY;
  }

  /** Reserves and blanks the row around this word, in a stream of whole rows. Those passed over are never sent. */
  reserveRow(at: number): void {
    const row = Math.floor(at / WORDS_PER_ROW);
    const first = this.reserve((row + 1) * WORDS_PER_ROW - this.length) / WORDS_PER_ROW;
    this.marks.fill(UNUSED, first, row);
    this.words.fill(0, row * WORDS_PER_ROW, this.length);
  }

  /** The id of the stream's nth segment. */
  segmentId(index: number): number {
    return (this.segments[index] ??= { id: this.scene.ids.allocate(), height: 0 }).id;
  }

  /** Has the next frame carry every row. */
  resend(): void {
    this.sent = [];
  }

  /** Adds the rows that have changed to the picture. */
  end(): void {
    const { picture, buffers } = this.scene;
    const rows = Math.ceil(this.length / WORDS_PER_ROW);
    const patchCount = picture.segmentPatches.length;
    for (let index = 0; index * this.segmentRows < rows; index++) this.patchSegment(index, rows);
    const { buffer } = this.words;
    if (picture.segmentPatches.length > patchCount) picture.buffers.push(buffer);
    else buffers.give(buffer);
    this.words = new Uint32Array(0);
  }

  private patchSegment(index: number, totalRows: number): void {
    const id = this.segmentId(index);
    const segment = this.segments[index];
    const { segmentRows } = this;
    const base = index * segmentRows;
    const rows = Math.min(totalRows - base, segmentRows);
    if (rows > segment.height) {
      segment.height = Math.min(rows + (rows >> 2), segmentRows);
      this.sent.fill(undefined, base, base + segmentRows);
    }
    for (let row = 0; row < rows; row++) {
      const firstRow = row;
      while (row < rows && this.needsSending(base + row)) row++;
      if (row === firstRow) continue;
      const words = this.words.subarray((base + firstRow) * WORDS_PER_ROW, (base + row) * WORDS_PER_ROW);
      this.scene.picture.segmentPatches.push({ segment: id, height: segment.height, firstRow, words });
    }
  }

  /** Also notes the row as sent. */
  private needsSending(row: number): boolean {
    if (this.marks[row]) {
      this.sent[row] = undefined;
      return this.marks[row] === DIRTY;
    }
    const { words } = this;
    const start = row * WORDS_PER_ROW;
    const used = Math.min(WORDS_PER_ROW, this.length - start);
    const sent = this.sent[row];
    if (sent && holdsSame(sent, words, this.pairs, start, used)) return false;
    (this.sent[row] ??= createRow()).words.set(words.subarray(start, start + WORDS_PER_ROW));
    return true;
  }

  private grow(minimumRows: number): void {
    const { buffers } = this.scene;
    const buffer = buffers.take(minimumRows * ROW_BYTES);
    const rows = Math.floor(buffer.byteLength / ROW_BYTES);
    const words = new Uint32Array(buffer, 0, rows * WORDS_PER_ROW);
    if (this.words.length) {
      words.set(this.words.subarray(0, this.length));
      buffers.give(this.words.buffer);
    }
    this.words = words;
    this.floats = new Float32Array(buffer, 0, words.length);
    this.pairs = new Float64Array(buffer, 0, words.length / 2);
    if (rows <= this.marks.length) return;
    const marks = new Uint8Array(rows);
    marks.set(this.marks);
    this.marks = marks;
  }
}

function createRow(): RowViews {
  const words = new Uint32Array(WORDS_PER_ROW);
  return { words, pairs: new Float64Array(words.buffer) };
}

/** Compares two words at a time, as doubles. Only for zeros and NaNs does that not tell whether the bits agree. */
function holdsSame(
  sent: RowViews,
  words: Uint32Array,
  pairs: Float64Array,
  start: number,
  count: number,
): boolean {
  const { words: sentWords, pairs: sentPairs } = sent;
  for (let i = 0, at = start >> 1; i < count >> 1; i++, at++) {
    const pair = sentPairs[i];
    if (pair === pairs[at] && pair !== 0) continue;
    if (sentWords[i * 2] !== words[at * 2] || sentWords[i * 2 + 1] !== words[at * 2 + 1]) return false;
  }
  return true;
}
