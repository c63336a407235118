import type { Rect } from '../../frame/camera';
import type { Fields } from '../files/fields';
import { type ClipOptions, DIRECTIONS } from './clips';
import type { SheetFrame } from './sheet-data';
import { bordersAround, readRect } from './texel-rects';

const MAX_SLICE_FRAMES = 1_000_000;

/** Tags count frames by their place in the hash, which a tool that sorts keys loses. Numbered names bring it back. */
export function inFrameOrder(names: string[]): string[] {
  const lastNumber = (name: string): number => Number(name.match(/\d+/g)?.at(-1));
  const numbers = new Map(names.map((name) => [name, lastNumber(name)]));
  const sorted = Float64Array.from(numbers.values()).sort();
  if (!sorted.every((number, i) => number === sorted[0] + i) || sorted[0] > 1) return names;
  return names.toSorted((a, b) => numbers.get(a)! - numbers.get(b)!);
}

/** A clip for each tag, and `all`. The file's `count` frames start at `first` in the sheet. */
export function readTags(meta: Fields, first: number, count: number): [name: string, clip: ClipOptions][] {
  const tags = meta.list('frameTags').map((tag): [string, ClipOptions] => {
    const from = tag.integer('from', undefined, 0, count - 1);
    const to = tag.integer('to', undefined, from, count - 1);
    const direction = tag.choice('direction', DIRECTIONS);
    // Aseprite counts each way of a ping-pong as one play.
    const playsPerCycle = direction.startsWith('pingpong') && to > from ? 2 : 1;
    const repeat = tag.integer('repeat', 0) / playsPerCycle || Infinity;
    return [tag.text('name'), { from: first + from, to: first + to, direction, repeat }];
  });
  return count ? [...tags, ['all', { from: first, to: first + count - 1 }]] : tags;
}

/** Gives frames their slices and the first pivot among them, and adds each slice as a frame of its own. */
export function applySlices(meta: Fields, frames: readonly SheetFrame[]): SheetFrame[] {
  const slices = meta.list('slices');
  if (slices.length * frames.length > MAX_SLICE_FRAMES) {
    meta.fail(`slices times frames pass the limit of ${MAX_SLICE_FRAMES}`, 'Split the sheet.');
  }
  const rects = frames.map((): [string, Rect][] => []);
  const pivots: ({ x: number; y: number } | undefined)[] = [];
  const cuts: SheetFrame[] = [];
  for (const slice of slices) {
    const name = slice.text('name');
    const keys = slice.list('keys').map((key) => ({ key, start: key.integer('frame') }));
    keys.sort((a, b) => a.start - b.start);
    keys.forEach(({ key, start }, index) => {
      const bounds = readRect(key.child('bounds'));
      if (!bounds.width || !bounds.height || start >= frames.length) return;
      const given = key.optional('pivot');
      const pivot = given && { x: bounds.x + given.number('x'), y: bounds.y + given.number('y') };
      for (let i = start; i < Math.min(keys[index + 1]?.start ?? Infinity, frames.length); i++) {
        rects[i].push([name, bounds]);
        pivots[i] ??= pivot;
      }
      if (cuts.at(-1)?.name !== name) cuts.push(cut(frames[start], name, bounds, key));
    });
  }
  const sliced = frames.map((frame, i) => {
    const pivot = pivots[i];
    const anchor = pivot && {
      anchorX: pivot.x / (frame.width || 1),
      anchorY: 1 - pivot.y / (frame.height || 1),
    };
    return rects[i].length ? { ...frame, ...anchor, slices: Object.fromEntries(rects[i]) } : frame;
  });
  return sliced.concat(cuts);
}

/** What lies outside a frame's size is not drawn, so a part of one needs only another origin. */
function cut(frame: SheetFrame, name: string, bounds: Rect, key: Fields): SheetFrame {
  const { width, height } = bounds;
  const pivot = key.optional('pivot');
  return {
    ...frame,
    name,
    width,
    height,
    kept: { ...frame.kept, x: frame.kept.x - bounds.x, y: frame.kept.y - bounds.y },
    anchorX: pivot ? pivot.number('x') / width : 0.5,
    anchorY: pivot ? 1 - pivot.number('y') / height : 0.5,
    borders: key.has('center') ? bordersAround(readRect(key.child('center')), bounds) : undefined,
  };
}
