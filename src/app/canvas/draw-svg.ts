import type { Size } from '../../frame/media';

/** In an image element, a browser runs none of an SVG's scripts and fetches nothing that it links to. */
export async function drawSvg({
  markup,
  width,
  height,
}: Size & { readonly markup: string }): Promise<ImageData> {
  const image = new Image(width, height);
  try {
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = reject;
      // From a blob's URL, a file with a <foreignObject> could not be read back.
      image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup)}`;
    });
    await image.decode();
    const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    pen.drawImage(image, 0, 0, width, height);
    return pen.getImageData(0, 0, width, height);
  } catch (cause) {
    throw new Error(
      "the browser could not draw it. Export it again as plain SVG; a page's Content-Security-Policy must allow data: images.",
      { cause },
    );
  }
}
