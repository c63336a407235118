import { SEGMENT_WIDTH, type SegmentPatch, WORDS_PER_ROW } from '../../frame/segments';

/** The record textures that the GPU retains. */
export class Segments {
  private readonly byId = new Map<number, { handle: WebGLTexture; height: number }>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  get(id: number): WebGLTexture | undefined {
    return this.byId.get(id)?.handle;
  }

  /** Applies patches in order, but for those that a later one overwrites. Returns the bytes uploaded. */
  patch(patches: readonly SegmentPatch[]): number {
    const { gl } = this;
    let bytes = 0;
    patches.forEach((patch, index) => {
      if (patches.some((later, laterIndex) => laterIndex > index && covers(later, patch))) return;
      const { segment, height, firstRow, words } = patch;
      if (this.byId.get(segment)?.height !== height) this.allocate(segment, height);
      gl.bindTexture(gl.TEXTURE_2D, this.get(segment)!);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        firstRow,
        SEGMENT_WIDTH,
        rowsOf(patch),
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        words,
      );
      bytes += words.byteLength;
    });
    return bytes;
  }

  release(id: number): void {
    this.gl.deleteTexture(this.get(id) ?? null);
    this.byId.delete(id);
  }

  destroy(): void {
    for (const id of this.byId.keys()) this.release(id);
  }

  private allocate(id: number, height: number): void {
    const { gl } = this;
    this.release(id);
    const handle = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, handle);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32UI, SEGMENT_WIDTH, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.byId.set(id, { handle, height });
  }
}

function rowsOf(patch: SegmentPatch): number {
  return patch.words.length / WORDS_PER_ROW;
}

function covers(later: SegmentPatch, earlier: SegmentPatch): boolean {
  return (
    later.segment === earlier.segment &&
    later.firstRow <= earlier.firstRow &&
    later.firstRow + rowsOf(later) >= earlier.firstRow + rowsOf(earlier)
  );
}
