import type { Entity } from '../../ecs/entity';
import { measureText } from '../text/measure';
import type { World } from '../core/world';
import { Box, Column, DEFAULT_GAP, LayoutSize, Panel, Row, Scroll } from './boxes';
import { flowIn } from './children';
import { Theme } from './theme';
import { Bar, Button, Label, Pinned, Rebind, Slider, Toggle, TouchButton, TouchStick } from './widgets';

/** Between a control's edge and its contents. */
export const INSET = 14;
export const TOGGLE_WIDTH = 46;
export const KEY_WIDTH = 120;
const TRACK_WIDTH = 160;
const BAR_HEIGHT = 14;
const FIELD_WIDTH = 240;
/** The room beside a scrolling stack for its bar. */
export const GUTTER = 14;

interface TextSize {
  readonly text: string;
  readonly size: number;
  readonly font: string | null;
  readonly room: number;
  readonly width: number;
  readonly height: number;
  /** 0 if it fits without wrapping. */
  readonly maxWidth: number;
}

/** For `world.local`: each widget's last measured text. */
export const textSizes = (): Map<Entity, TextSize> => new Map();

export function paddingOf(world: World, entity: Entity): number {
  return world.has(entity, Panel) ? world.columns(Panel).padding[entity] : 0;
}

export function gapOf(world: World, entity: Entity): number {
  if (world.has(entity, Row)) return world.columns(Row).gap[entity];
  return world.has(entity, Column) ? world.columns(Column).gap[entity] : DEFAULT_GAP;
}

const CAPTIONED = [Button, Toggle, Rebind, Slider] as (typeof Button)[];
const ROUND = [TouchStick, TouchButton] as (typeof TouchStick)[];

type Size = { readonly width: number; readonly height: number };

/** Writes the size that a box wants to its `LayoutSize`. Labels wrap so as to be no wider than `room`. */
export function measure(world: World, e: Entity, room: number): void {
  const box = world.columns(Box);
  const { width, height } = world.columns(LayoutSize);
  const wanted = sizeOfWidget(world, e, box.width[e] || room) ?? sizeOfStack(world, e, box.width[e] || room);
  width[e] = box.width[e] || wanted.width;
  height[e] = box.height[e] || wanted.height;
}

function sizeOfWidget(world: World, e: Entity, room: number): Size | undefined {
  const { fontSize, controlHeight: height } = world.resource(Theme);
  if (world.has(e, Label)) {
    const { text, size } = world.columns(Label);
    return sizeOfText(world, e, text[e], size[e] && Number.isFinite(size[e]) ? size[e] : fontSize, room);
  }
  const control = CAPTIONED.find((kind) => world.has(e, kind));
  if (control) {
    const text = world.columns(control).text[e];
    const caption = text ? sizeOfText(world, e, text, fontSize, Infinity).width + INSET : 0;
    if (control === Button) return { width: Math.max(caption + 2 * INSET, height), height };
    if (world.has(e, Toggle)) return { width: caption + TOGGLE_WIDTH + 2 * INSET, height };
    if (world.has(e, Rebind)) return { width: caption + KEY_WIDTH + 2 * INSET, height };
    return { width: (caption ? 2 * Math.max(caption, TRACK_WIDTH) : TRACK_WIDTH) + 2 * INSET, height };
  }
  if (world.has(e, Bar)) return { width: TRACK_WIDTH, height: BAR_HEIGHT };
  if (world.has(e, Pinned)) return { width: FIELD_WIDTH, height };
  const round = ROUND.find((kind) => world.has(e, kind));
  const diameter = round && 2 * world.columns(round).radius[e];
  return diameter === undefined ? undefined : { width: diameter, height: diameter };
}

function sizeOfText(world: World, entity: Entity, text: string, size: number, room: number): TextSize {
  const { font } = world.resource(Theme);
  const known = world.local(textSizes).get(entity);
  if (known?.text === text && known.size === size && known.font === font && known.room === room) return known;
  const line = measureText(world, { text, size, font });
  const maxWidth = line.width > room ? Math.max(room, size) : 0;
  const { width, height } = maxWidth ? measureText(world, { text, size, font, maxWidth }) : line;
  const measured = { text, size, font, room, width, height, maxWidth };
  world.local(textSizes).set(entity, measured);
  return measured;
}

function sizeOfStack(world: World, e: Entity, room: number): Size {
  const { width, height, content } = world.columns(LayoutSize);
  const { grow } = world.columns(Box);
  const isRow = world.has(e, Row);
  const scrolls = world.has(e, Scroll);
  const [along, across] = isRow ? [width, height] : [height, width];
  const edges = 2 * paddingOf(world, e);
  const gutter = scrolls ? GUTTER : 0;
  const flow = flowIn(world, e);
  const grows = (child: Entity): boolean => grow[child] > 0;
  let length = edges + gapOf(world, e) * Math.max(flow.length - 1, 0);
  let breadth = 0;
  // In a row, what grows gets the room that the rest leave.
  for (const child of [...flow.filter((child) => !grows(child)), ...flow.filter(grows)]) {
    const roomInRow = scrolls ? Infinity : room - (grows(child) ? length : edges);
    measure(world, child, isRow ? roomInRow : room - edges - gutter);
    length += along[child];
    breadth = Math.max(breadth, across[child]);
  }
  content[e] = length;
  const [long, wide] = [scrolls && grows(e) ? 0 : length, breadth + edges + gutter];
  return isRow ? { width: long, height: wide } : { width: wide, height: long };
}
