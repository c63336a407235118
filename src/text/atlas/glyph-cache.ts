import type { MediaIds } from '../../frame/media-ids';
import { missingBox } from '../fonts/stand-ins';
import type { GlyphImage, Job } from '../glyph-image';
import type { GlyphDrawer, GlyphId } from '../typeface';
import { Atlas, type AtlasEntry } from './atlas';

/**
 * The work, in a job's units, that a frame may do for itself and that one background task may do: about a
 * millisecond. So a new digit shows at once, and a tick never waits long behind a page of new Chinese.
 */
export const WORK_SLICE = 100_000;
/** Bounds what one frame has the page upload. */
const TEXELS_PER_FRAME = 256 * 1024;
/** Frames after which a glyph that is still not made is no longer worth making. */
const PATIENCE = 30;

interface Entry extends Omit<AtlasEntry, 'image'> {
  /** Null for a glyph without ink, and undefined until it is made. */
  image?: GlyphImage | null;
}

/** Makes glyphs as frames ask for them, a slice at a time, and keeps them in an atlas. */
export class GlyphCache {
  readonly atlas: Atlas;
  private readonly entries = new WeakMap<GlyphDrawer, Map<GlyphId, Entry>>();
  private readonly jobs = new Map<Entry, Job<GlyphImage | null>>();
  /** Made, and waiting for the start of a frame to be placed. */
  private readonly made = new Set<AtlasEntry>();
  private frame = 0;
  private frameWork = 0;

  constructor(ids: MediaIds) {
    this.atlas = new Atlas(ids);
  }

  get isBusy(): boolean {
    return this.jobs.size > 0;
  }

  /** Glyphs move and go only here, when no record names their place. */
  beginFrame(): void {
    let texels = 0;
    for (const entry of this.made) {
      if (texels >= TEXELS_PER_FRAME) break;
      this.made.delete(entry);
      if (this.isAbandoned(entry)) continue;
      this.atlas.add(entry, this.frame);
      texels += entry.image.width * entry.image.height;
    }
    this.atlas.shrink(this.frame);
    this.frame++;
    this.frameWork = WORK_SLICE;
  }

  /** A glyph's place; null if it has no ink, and undefined if it is not ready. */
  find(source: GlyphDrawer, id: GlyphId): AtlasEntry | null | undefined {
    const entry = this.entries.get(source)?.get(id) ?? this.request(source, id);
    entry.usedIn = this.frame;
    if (entry.texture) return entry as AtlasEntry;
    return entry.image === null ? null : undefined;
  }

  /** Goes on with the oldest glyphs for one slice. */
  work(): void {
    let left = WORK_SLICE;
    for (const entry of this.jobs.keys()) {
      if (this.isAbandoned(entry)) this.jobs.delete(entry);
      else if ((left = this.advance(entry, left)) <= 0) break;
    }
  }

  private request(source: GlyphDrawer, id: GlyphId): Entry {
    const glyphs = this.entries.get(source) ?? new Map<GlyphId, Entry>();
    const entry: Entry = { texture: 0, x: 0, y: 0, usedIn: this.frame, forget: forgetter(glyphs, id) };
    this.entries.set(source, glyphs.set(id, entry));
    this.jobs.set(entry, drawOrBox(source, id));
    this.frameWork = this.advance(entry, this.frameWork);
    if (entry.image && this.atlas.tryAdd(entry as AtlasEntry)) this.made.delete(entry as AtlasEntry);
    return entry;
  }

  /** Returns what is left of the work. */
  private advance(entry: Entry, work: number): number {
    for (const job = this.jobs.get(entry)!; work > 0;) {
      const step = job.next();
      if (!step.done) {
        work -= step.value;
        continue;
      }
      this.jobs.delete(entry);
      entry.image = step.value;
      if (entry.image) this.made.add(entry as AtlasEntry);
      break;
    }
    return work;
  }

  private isAbandoned(entry: Entry): boolean {
    const abandoned = entry.usedIn < this.frame - PATIENCE;
    if (abandoned) entry.forget();
    return abandoned;
  }
}

/** Made apart from the font, so that an entry does not keep a released font alive. */
const forgetter = (glyphs: Map<GlyphId, Entry>, id: GlyphId) => (): void => void glyphs.delete(id);

/** One damaged glyph in a font, or a system that cannot draw emoji, shows as a missing character does. */
function* drawOrBox(source: GlyphDrawer, id: GlyphId): Job<GlyphImage | null> {
  try {
    return yield* source.draw(id);
  } catch {
    return yield* missingBox.draw(id);
  }
}
