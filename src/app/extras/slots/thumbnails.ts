import {
  THUMBNAILS,
  THUMBNAIL_SAMPLING,
  type ThumbnailSettings,
  type ThumbnailUpload,
} from '../../../frame/features/slots';
import type { RendererType } from '../../../render/core/renderer';
import type { App } from '../../app';
import { withPicture } from '../../canvas/with-picture';

const QUALITY = 0.85;

/** A JPEG of the middle of the picture, as much of it as has the thumbnail's shape. */
export async function takeThumbnail(
  app: App,
  { width, height, hud }: ThumbnailSettings,
): Promise<Uint8Array | null> {
  const small = new OffscreenCanvas(width, height);
  const pen = Object.assign(small.getContext('2d')!, { imageSmoothingQuality: 'high' });
  const isDrawn = withPicture(app, hud, (canvas) => {
    const scale = Math.max(width / canvas.width, height / canvas.height);
    const [across, down] = [canvas.width * scale, canvas.height * scale];
    pen.drawImage(canvas, (width - across) / 2, (height - down) / 2, across, down);
    return true;
  });
  if (!isDrawn) return null;
  const file = await small.convertToBlob({ type: 'image/jpeg', quality: QUALITY });
  return new Uint8Array(await file.arrayBuffer());
}

const decoded = new WeakMap<ThumbnailUpload, ImageBitmap>();

async function decode(upload: ThumbnailUpload): Promise<void> {
  const { picture, width: resizeWidth, height: resizeHeight } = upload;
  if (!picture) return;
  // The game may have had another size when it was taken. A damaged one is shown as none.
  await createImageBitmap(new Blob([picture as Uint8Array<ArrayBuffer>]), { resizeWidth, resizeHeight }).then(
    (bitmap) => decoded.set(upload, bitmap),
    () => {},
  );
}

/** Fills the images that show slots' thumbnails. */
export const thumbnailRenderer: RendererType = {
  name: THUMBNAILS,
  async prepare({ uploads }) {
    for (const { renderer, data } of uploads)
      if (renderer === THUMBNAILS) await decode(data as ThumbnailUpload);
  },
  create: ({ textures }) => ({
    upload(data) {
      const upload = data as ThumbnailUpload;
      const image = decoded.get(upload) ?? Object.assign(new ImageData(1, 1), { close() {} });
      textures.upload(upload.texture, image, THUMBNAIL_SAMPLING);
      image.close();
    },
    draw() {},
    destroy() {},
  }),
};
