import type { Rect } from '../../frame/camera';
import type { Size } from '../../frame/media';
import type { Fields } from '../files/fields';
import type { Borders } from './sheet-data';

export function readRect(rect: Fields): Rect {
  const [width, height] = ['w', 'h'].map((key) => rect.number(key, undefined, 0));
  return { x: rect.number('x'), y: rect.number('y'), width, height };
}

export function bordersAround({ x, y, width, height }: Rect, whole: Size): Borders {
  return { left: x, top: y, right: whole.width - x - width, bottom: whole.height - y - height };
}
