import { type ImageRequest, type Size, UNDECODABLE_IMAGE, checkImageSize } from '../../frame/media';
import { readPngSize } from '../../frame/png-size';
import type { DecodedImage } from '../../render/core/textures';

export type PageImages = Readonly<Record<string, ImageBitmapSource>>;

/**
 * Every kind of source is decoded here, so alpha is premultiplied in one place and exactly once. Sizes are checked
 * first, because a small file can decode to gigabytes.
 */
export async function decodeImage(
  { source, content, transparent, isFontPage }: ImageRequest,
  pageImages: PageImages,
  deviceLimit: number,
): Promise<DecodedImage> {
  const options: ImageBitmapOptions =
    content === 'color'
      ? { premultiplyAlpha: 'premultiply' }
      : { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
  checkImageSize(source.type === 'file' ? await sizeOfFile(source.bytes) : source, deviceLimit);
  if (source.type === 'levels') return { ...source, close() {} };
  if (source.type === 'pixels') {
    const pixels = new ImageData(new Uint8ClampedArray(source.data), source.width, source.height);
    // Data needs no conversion, and WebKit would divide it by its alpha on the way into a bitmap.
    return content === 'color' ? createImageBitmap(pixels, options) : Object.assign(pixels, { close() {} });
  }
  if (source.type === 'svg')
    return createImageBitmap(await (await import('./draw-svg')).drawSvg(source), options);
  if (source.type === 'file') {
    const bitmap = await createImageBitmap(
      new Blob([source.bytes as Uint8Array<ArrayBuffer>]),
      options,
    ).catch((cause: unknown) => {
      throw new Error(UNDECODABLE_IMAGE, { cause });
    });
    if (isFontPage) return createImageBitmap(brightnessAsAlpha(bitmap), options);
    return transparent === undefined ? bitmap : createImageBitmap(clearColor(bitmap, transparent), options);
  }
  const { name, width, height } = source;
  const image = pageImages[name];
  if (!image) throw new Error(`the page gave none. Add it to start(), as in images: { ${name}: canvas }.`);
  if (image instanceof Blob)
    checkImageSize(await sizeOfFile(new Uint8Array(await image.arrayBuffer())), deviceLimit);
  if (image instanceof HTMLImageElement) {
    checkImageSize(await sizeOfElement(image), deviceLimit);
    await image.decode();
  }
  // WebKit premultiplies the copy of a bitmap even if the bitmap already was.
  const viaCanvas = content === 'color' && image instanceof ImageBitmap;
  const bitmap = await createImageBitmap(viaCanvas ? drawOnCanvas(image) : image, options);
  if (bitmap.width === width && bitmap.height === height) return bitmap;
  const actual = `${bitmap.width}×${bitmap.height}`;
  bitmap.close();
  throw new Error(`it is ${actual}, but the game declares ${width}×${height}. Make the two agree.`);
}

/** Most games have only PNG files, and need not download the reader of other formats. */
async function sizeOfFile(bytes: Uint8Array): Promise<Size> {
  return readPngSize(bytes) ?? (await import('../../frame/image-header')).readImageSize(bytes);
}

/** Waits for its file, but not for its pixels. */
async function sizeOfElement(image: HTMLImageElement): Promise<Size> {
  if (!image.complete) {
    await new Promise((resolve) => {
      for (const type of ['load', 'error']) image.addEventListener(type, resolve, { once: true });
    });
  }
  return { width: image.naturalWidth, height: image.naturalHeight };
}

function drawOnCanvas(bitmap: ImageBitmap): OffscreenCanvas {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('2d')!.drawImage(bitmap, 0, 0);
  return canvas;
}

/** Closes the bitmap, and returns its pixels. */
function takePixels(bitmap: ImageBitmap): ImageData {
  const { width, height } = bitmap;
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  pen.drawImage(bitmap, 0, 0);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}

/** Makes the pixels of one colour, given as 0xRRGGBB, transparent. */
function clearColor(bitmap: ImageBitmap, color: number): ImageData {
  const image = takePixels(bitmap);
  const { data } = image;
  for (let i = 0; i < data.length; i += 4) {
    if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === color) data[i + 3] = 0;
  }
  return image;
}

/** Leaves an image with any colour or transparency as it is. */
function brightnessAsAlpha(bitmap: ImageBitmap): ImageData {
  const image = takePixels(bitmap);
  const { data } = image;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] < 255 || data[i] !== data[i + 1] || data[i] !== data[i + 2]) return image;
  }
  for (let i = 0; i < data.length; i += 4) {
    data[i + 3] = data[i];
    data[i] = data[i + 1] = data[i + 2] = 255;
  }
  return image;
}
