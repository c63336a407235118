import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MediaIds } from '../../../src/frame/media-ids';
import { GlyphCache, WORK_SLICE } from '../../../src/text/atlas/glyph-cache';
import { FILES, lay, open } from '../../support/text-fonts';

/** Glyphs of many sizes, about 25 to a page, whose data is their number. */
const blocks = {
  *draw(id) {
    yield 1000;
    return { kind: 'field', width: 120 + ((id * 37) % 130), height: 120 + ((id * 53) % 130), data: [id] };
  },
};
const range = (from, count) => Array.from({ length: count }, (_, i) => from + i);

/** A cache, with a model of what the GPU holds. */
function createRig(budget) {
  const ids = new MediaIds();
  const cache = new GlyphCache(ids);
  cache.atlas.budget = budget;
  const textures = new Map();
  const overlap = (a, b) =>
    a.x < b.x + b.pixels.width &&
    b.x < a.x + a.pixels.width &&
    a.y < b.y + b.pixels.height &&
    b.y < a.y + a.pixels.height;

  function frame(glyphs) {
    cache.beginFrame();
    const places = glyphs.map((id) => cache.find(blocks, id)).map((entry) => entry && { ...entry });
    for (const patch of cache.atlas.patches.splice(0)) {
      expect(Math.max(patch.x + patch.pixels.width, patch.y + patch.pixels.height)).toBeLessThanOrEqual(1024);
      textures.set(patch.texture, [
        ...(textures.get(patch.texture) ?? []).filter((old) => !overlap(old, patch)),
        patch,
      ]);
    }
    for (const id of ids.takeReleased()) textures.delete(id);
    const shown = places.map(
      (place) =>
        place &&
        textures.get(place.texture).find(({ x, y }) => x === place.x && y === place.y).pixels.data[0],
    );
    expect(shown.filter((id, i) => id !== undefined && id !== glyphs[i])).toEqual([]);
    cache.work();
    return places.every(Boolean);
  }

  function show(glyphs) {
    for (let frames = 0; !frame(glyphs); frames++) expect(frames).toBeLessThan(1000);
  }
  return { cache, textures, frame, show };
}

describe('the glyph atlas', () => {
  it('grows by pages to its budget, and then evicts what has long been idle', () => {
    const { cache, textures, show } = createRig(3);
    const sizes = range(0, 40).map((step) => {
      show([0, 1, ...range(10 + step * 8, 8)]);
      return textures.size;
    });
    expect([sizes[0], Math.max(...sizes)]).toEqual([1, 3]);
    cache.beginFrame();
    cache.atlas.patches.length = 0;
    for (const id of [0, 1]) expect(cache.find(blocks, id)).toBeTruthy();
    expect(cache.atlas.patches).toEqual([]);
    expect(cache.atlas.glyphs).toBeLessThan(90);
  });

  it('always holds the right image where a frame looks for it', () => {
    const scenes = fc.array(fc.tuple(fc.array(fc.nat(150), { maxLength: 40 }), fc.boolean(), fc.boolean()), {
      maxLength: 25,
    });
    fc.assert(
      fc.property(scenes, (list) => {
        const { cache, textures, frame, show } = createRig(1);
        for (const [glyphs, waits, losesContext] of list) {
          if (losesContext) {
            textures.clear();
            cache.atlas.resend();
          }
          (waits ? show : frame)(glyphs);
        }
      }),
      { numRuns: 60 },
    );
  });

  it('exceeds its budget for what is on screen, and comes back to it', () => {
    const { textures, frame, show } = createRig(1);
    show(range(0, 100));
    expect(textures.size).toBeGreaterThan(3);
    for (let i = 0; i < 10; i++) frame([0]);
    expect(textures.size).toBe(1);
  });

  it('refuses more on screen than it can ever hold', () => {
    expect(() => createRig(8).show(range(0, 2200))).toThrow('more than 64 pages');
  });

  it('stops making glyphs that nothing wants any more', () => {
    const cache = new GlyphCache(new MediaIds());
    for (const id of range(0, 100)) cache.find(blocks, id);
    for (let i = 0; i < 40; i++) cache.beginFrame();
    cache.work();
    cache.beginFrame();
    expect([cache.isBusy, cache.atlas.glyphs]).toEqual([false, 0]);
  });

  it('shows a box for a glyph that cannot be read', () => {
    const cache = new GlyphCache(new MediaIds());
    const damaged = { draw: () => JSON.parse('') };
    cache.find(damaged, 1);
    while (cache.isBusy) cache.work();
    cache.beginFrame();
    expect(cache.find(damaged, 1).image.kind).toBe('field');
  });

  it('spends one slice of work on 500 new Chinese characters in a frame, and one in each task after', async () => {
    const face = await open(FILES.chinese);
    const text = String.fromCodePoint(...face.codePoints.filter((code) => code >= 0x8000).slice(0, 500));
    let spent = 0;
    const metered = {
      *draw(id) {
        for (const job = face.draw(id); ;) {
          const { done, value } = job.next();
          if (done) return value;
          spent += value;
          yield value;
        }
      },
    };
    const cache = new GlyphCache(new MediaIds());
    cache.beginFrame();
    for (const { id } of lay(text, face).glyphs) cache.find(metered, id);
    for (let task = 0; task < 30; task++, spent = 0, cache.work()) {
      expect(spent).toBeGreaterThanOrEqual(WORK_SLICE);
      expect(spent).toBeLessThan(WORK_SLICE * 1.2);
    }
  });
});
