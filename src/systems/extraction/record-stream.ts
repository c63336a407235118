import { MAX_SEGMENT_ROWS, WORDS_PER_ROW } from '../../frame/segments';
import type { Scene } from './scene';

const ROW_BYTES = WORDS_PER_ROW * 4;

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
  private sent: (Uint32Array | undefined)[] = [];
  /** Rows that a writer knows will be different again in the next frame. */
  private restless = new Uint8Array(0);

  constructor(private readonly scene: Scene) {}

  begin(): void {
    const rows = Math.ceil(this.length / WORDS_PER_ROW);
    this.length = 0;
    this.restless.fill(0);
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
  markRestless(at: number): void {
    this.restless[(at / WORDS_PER_ROW) | 0] = 1;
  }

  /** The id of the stream's nth segment. */
  segmentId(index: number): number {
    return (this.segments[index] ??= { id: this.scene.ids.allocate(), height: 0 }).id;
  }

  resend(): void {
    this.sent = [];
  }

  end(): void {
    const { picture, buffers } = this.scene;
    const rows = Math.ceil(this.length / WORDS_PER_ROW);
    const patchCount = picture.segmentPatches.length;
    for (let index = 0; index * MAX_SEGMENT_ROWS < rows; index++) this.patchSegment(index, rows);
    const { buffer } = this.words;
    if (picture.segmentPatches.length > patchCount) picture.buffers.push(buffer);
    else buffers.give(buffer);
    this.words = new Uint32Array(0);
  }

  private patchSegment(index: number, totalRows: number): void {
    const id = this.segmentId(index);
    const segment = this.segments[index];
    const base = index * MAX_SEGMENT_ROWS;
    const rows = Math.min(totalRows - base, MAX_SEGMENT_ROWS);
    if (rows > segment.height) {
      segment.height = Math.min(rows + (rows >> 2), MAX_SEGMENT_ROWS);
      this.sent.fill(undefined, base, base + MAX_SEGMENT_ROWS);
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
    if (this.restless[row]) {
      this.sent[row] = undefined;
      return true;
    }
    const { words } = this;
    const start = row * WORDS_PER_ROW;
    const used = Math.min(WORDS_PER_ROW, this.length - start);
    const sent = this.sent[row];
    let same = 0;
    if (sent) while (same < used && sent[same] === words[start + same]) same++;
    if (same === used) return false;
    (this.sent[row] ??= new Uint32Array(WORDS_PER_ROW)).set(words.subarray(start, start + WORDS_PER_ROW));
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
    if (rows <= this.restless.length) return;
    const restless = new Uint8Array(rows);
    restless.set(this.restless);
    this.restless = restless;
  }
}
