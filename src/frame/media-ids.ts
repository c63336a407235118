import { TandemError } from '../errors';

/** Records have 16 bits for an id, and 0 means none. */
export const MEDIA_ID_LIMIT = 0x10000;

/** Names what the page holds for the worker: textures, segments and sounds. */
export class MediaIds {
  readonly used = new Set<number>();
  /** The images that need no slot of their own in a draw. */
  readonly packable = new Set<number>();
  private readonly released: number[] = [];
  private last = 0;

  /** Goes round the whole range, so that the page has long freed an id before it comes up again. */
  allocate(): number {
    if (this.used.size === MEDIA_ID_LIMIT - 1) {
      throw new TandemError(
        'asset',
        'All 65,535 texture and sound ids are taken. Release assets, or use atlases.',
      );
    }
    do this.last = (this.last % (MEDIA_ID_LIMIT - 1)) + 1;
    while (this.used.has(this.last));
    this.used.add(this.last);
    return this.last;
  }

  /** Notes that an image is small enough to share a texture slot. */
  markPackable(id: number): void {
    if (this.used.has(id)) this.packable.add(id);
  }

  /** Has the next frame tell the page to free it. */
  release(id: number): void {
    this.packable.delete(id);
    if (this.used.delete(id)) this.released.push(id);
  }

  /** What was released since the last call, for the next frame to carry. */
  takeReleased(): number[] {
    return this.released.splice(0);
  }
}
