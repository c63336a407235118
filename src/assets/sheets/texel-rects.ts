import type { Rect } from '../../frame/camera';
import type { Size } from '../../frame/media';
import type { Fields } from '../files/fields';
import type { Borders } from './sheet-data';

/** A width or a height. What is drawn divides by it, so a sliver of a texel is refused. */
export function readLength(owner: Fields, key: string): number {
  return owner.number(key, undefined, 0) && owner.number(key, undefined, 1);
}

export function readRect(rect: Fields): Rect {
  const [width, height] = ['w', 'h'].map((key) => readLength(rect, key));
  return { x: rect.number('x'), y: rect.number('y'), width, height };
}

/** Refuses a frame that does not lie within its image. */
export function checkInside(entry: Fields, { x, y, width, height }: Rect, image: Size, format: string): void {
  if (x >= 0 && y >= 0 && x + width <= image.width && y + height <= image.height) return;
  entry.fail(
    `the frame reaches outside its image of ${image.width}×${image.height}`,
    `Export the image and the ${format} together.`,
  );
}

export function bordersAround({ x, y, width, height }: Rect, whole: Size): Borders {
  return { left: x, top: y, right: whole.width - x - width, bottom: whole.height - y - height };
}
