import { type ImageAsset, packColor, pixels } from 'tandem-engine';

/** Pixel art from a function that gives each texel's colour, counted from the top left; none is transparent. */
export function paint(
  width: number,
  height: number,
  colorAt: (x: number, y: number) => string | false | undefined,
): ImageAsset {
  const texels = Uint32Array.from({ length: width * height }, (_, i) =>
    packColor(colorAt(i % width, Math.floor(i / width)) || '#0000'),
  );
  return pixels({ width, height, data: new Uint8Array(texels.buffer) }, { filter: 'nearest' });
}

/** How far out a point is in an ellipse: 1 on its edge. */
export const inEllipse = (x: number, y: number, radiusX: number, radiusY = radiusX): number =>
  Math.sqrt((x * x) / (radiusX * radiusX) + (y * y) / (radiusY * radiusY));

/** From 0 to 1, and always the same for one texel. */
export function speckle(x: number, y: number): number {
  const mixed = Math.imul(x * 374_761 + y * 668_265, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) / 0x1000000;
}
