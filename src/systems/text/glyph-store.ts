import { TandemError, messageOf } from '../../errors';
import { GlyphCache } from '../../text/atlas/glyph-cache';
import type { wrap } from '../../text/layout/wrap';
import { loadPart } from '../../text/load-part';
import type { GlyphSource, Shaper } from '../../text/typeface';
import type { Extractor, ExtractorType, RenderScene } from '../core/extraction/scene';
import { type Font, defaultFont } from './font';
import type { Supplies } from './typesetter';

/** What drawing text waits for: glyphs, the default font, the rules for wrapping and HarfBuzz. None of it is state. */
export class GlyphStore implements Extractor, Supplies {
  readonly cache: GlyphCache;
  private working = false;
  private wrapping?: { wrap?: typeof wrap; error?: TandemError };
  private readonly shapers = new WeakMap<GlyphSource, Shaper | undefined>();

  constructor(private readonly scene: RenderScene) {
    this.cache = new GlyphCache(scene.ids);
  }

  resend(): void {
    this.cache.atlas.resend();
  }

  beginFrame(): void {
    this.cache.beginFrame();
  }

  endFrame(): void {
    for (const patch of this.cache.atlas.patches.splice(0)) this.scene.picture.texturePatches.push(patch);
    if (this.cache.isBusy && !this.working) this.workBetweenFrames();
  }

  font(code: number): Font | undefined {
    return this.scene.world.assets.valueOf<Font>(code);
  }

  unlistedDefaultFont(): Font | undefined {
    const { value, error } = this.scene.world.assets.requestUnlisted('default', defaultFont);
    return this.awaited(value as Font | undefined, error);
  }

  wrap(): typeof wrap | undefined {
    if (!this.wrapping) {
      this.wrapping = {};
      loadPart('the code for that', import('../../text/layout/load-wrap')).then(
        ({ wrap }) => (this.wrapping = { wrap }),
        (cause: unknown) => {
          const message = `Could not wrap a Text: ${messageOf(cause)}`;
          this.wrapping = { error: new TandemError('asset', message, { cause }) };
        },
      );
    }
    return this.awaited(this.wrapping.wrap, this.wrapping.error);
  }

  fullShaper(font: GlyphSource): Shaper | undefined {
    if (!this.shapers.has(font)) {
      this.shapers.set(font, undefined);
      void font.loadFullShaper!()
        .catch((cause: unknown): Shaper => {
          // An accent in a player's name is no reason to stop the game.
          console.warn(`Combining accents are left out: ${messageOf(cause)}`);
          return { shape: (run) => font.shape(run).slice(0, 1) };
        })
        .then((shaper) => this.shapers.set(font, shaper));
    }
    return this.awaited(this.shapers.get(font));
  }

  private awaited<T>(value: T | undefined, error?: TandemError): T | undefined {
    if (error) throw error;
    if (!value) this.scene.picture.complete = false;
    return value;
  }

  /** A task for each slice, so that a request for ticks gets in after any one. Timers would idle 4 ms between. */
  private workBetweenFrames(): void {
    const { port1, port2 } = new MessageChannel();
    this.working = true;
    port1.onmessage = () => {
      this.cache.work();
      this.working = this.cache.isBusy;
      if (this.working) port2.postMessage(null);
      else port1.close();
    };
    port2.postMessage(null);
  }
}

export const glyphStore: ExtractorType<GlyphStore> = {
  renderer: 'quads',
  create: (scene) => new GlyphStore(scene),
};
