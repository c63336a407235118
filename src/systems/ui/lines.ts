// Boxes whose children go into several lines: grids, and rows that wrap.
import type { Entity } from '../../ecs/entity';
import type { Size } from '../../frame/media';
import { clamp } from '../../math/scalar';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { Box, Grid, LayoutSize, Scroll, Wrap } from './boxes';
import { flowIn } from './children';
import { GUTTER, paddingOf } from './spacing';

/** Lets lines fit their own measured width, after that was stored in 32 bits. */
const ROUNDING = 0.01;
const { stretch: STRETCH } = Wrap.fields.align.codes;
const { between: BETWEEN } = Wrap.fields.justify.codes;

export const hasLines = (world: World, e: Entity): boolean => world.has(e, Grid) || world.has(e, Wrap);

const gapOf = (world: World, e: Entity): number =>
  world.has(e, Grid) ? world.columns(Grid).gap[e] : world.columns(Wrap).gap[e];

/** What a box's padding and scroll bar take of its width. */
const edgesOf = (world: World, e: Entity): number =>
  2 * paddingOf(world, e) + (world.has(e, Scroll) ? GUTTER : 0);

const largest = (boxes: readonly Entity[], sizes: Float32Array): number =>
  boxes.reduce((most, box) => Math.max(most, sizes[box]), 0);

const spanOf = (lengths: readonly number[], gap: number): number =>
  lengths.reduce((sum, length) => sum + length, gap * Math.max(lengths.length - 1, 0));

/** The width that each child may take. */
export function roomInLines(world: World, e: Entity, outer: number): number {
  const columns = world.has(e, Grid) ? Math.max(world.columns(Grid).columns[e], 1) : 1;
  return (outer - edgesOf(world, e) - gapOf(world, e) * (columns - 1)) / columns;
}

/** A grid's columns. Where their number is free, all are as wide as the widest child. */
function columnsOf(world: World, e: Entity, flow: readonly Entity[], outer: number): number[] {
  const { width } = world.columns(LayoutSize);
  const { columns, gap } = world.get(e, Grid);
  if (columns > 0) {
    const widths = new Array<number>(Math.min(columns, flow.length)).fill(0);
    flow.forEach((child, i) => (widths[i % columns] = Math.max(widths[i % columns], width[child])));
    return widths;
  }
  const widest = largest(flow, width);
  const fitting = Math.floor((outer - edgesOf(world, e) + gap + ROUNDING) / (widest + gap));
  return new Array<number>(Math.min(Math.max(fitting || 1, 1), flow.length)).fill(widest);
}

/** Its measured children, line by line, when it is `outer` wide. */
export function linesOf(world: World, e: Entity, outer: number): Entity[][] {
  const { width } = world.columns(LayoutSize);
  const flow = flowIn(world, e);
  const columns = world.has(e, Grid) ? columnsOf(world, e, flow, outer).length : 0;
  const room = outer - edgesOf(world, e) + ROUNDING;
  const lines: Entity[][] = [];
  let used = 0;
  flow.forEach((child, i) => {
    if (columns ? i % columns === 0 : i === 0 || used + width[child] > room) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1)!.push(child);
    used += width[child] + gapOf(world, e);
  });
  return lines;
}

/** The size that it wants, once its children are measured. */
export function sizeOfLines(world: World, e: Entity, outer: number): Size {
  const { width, height } = world.columns(LayoutSize);
  const gap = gapOf(world, e);
  const lines = linesOf(world, e, outer);
  const rows = world.has(e, Grid)
    ? [columnsOf(world, e, lines.flat(), outer)]
    : lines.map((line) => line.map((child) => width[child]));
  const heights = lines.map((line) => largest(line, height));
  return {
    width: rows.reduce((most, row) => Math.max(most, spanOf(row, gap)), 0) + edgesOf(world, e),
    height: spanOf(heights, gap) + 2 * paddingOf(world, e),
  };
}

/** Places its children, once its own size is final. */
export function arrangeLines(world: World, e: Entity): void {
  const { width, height, content } = world.columns(LayoutSize);
  const { x, y } = world.columns(Transform);
  const box = world.columns(Box);
  const [gap, padding, isGrid] = [gapOf(world, e), paddingOf(world, e), world.has(e, Grid)];
  const align = isGrid ? STRETCH : world.columns(Wrap).align[e];
  const justify = isGrid ? 0 : world.columns(Wrap).justify[e];
  const lines = linesOf(world, e, width[e]);
  const columns = isGrid ? columnsOf(world, e, lines.flat(), width[e]) : undefined;
  content[e] = sizeOfLines(world, e, width[e]).height;

  let top = height[e] / 2 - padding;
  if (world.has(e, Scroll)) {
    const { offset } = world.columns(Scroll);
    top += offset[e] = clamp(offset[e] || 0, 0, Math.max(content[e] - height[e], 0));
  }
  for (const line of lines) {
    const cells = columns ?? line.map((child) => width[child]);
    const spare = Math.max(width[e] - edgesOf(world, e) - spanOf(cells, gap), 0);
    const shares = cells.map((_, i) => (isGrid ? 1 : Math.max(box.grow[line[i]], 0)));
    const total = spanOf(shares, 0);
    const spreads = !total && justify === BETWEEN;
    const step = gap + (spreads ? spare / Math.max(line.length - 1, 1) : 0);
    const tallest = largest(line, height);
    let left = padding - width[e] / 2 + (total || spreads ? 0 : (spare * justify) / 2);
    line.forEach((child, i) => {
      const cell = cells[i] + (total && (spare * shares[i]) / total);
      if (!isGrid || !box.width[child]) width[child] = cell;
      if (align === STRETCH && !box.height[child]) height[child] = tallest;
      x[child] = left + cell / 2;
      y[child] = top - height[child] / 2 - (tallest - height[child]) * (align === STRETCH ? 0.5 : align / 2);
      left += cell + step;
    });
    top -= tallest + gap;
  }
}
