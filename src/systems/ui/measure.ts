import type { Entity } from '../../ecs/entity';
import { measureText } from '../text/measure';
import type { World } from '../world';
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

function sizeOfText(world: World, entity: Entity, text: string, size: number, room = Infinity): TextSize {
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

export function paddingOf(world: World, entity: Entity): number {
  return world.has(entity, Panel) ? world.columns(Panel).padding[entity] : 0;
}

export function gapOf(world: World, entity: Entity): number {
  if (world.has(entity, Row)) return world.columns(Row).gap[entity];
  return world.has(entity, Column) ? world.columns(Column).gap[entity] : DEFAULT_GAP;
}

function captionWidth(
  world: World,
  e: Entity,
  kind: typeof Toggle | typeof Button | typeof Slider | typeof Rebind,
): number {
  const text = world.columns(kind as typeof Button).text[e];
  return text ? sizeOfText(world, e, text, world.resource(Theme).fontSize).width + INSET : 0;
}

/** Writes the size that a box wants to its `LayoutSize`. Labels wrap so as to be no wider than `room`. */
export function measure(world: World, e: Entity, room: number): void {
  const box = world.columns(Box);
  const { width, height } = world.columns(LayoutSize);
  const { fontSize, controlHeight } = world.resource(Theme);
  room = box.width[e] || room;
  height[e] = controlHeight;
  if (world.has(e, Label)) {
    const { text, size } = world.columns(Label);
    ({ width: width[e], height: height[e] } = sizeOfText(
      world,
      e,
      text[e],
      (Number.isFinite(size[e]) && size[e]) || fontSize,
      room,
    ));
  } else if (world.has(e, Button))
    width[e] = Math.max(captionWidth(world, e, Button) + 2 * INSET, controlHeight);
  else if (world.has(e, Toggle)) width[e] = captionWidth(world, e, Toggle) + TOGGLE_WIDTH + 2 * INSET;
  else if (world.has(e, Rebind)) width[e] = captionWidth(world, e, Rebind) + KEY_WIDTH + 2 * INSET;
  else if (world.has(e, Slider)) {
    const caption = captionWidth(world, e, Slider);
    width[e] = (caption ? 2 * Math.max(caption, TRACK_WIDTH) : TRACK_WIDTH) + 2 * INSET;
  } else if (world.has(e, Bar)) {
    width[e] = TRACK_WIDTH;
    height[e] = BAR_HEIGHT;
  } else if (world.has(e, Pinned)) width[e] = FIELD_WIDTH;
  else if (world.has(e, TouchStick)) width[e] = height[e] = 2 * world.columns(TouchStick).radius[e];
  else if (world.has(e, TouchButton)) width[e] = height[e] = 2 * world.columns(TouchButton).radius[e];
  else measureStack(world, e, room);
  width[e] = box.width[e] || width[e];
  height[e] = box.height[e] || height[e];
}

function measureStack(world: World, e: Entity, room: number): void {
  const { width, height, content } = world.columns(LayoutSize);
  const { grow } = world.columns(Box);
  const isRow = world.has(e, Row);
  const scrolls = world.has(e, Scroll);
  const along = isRow ? width : height;
  const across = isRow ? height : width;
  const edges = 2 * paddingOf(world, e);
  const gutter = scrolls ? GUTTER : 0;
  const flow = flowIn(world, e);
  let length = edges + gapOf(world, e) * Math.max(flow.length - 1, 0);
  let breadth = 0;
  // In a row, what grows gets the room that the rest leave.
  for (let pass = 0; pass < 2; pass++) {
    const growing = pass === 1;
    for (let i = 0; i < flow.length; i++) {
      const child = flow[i];
      if (grow[child] > 0 !== growing) continue;
      measure(
        world,
        child,
        !isRow ? room - edges - gutter : scrolls ? Infinity : room - (growing ? length : edges),
      );
      length += along[child];
      breadth = Math.max(breadth, across[child]);
    }
  }
  content[e] = length;
  along[e] = scrolls && grow[e] > 0 ? 0 : length;
  across[e] = breadth + edges + gutter;
}
