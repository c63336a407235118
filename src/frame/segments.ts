/** A segment is a texture of 32-bit words that the GPU retains. WebGL2 guarantees 2048 texels a side. */
export const SEGMENT_WIDTH = 2048;
/** The height of the largest texture of records, which every device takes. */
export const MAX_SEGMENT_ROWS = 2048;
/** The 32-bit words in one row of such a texture. */
export const WORDS_PER_ROW = SEGMENT_WIDTH * 4;

/** New contents for whole rows of a segment. */
export interface SegmentPatch {
  readonly segment: number;
  /** The segment's height. A new height starts it blank. */
  readonly height: number;
  readonly firstRow: number;
  /** A view of one of the frame's buffers. */
  readonly words: Uint32Array;
}
