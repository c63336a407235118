import type { ImageAsset } from '../../assets/image';
import type { Texture } from '../../assets/source';
import { THUMBNAILS, THUMBNAIL_SAMPLING, type ThumbnailUpload } from '../../frame/features/slots';
import type { Size } from '../../frame/media';
import type { ExtractorType } from '../core/extraction/scene';
import type { Plugin } from '../core/plugin';
import { SlotList } from './state';

export const thumbnailName = (slot: string): string => `thumbnail of ${slot}`;

/** Declares an image for each slot, and keeps each filled with that slot's thumbnail. */
export function thumbnails(slots: readonly string[], { width, height }: Size): Plugin {
  const blank = (): ImageAsset => ({
    kind: 'image',
    origin: 'a save slot',
    lazy: false,
    async load(context) {
      const source = { type: 'pixels', width: 1, height: 1, data: new Uint8Array(4) } as const;
      const { id } = await context.addTexture({ ...THUMBNAIL_SAMPLING, content: 'color', source });
      return { id, width, height };
    },
  });
  const extractor: ExtractorType = {
    renderer: THUMBNAILS,
    create(scene) {
      const { world } = scene;
      /** By texture, the picture that the page has. */
      const sent = new Map<number, Uint8Array | null>();
      return {
        resend: () => sent.clear(),
        endFrame() {
          const stored = world.resource(SlotList).slots;
          for (const slot of slots) {
            const texture = world.assets.valueOf<Texture>(world.assets.code(thumbnailName(slot)))?.id;
            const picture = stored.find((info) => info.slot === slot)?.picture ?? null;
            if (!texture || sent.get(texture) === picture) continue;
            sent.set(texture, picture);
            const data: ThumbnailUpload = { texture, picture, width, height };
            scene.picture.uploads.push({ renderer: THUMBNAILS, data });
          }
        },
      };
    },
  };
  return {
    name: THUMBNAILS,
    page: { module: 'tandem-engine/slots/page', export: 'thumbnailRenderer' },
    assets: Object.fromEntries(slots.map((slot) => [thumbnailName(slot), blank()])),
    extractors: [extractor],
  };
}
