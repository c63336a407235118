import type { Entity } from '../../ecs/entity';
import type { Size } from '../../frame/media';
import { measureText } from '../text/measure';
import type { TextSpan } from '../text/schema';
import { Text } from '../text/text';
import type { World } from '../core/world';
import { Box, Column, DEFAULT_GAP, LayoutSize, Row, Scroll } from './boxes';
import { flowIn } from './children';
import { Image, pictureOf } from './image';
import { hasLines, roomInLines, sizeOfLines } from './lines';
import { GUTTER, isHolder, paddingOf } from './spacing';
import { Theme } from './theme';
import {
  Bar,
  Button,
  Label,
  Pinned,
  Rebind,
  Slider,
  ItemSlot,
  Toggle,
  TouchButton,
  TouchStick,
} from './widgets';

/** Between a control's edge and its contents. */
export const INSET = 14;
export const TOGGLE_WIDTH = 46;
export const KEY_WIDTH = 120;
const TRACK_WIDTH = 160;
const BAR_HEIGHT = 14;
const FIELD_WIDTH = 240;
/** A slot's side, as a multiple of a control's height. */
const SLOT_SIDE = 1.25;

interface TextSize {
  readonly text: string;
  readonly size: number;
  readonly font: string | null;
  readonly room: number;
  /** Whether it had no spans. */
  readonly isPlain: boolean;
  readonly width: number;
  readonly height: number;
  /** 0 if it fits without wrapping. */
  readonly maxWidth: number;
}

/** For `world.local`: each widget's last measured text. */
export const textSizes = (): Map<Entity, TextSize> => new Map();

export function gapOf(world: World, entity: Entity): number {
  if (world.has(entity, Row)) return world.columns(Row).gap[entity];
  return world.has(entity, Column) ? world.columns(Column).gap[entity] : DEFAULT_GAP;
}

const CAPTIONED = [Button, Toggle, Rebind, Slider] as (typeof Button)[];
const ROUND = [TouchStick, TouchButton] as (typeof TouchStick)[];

const NOTHING: Size = { width: 0, height: 0 };

/** Writes the size that a box wants to its `LayoutSize`. Labels wrap so as to be no wider than `room`. */
export function measure(world: World, e: Entity, room: number): void {
  const box = world.columns(Box);
  const { width, height } = world.columns(LayoutSize);
  room = box.width[e] || room;
  const widget = sizeOfWidget(world, e, room);
  const own = widget ?? (world.has(e, Image) ? sizeOfImage(world, e, room) : sizeOfOwnText(world, e));
  const holds = !widget || (isHolder(world, e) && flowIn(world, e).length > 0);
  const contents = !holds
    ? NOTHING
    : hasLines(world, e)
      ? measureLines(world, e, room)
      : sizeOfStack(world, e, room);
  width[e] = box.width[e] || Math.max(own.width, contents.width);
  height[e] = box.height[e] || Math.max(own.height, contents.height);
}

/** It keeps its proportions, and shrinks to be no wider than `room`. */
function sizeOfImage(world: World, e: Entity, room: number): Size {
  const picture = pictureOf(world, e);
  if (!picture) return NOTHING;
  const box = world.columns(Box);
  const aspect = picture.width / picture.height;
  const width =
    box.width[e] || Math.min(box.height[e] * aspect || picture.width / picture.scale, Math.max(room, 0));
  return { width, height: width / aspect };
}

/** Of a `Text` on the box's own entity. It takes no room while one of its fonts is loading. */
function sizeOfOwnText(world: World, e: Entity): Size {
  if (!world.has(e, Text)) return NOTHING;
  const { font, spans } = world.get(e, Text);
  const fonts = [font, ...spans.map((span) => span.font)];
  if (fonts.some((name) => name && world.assets.status(name) !== 'ready')) return NOTHING;
  const { width, height } = measureText(world, e);
  const edges = 2 * paddingOf(world, e);
  return { width: width + edges, height: height + edges };
}

function measureLines(world: World, e: Entity, room: number): Size {
  for (const child of flowIn(world, e)) measure(world, child, roomInLines(world, e, room));
  const { width, height } = sizeOfLines(world, e, room);
  return { width, height: world.has(e, Scroll) && world.columns(Box).grow[e] > 0 ? 0 : height };
}

function sizeOfWidget(world: World, e: Entity, room: number): Size | undefined {
  const { fontSize, controlHeight: height } = world.resource(Theme);
  if (world.has(e, Label)) {
    const { text, size, spans } = world.columns(Label);
    return sizeOfText(
      world,
      e,
      text[e],
      size[e] && Number.isFinite(size[e]) ? size[e] : fontSize,
      room,
      spans[e],
    );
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
  if (world.has(e, ItemSlot)) return { width: height * SLOT_SIDE, height: height * SLOT_SIDE };
  if (world.has(e, Bar)) return { width: TRACK_WIDTH, height: BAR_HEIGHT };
  if (world.has(e, Pinned)) return { width: FIELD_WIDTH, height };
  const round = ROUND.find((kind) => world.has(e, kind));
  const diameter = round && 2 * world.columns(round).radius[e];
  return diameter === undefined ? undefined : { width: diameter, height: diameter };
}

function sizeOfText(
  world: World,
  entity: Entity,
  text: string,
  size: number,
  room: number,
  spans: readonly TextSpan[] = [],
): TextSize {
  const { font } = world.resource(Theme);
  // Spans may be changed in place, so only the layouts that `measureText` keeps can tell whether they are the same.
  const known = spans.length ? undefined : world.local(textSizes).get(entity);
  if (
    known?.text === text &&
    known.isPlain &&
    known.size === size &&
    known.font === font &&
    known.room === room
  )
    return known;
  const line = measureText(world, { text, spans, size, font });
  const maxWidth = line.width > room ? Math.max(room, size) : 0;
  const { width, height } = maxWidth ? measureText(world, { text, spans, size, font, maxWidth }) : line;
  const measured = { text, size, font, room, width, height, maxWidth, isPlain: !spans.length };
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
