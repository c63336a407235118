import type { Entity } from '../../ecs/entity';
import { measureText } from '../text/measure';
import type { World } from '../world';
import { Box, Column, DEFAULT_GAP, LayoutSize, Panel, Row, Scroll } from './boxes';
import { flowIn } from './children';
import { Theme, type ThemeColumns, themeColumns } from './theme';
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

/** Works out the sizes that boxes want. */
export class Ruler {
  /** Arguments of `measureInRoom` and `sizeOfText`, since a fraction that is passed to a call is allocated. */
  private room = NaN;
  private textSize = NaN;
  private readonly theme: ThemeColumns;

  constructor(private readonly world: World) {
    this.theme = themeColumns(world);
  }

  /** Writes to the box's `LayoutSize`. Labels wrap so as to be no wider than `room`. */
  measure(e: Entity, room: number): void {
    this.room = room;
    this.measureInRoom(e);
  }

  private measureInRoom(e: Entity): void {
    const { world, theme } = this;
    const box = world.columns(Box);
    const { width, height } = world.columns(LayoutSize);
    const control = this.captionedKind(e);
    this.room = box.width[e] || this.room;
    height[e] = theme.controlHeight[0];
    if (world.has(e, Label)) {
      const { text, size } = world.columns(Label);
      this.textSize = size[e] && Number.isFinite(size[e]) ? size[e] : theme.fontSize[0];
      ({ width: width[e], height: height[e] } = this.sizeOfText(e, text[e]));
    } else if (control) this.measureControl(e, control);
    else if (world.has(e, Bar)) {
      width[e] = TRACK_WIDTH;
      height[e] = BAR_HEIGHT;
    } else if (world.has(e, Pinned)) width[e] = FIELD_WIDTH;
    else if (world.has(e, TouchStick)) width[e] = height[e] = 2 * world.columns(TouchStick).radius[e];
    else if (world.has(e, TouchButton)) width[e] = height[e] = 2 * world.columns(TouchButton).radius[e];
    else this.measureStack(e);
    width[e] = box.width[e] || width[e];
    height[e] = box.height[e] || height[e];
  }

  private captionedKind(e: Entity): typeof Button | undefined {
    for (let i = 0; i < CAPTIONED.length; i++) if (this.world.has(e, CAPTIONED[i])) return CAPTIONED[i];
    return undefined;
  }

  private measureControl(e: Entity, kind: typeof Button): void {
    const { world, theme } = this;
    const { width } = world.columns(LayoutSize);
    const text = world.columns(kind).text[e];
    this.room = Infinity;
    this.textSize = theme.fontSize[0];
    const caption = text ? this.sizeOfText(e, text).width + INSET : 0;
    if (kind === Button) width[e] = Math.max(caption + 2 * INSET, theme.controlHeight[0]);
    else if (world.has(e, Toggle)) width[e] = caption + TOGGLE_WIDTH + 2 * INSET;
    else if (world.has(e, Rebind)) width[e] = caption + KEY_WIDTH + 2 * INSET;
    else width[e] = (caption ? 2 * Math.max(caption, TRACK_WIDTH) : TRACK_WIDTH) + 2 * INSET;
  }

  private sizeOfText(entity: Entity, text: string): TextSize {
    const { world, room, textSize: size } = this;
    const { font } = world.resource(Theme);
    const known = world.local(textSizes).get(entity);
    if (known?.text === text && known.size === size && known.font === font && known.room === room)
      return known;
    const line = measureText(world, { text, size, font });
    const maxWidth = line.width > room ? Math.max(room, size) : 0;
    const { width, height } = maxWidth ? measureText(world, { text, size, font, maxWidth }) : line;
    const measured = { text, size, font, room, width, height, maxWidth };
    world.local(textSizes).set(entity, measured);
    return measured;
  }

  private measureStack(e: Entity): void {
    const { world, room } = this;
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
        this.room = !isRow ? room - edges - gutter : scrolls ? Infinity : room - (growing ? length : edges);
        this.measureInRoom(child);
        length += along[child];
        breadth = Math.max(breadth, across[child]);
      }
    }
    content[e] = length;
    along[e] = scrolls && grow[e] > 0 ? 0 : length;
    across[e] = breadth + edges + gutter;
  }
}
