import { DETAIL_WORDS, PART_WORDS, QUADS_PER_SEGMENT, type QuadSpan } from '../../../frame/quads';
import { WORDS_PER_ROW } from '../../../frame/segments';
import { RecordStream } from '../extraction/record-stream';
import type { RenderScene } from '../extraction/scene';

/** Room is made for this many quads at a time, whose details fill a row. */
const BLOCK = WORDS_PER_ROW / DETAIL_WORDS;
const PART_ROWS = (QUADS_PER_SEGMENT * PART_WORDS) / WORDS_PER_ROW;

/** The three parts of quads' records, in streams that keep in step. */
export class QuadRecords {
  readonly places: RecordStream;
  readonly forms: RecordStream;
  /** Has gaps where a whole block is of plain sprites. */
  readonly details: RecordStream;
  /** Records written so far, and the counts up to which there is room without details and with them. */
  count = 0;
  room = 0;
  detailedRoom = 0;
  private readonly streams: RecordStream[];

  constructor(scene: RenderScene) {
    this.streams = [
      (this.places = new RecordStream(scene, PART_ROWS)),
      (this.forms = new RecordStream(scene, PART_ROWS)),
      (this.details = new RecordStream(scene)),
    ];
  }

  /** Starts a frame's records. */
  begin(): void {
    this.count = this.room = this.detailedRoom = 0;
    for (const stream of this.streams) stream.begin();
  }

  /** Makes room for the record with this index, which is at most the first without any. */
  makeRoom(index: number, detailed: boolean): void {
    if (index >= this.room) {
      this.places.reserve(BLOCK * PART_WORDS);
      this.forms.reserve(BLOCK * PART_WORDS);
      this.room += BLOCK;
    }
    if (!detailed || index < this.detailedRoom) return;
    this.details.reserveRow(index * DETAIL_WORDS);
    this.detailedRoom = this.details.length / DETAIL_WORDS;
  }

  /** The ids of the three textures that hold the segment with this index. */
  segmentIds(index: number): QuadSpan['segments'] {
    return [this.places.segmentId(index), this.forms.segmentId(index), this.details.segmentId(index)];
  }

  /** Adds the rows that have changed to the picture. */
  end(): void {
    this.places.length = this.forms.length = this.count * PART_WORDS;
    this.details.length = Math.min(this.details.length, this.count * DETAIL_WORDS);
    for (const stream of this.streams) stream.end();
  }

  /** Has the next frame carry every row. */
  resend(): void {
    for (const stream of this.streams) stream.resend();
  }
}
