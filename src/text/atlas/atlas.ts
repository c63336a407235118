import { usageError } from '../../errors';
import type { TexturePatch } from '../../frame/media';
import type { MediaIds } from '../../frame/media-ids';
import type { GlyphImage } from '../glyph-image';
import { Shelves } from './shelves';

export const PAGE_SIDE = 1024;
export const DEFAULT_PAGES = 8;
/** What is on screen is never evicted, so it may exceed the budget, up to this. */
export const MAX_PAGES = 64;
const PAGE_SIZE = { width: PAGE_SIDE, height: PAGE_SIDE };
const PAGE_AREA = PAGE_SIDE * PAGE_SIDE;
/** Clearing out less than this share of a page is not worth sending the rest of it again. */
const WORTH_CLEARING = 1 / 8;
/** Frames after which one idle glyph is as good to evict as another. */
const LONG_IDLE = 600;

export interface AtlasEntry {
  image: GlyphImage;
  /** 0 while it is on no page. */
  texture: number;
  x: number;
  y: number;
  /** The last frame that wanted it. */
  usedIn: number;
  /** Called when it has been evicted. */
  forget(): void;
}

interface Page {
  readonly texture: number;
  readonly shelves: Shelves;
  readonly entries: AtlasEntry[];
}

const areaOf = (entries: readonly AtlasEntry[]): number =>
  entries.reduce((sum, { image }) => sum + image.width * image.height, 0);

/** Glyph images on pages of texture. It keeps the images, to move them and to send them again. */
export class Atlas {
  budget = DEFAULT_PAGES;
  readonly pages: Page[] = [];
  /** What the GPU has yet to be sent. */
  patches: TexturePatch[] = [];

  constructor(private readonly ids: MediaIds) {}

  get glyphs(): number {
    return this.pages.reduce((sum, { entries }) => sum + entries.length, 0);
  }

  /** The share of the budget that images cover. */
  get fullness(): number {
    return areaOf(this.pages.flatMap(({ entries }) => entries)) / (this.budget * PAGE_AREA);
  }

  /** Places an entry if that moves no other, and so is safe while a frame is being written. */
  tryAdd(entry: AtlasEntry): boolean {
    if (this.pages.some((page) => this.put(entry, page))) return true;
    return this.pages.length < this.budget && this.put(entry, this.addPage());
  }

  /** Places an entry, evicting some that `frame` did not use if need be. Others may move. */
  add(entry: AtlasEntry, frame: number): void {
    for (const waiting = [entry]; waiting.length;) {
      const next = waiting.pop()!;
      while (!this.tryAdd(next)) {
        const page = this.stalestPage(frame);
        if (page) waiting.push(...this.clear(page, frame));
        else if (this.put(next, this.addPage())) break;
      }
    }
  }

  /** Gives back a page beyond the budget, if what `frame` used no longer needs it. */
  shrink(frame: number): void {
    if (this.pages.length <= this.budget) return;
    const page = this.pages.find(({ entries }) => entries.every(({ usedIn }) => usedIn < frame));
    if (page) this.clear(page, frame);
  }

  resend(): void {
    this.patches.length = 0;
    for (const { entries } of this.pages) for (const entry of entries) this.send(entry);
  }

  private addPage(): Page {
    if (this.pages.length === MAX_PAGES) {
      throw usageError(
        `The text on screen needs more than ${MAX_PAGES} pages of glyphs (${this.glyphs} different ones so far). ` +
          'Show less at once, or split long texts into entities, so that those out of view are left out.',
      );
    }
    const page = { texture: this.ids.allocate(), shelves: new Shelves(PAGE_SIDE), entries: [] };
    this.pages.push(page);
    return page;
  }

  private put(entry: AtlasEntry, page: Page): boolean {
    const place = page.shelves.add(entry.image);
    if (!place) return false;
    Object.assign(entry, place, { texture: page.texture });
    page.entries.push(entry);
    this.send(entry);
    return true;
  }

  private send({ texture, x, y, image: { width, height, data } }: AtlasEntry): void {
    this.patches.push({ texture, size: PAGE_SIZE, x, y, pixels: { width, height, data } });
  }

  private stalestPage(frame: number): Page | undefined {
    const scored = this.pages.flatMap((page) => {
      const idle = page.entries.filter(({ usedIn }) => usedIn < frame);
      const staleness = (entry: AtlasEntry): number =>
        areaOf([entry]) * Math.min(frame - entry.usedIn, LONG_IDLE);
      const score = idle.reduce((sum, entry) => sum + staleness(entry), 0);
      return areaOf(idle) >= PAGE_AREA * WORTH_CLEARING ? { page, score } : [];
    });
    return scored.sort((a, b) => b.score - a.score)[0]?.page;
  }

  /** Drops a page and its idle entries. Returns the others, which need a new place, the tallest last. */
  private clear(page: Page, frame: number): AtlasEntry[] {
    this.pages.splice(this.pages.indexOf(page), 1);
    this.ids.release(page.texture);
    this.patches = this.patches.filter(({ texture }) => texture !== page.texture);
    for (const entry of page.entries) {
      entry.texture = 0;
      if (entry.usedIn < frame) entry.forget();
    }
    return page.entries
      .filter(({ usedIn }) => usedIn >= frame)
      .sort((a, b) => a.image.height - b.image.height);
  }
}
