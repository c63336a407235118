import { type ImageRequest, UNDECODABLE_IMAGE } from '../frame/media';

export type PageImages = Readonly<Record<string, ImageBitmapSource>>;

/** Every kind of source becomes a bitmap here, so alpha is premultiplied in one place and exactly once. */
export async function decodeImage(
  { source, content }: ImageRequest,
  pageImages: PageImages,
): Promise<ImageBitmap> {
  const options: ImageBitmapOptions =
    content === 'color'
      ? { premultiplyAlpha: 'premultiply' }
      : { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
  if (source.type === 'pixels') {
    return createImageBitmap(
      new ImageData(new Uint8ClampedArray(source.data), source.width, source.height),
      options,
    );
  }
  if (source.type === 'file') {
    return createImageBitmap(new Blob([source.bytes as Uint8Array<ArrayBuffer>]), options).catch(
      (cause: unknown) => {
        throw new Error(UNDECODABLE_IMAGE, { cause });
      },
    );
  }
  const { name, width, height } = source;
  const image = pageImages[name];
  if (!image) throw new Error(`the page gave none. Add it to start(), as in images: { ${name}: canvas }.`);
  if (image instanceof HTMLImageElement) await image.decode();
  const bitmap = await createImageBitmap(image, options);
  if (bitmap.width === width && bitmap.height === height) return bitmap;
  const actual = `${bitmap.width}×${bitmap.height}`;
  bitmap.close();
  throw new Error(`it is ${actual}, but the game declares ${width}×${height}. Make the two agree.`);
}
