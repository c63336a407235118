import type { Entity } from '../../ecs/entity';
import { childOf } from '../../ecs/hierarchy';
import { isEqualData } from '../../ecs/plain-data';
import type { Columns } from '../../ecs/schema';
import { clamp, moveTowards } from '../../math/scalar';
import { Draggable, DropZone, HitArea, Hovered, Pointable, Pressed } from '../pointing/components';
import { Rectangle } from '../2d/quads/rectangle';
import { Text } from '../text/text';
import { ClipRect } from '../core/extraction/clip';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { Anchor, Box, Fitted, Focused, LayoutSize, Menu, Panel, Parts, Row, Scroll } from './boxes';
import { Brush } from './brush';
import { INSET, KEY_WIDTH, TOGGLE_WIDTH, textSizes } from './measure';
import { type SkinKey, Skinned, findSkin } from './skins';
import { GUTTER, paddingOf } from './spacing';
import { Tooltip } from './tooltips';
import { inputOf, stateOf, userOf } from './users';
import { rebindText } from './rebinding';
import { BLACK, CLEAR, WHITE, mix, withAlpha } from './colors';
import { type PackedTheme, packedTheme } from './theme';
import {
  Bar,
  Button,
  Label,
  Rebind,
  Slider,
  ItemSlot,
  Toggle,
  TouchButton,
  TouchStick,
  UiState,
  controlAt,
  controlOf,
  isEnabled,
} from './widgets';

/** Larger than any screen. */
const EVERYWHERE = 1e5;
const KNOB = 18;
const BAR = 6;
/** The size of a control's value, as a share of its caption's. */
const SMALL = 0.8;
/** Units a second. */
const TOGGLE_SPEED = 200;
/** These multiply a skin that has no picture for the state. */
const [PRESSED_SHADE, DISABLED_SHADE] = [mix(WHITE, BLACK, 0.2), withAlpha(WHITE, 0.45)];

const POINTED_AT = [Draggable, DropZone, Tooltip, Fitted];

/** The ends of a slider's track, from its middle. */
export function trackOf(world: World, slider: Entity): { from: number; to: number } {
  const to = world.columns(LayoutSize).width[slider] / 2 - INSET - KNOB / 2;
  return { from: world.columns(Slider).text[slider] ? KNOB / 2 : -to, to };
}

/** A percentage if its range is 0 to 1. */
function figureOf(value: number, min: number, max: number): string {
  return min === 0 && max === 1 ? `${Math.round(value * 100)}%` : String(Math.round(value * 100) / 100);
}

/** Gives widgets the theme's look, by their size and state. */
export class Painter {
  private readonly brush: Brush;
  private readonly theme: PackedTheme;
  private readonly parts: Columns<NonNullable<typeof Parts.schema>>;
  private width = 0;
  private height = 0;

  constructor(private readonly world: World) {
    this.brush = new Brush(world);
    this.theme = packedTheme(world);
    this.parts = world.columns(Parts);
  }

  paint(e: Entity): void {
    const { world, brush, theme } = this;
    const width = (this.width = world.columns(LayoutSize).width[e]);
    const height = (this.height = world.columns(LayoutSize).height[e]);
    if (world.has(e, Label)) this.label(e);
    else if (world.has(e, Bar)) this.bar(e);
    else if (world.has(e, Button)) this.button(e);
    else if (world.has(e, ItemSlot)) this.slot(e);
    else if (world.has(e, Toggle)) this.toggle(e);
    else if (world.has(e, Slider)) this.slider(e);
    else if (world.has(e, Rebind)) this.rebind(e);
    else if (world.has(e, TouchStick) || world.has(e, TouchButton)) this.touchControl(e);
    if (world.has(e, Panel))
      brush
        .sized(width, height, theme.radius * 1.6)
        .skinned(e, ['panel'])
        .shape(e, theme.panel, 1, theme.border);
    if (world.has(e, Scroll)) this.scroll(e);
    if (POINTED_AT.some((kind) => world.has(e, kind))) this.fitArea(e);
    if (!world.has(e, Menu)) return this.ring(e);
    const { modal, dim } = world.columns(Menu);
    brush.sized(modal[e] ? EVERYWHERE : width, modal[e] ? EVERYWHERE : height, 0).area(e);
    const shade = withAlpha(CLEAR, clamp(dim[e], 0, 1));
    brush.sized(dim[e] > 0 ? EVERYWHERE : 0, EVERYWHERE, 0).shape(this.parts.shade[e], shade);
  }

  /** Makes all of a box answer to pointers, whatever it draws. */
  private fitArea(e: Entity): void {
    const { world, width, height } = this;
    const pointable = world.columns(Pointable);
    // Or a press on it would reach the game through the panel behind it.
    if (world.has(e, Anchor) || world.table(Box).has(world.hierarchy.parent[e])) pointable.consumes[e] = 1;
    if (controlOf(world, e) || world.has(e, Panel) || !(width * height > 0)) return;
    if (!world.has(e, HitArea)) world.add(e, HitArea, Fitted);
    if (!world.has(e, Fitted)) return;
    this.brush.sized(width, height, 0).area(e);
    if (!world.has(e, Draggable) && controlAt(world, e) === e) pointable.cursor[e] ||= 'default';
  }

  /** Shows the focus on a box that has no edge of its own to show it. */
  private ring(e: Entity): void {
    const { world, parts, theme } = this;
    const hasEdge = world.has(e, Scroll) || (controlOf(world, e) && !world.has(e, Skinned));
    const shows = !hasEdge && this.showsFocus(e);
    if (shows && !parts.shade[e]) parts.shade[e] = world.spawn(childOf(e), Rectangle);
    if (!parts.shade[e]) return;
    this.brush.sized(shows ? this.width : 0, this.height, theme.radius);
    this.brush.shape(parts.shade[e], CLEAR, 2, theme.focus);
  }

  private label(e: Entity): void {
    const { world, brush, theme } = this;
    const { text, size, color, muted, align, outline, spans } = world.columns(Label);
    const part = brush.move(this.parts.label[e], ((align[e] - 1) * this.width) / 2);
    brush.text(part, text[e], 0, muted[e] ? theme.mutedText : theme.text);
    const drawn = world.columns(Text);
    if (color[e]) drawn.color[part] = color[e];
    if (size[e]) drawn.size[part] = size[e];
    drawn.anchorX[part] = align[e] / 2;
    drawn.maxWidth[part] = world.local(textSizes).get(e)!.maxWidth;
    drawn.align[part] = Text.fields.align.codes.left + align[e];
    drawn.outline[part] = outline[e];
    if (!isEqualData(drawn.spans[part], spans[e])) world.set(part, Text, { spans: spans[e] });
  }

  private bar(e: Entity): void {
    const { world, brush, theme, parts, width, height } = this;
    const { value, max, color } = world.columns(Bar);
    const filled = width * clamp(value[e] / max[e] || 0, 0, 1);
    // The edge shows how long a full bar is, over a game of any colour.
    brush
      .sized(width, height, theme.radius)
      .skinned(e, ['track'])
      .shape(parts.track[e], theme.track, 1, theme.mutedText);
    // Places are blended between ticks and widths are not, so the fill is held by its left end.
    const fill = brush.move(parts.fill[e], -width / 2);
    world.columns(Rectangle).anchorX[fill] = 0;
    brush
      .sized(filled, height, theme.radius)
      .skinned(e, ['fill'], color[e] || WHITE)
      .shape(fill, color[e] || theme.accent);
  }

  private showsFocus(e: Entity): boolean {
    return this.world.has(e, Focused) && this.world.resource(UiState).showsFocus;
  }

  /** Paints a control's background, and returns the colour for its text. */
  private face(e: Entity, primary = false): number {
    const { world, theme } = this;
    const enabled = isEnabled(world, e);
    const isOn = (tag: typeof Hovered): boolean =>
      world.query(tag).some((other) => controlAt(world, other) === e);
    const lit = enabled && (isOn(Hovered) || this.showsFocus(e));
    const pressed = enabled && isOn(Pressed) && isOn(Hovered);
    let color = pressed ? theme.pressed : lit ? theme.hovered : theme.control;
    if (primary) color = pressed || lit ? mix(theme.accent, pressed ? BLACK : WHITE, 0.2) : theme.accent;
    const ring = this.showsFocus(e) ? 2 : 0;
    const states: SkinKey[] = !enabled
      ? ['disabled']
      : pressed
        ? ['pressed', 'hovered']
        : lit
          ? ['hovered']
          : [];
    const keys: SkinKey[] = [...states, 'control'];
    if (primary || world.has(e, ItemSlot)) keys.unshift(primary ? 'primary' : 'slot');
    const hasOwnLook = findSkin(world, e, keys)?.[1] === states[0];
    const shade = hasOwnLook ? WHITE : !enabled ? DISABLED_SHADE : pressed ? PRESSED_SHADE : WHITE;
    this.brush
      .sized(this.width, this.height, theme.radius)
      .skinned(e, keys, shade)
      .shape(e, this.dimmed(e, color), ring, theme.focus);
    world.columns(Pointable).cursor[e] = enabled ? 'pointer' : 'default';
    return this.dimmed(e, primary ? theme.accentText : theme.text);
  }

  private dimmed(e: Entity, color: number): number {
    return isEnabled(this.world, e) ? color : mix(color, this.theme.panel, 0.6);
  }

  /** The brush, for one of a control's parts. */
  private part(e: Entity, key: SkinKey, width: number, height: number, radius: number): Brush {
    const shade = isEnabled(this.world, e) ? WHITE : DISABLED_SHADE;
    return this.brush.sized(width, height, radius).skinned(e, [key], shade);
  }

  private slot(e: Entity): void {
    this.face(e);
    // So that nothing is dropped on a disabled one.
    this.world.columns(Pointable).enabled[e] = Number(isEnabled(this.world, e));
  }

  private caption(e: Entity, text: string): void {
    this.brush.text(this.brush.move(this.parts.label[e], INSET - this.width / 2), text, 0, this.face(e));
  }

  private button(e: Entity): void {
    const { text, primary } = this.world.columns(Button);
    this.brush.text(this.parts.label[e], text[e], 0.5, this.face(e, primary[e] === 1));
  }

  private toggle(e: Entity): void {
    const { world, brush, theme, parts } = this;
    const { text, value } = world.columns(Toggle);
    this.caption(e, text[e]);
    const middle = this.width / 2 - INSET - TOGGLE_WIDTH / 2;
    const travel = (TOGGLE_WIDTH - KNOB) / 2 - 4;
    const goal = middle + (value[e] ? travel : -travel);
    const now = world.columns(Transform).x[parts.knob[e]];
    const slides = Math.abs(now - middle) <= travel + 0.01;
    brush.move(parts.knob[e], slides ? moveTowards(now, goal, TOGGLE_SPEED * world.unscaledDt) : goal);
    this.part(e, 'knob', KNOB, KNOB, KNOB).shape(parts.knob[e], this.dimmed(e, theme.text));
    const color = this.dimmed(e, value[e] ? theme.accent : theme.track);
    this.part(e, value[e] ? 'fill' : 'track', TOGGLE_WIDTH, KNOB + 8, KNOB).shape(
      brush.move(parts.track[e], middle),
      color,
    );
  }

  private slider(e: Entity): void {
    const { world, brush, theme, parts } = this;
    const { text, value, min, max } = world.columns(Slider);
    this.caption(e, text[e]);
    const { from, to } = trackOf(world, e);
    const knob = from + (to - from) * clamp((value[e] - min[e]) / (max[e] - min[e]) || 0, 0, 1);
    this.part(e, 'track', to - from + BAR, BAR, BAR).shape(
      brush.move(parts.track[e], (from + to) / 2),
      theme.track,
    );
    const fill = brush.move(parts.fill[e], (from + knob) / 2);
    this.part(e, 'fill', knob - from + BAR, BAR, BAR).shape(fill, this.dimmed(e, theme.accent));
    this.part(e, 'knob', KNOB, KNOB, KNOB).shape(brush.move(parts.knob[e], knob), this.dimmed(e, theme.text));
    const size = theme.fontSize * SMALL;
    const fits = text[e] && world.local(textSizes).get(e)!.width + INSET + 3 * size < this.width / 2;
    const figure = fits ? figureOf(value[e], min[e], max[e]) : '';
    brush.text(brush.move(parts.value[e], -KNOB / 2), figure, 1, this.dimmed(e, theme.mutedText), SMALL);
  }

  private rebind(e: Entity): void {
    const { world, brush, theme, parts } = this;
    this.caption(e, world.columns(Rebind).text[e]);
    const listens = stateOf(world, userOf(world, e)).listening === e;
    const middle = this.width / 2 - INSET / 2 - KEY_WIDTH / 2;
    this.part(e, listens ? 'fill' : 'track', KEY_WIDTH, this.height - INSET, theme.radius * 0.6);
    brush.shape(brush.move(parts.track[e], middle), listens ? theme.accent : theme.track);
    const ink = this.dimmed(e, listens ? theme.accentText : theme.text);
    brush.text(brush.move(parts.value[e], middle), rebindText(world, e), 0.5, ink, SMALL);
  }

  private touchControl(e: Entity): void {
    const { world, brush, theme, parts, width, height } = this;
    const isButton = world.has(e, TouchButton);
    const { action, value, text } = world.columns(TouchButton);
    const held = isButton && inputOf(world, userOf(world, e))?.state.driven.get(action[e]) === value[e];
    const color = held ? withAlpha(theme.accent, 0.7) : withAlpha(theme.panel, 0.45);
    brush.sized(width, height, width).shape(e, color, 2, withAlpha(theme.text, 0.55));
    // Thumbs miss, so the area reaches past the picture.
    const reach = isButton ? 1.15 : 1.5;
    brush.sized(width * reach, height * reach, width * reach).area(e);
    if (isButton) brush.text(parts.label[e], text[e], 0.5, theme.text);
    else brush.sized(width * 0.44, width * 0.44, width).shape(parts.knob[e], withAlpha(theme.text, 0.75));
  }

  private scroll(e: Entity): void {
    const { world, brush, theme, width, height } = this;
    const clip = world.columns(ClipRect);
    const padding = paddingOf(world, e);
    const isRow = world.has(e, Row);
    clip.width[e] = width - (isRow ? padding : 0);
    clip.height[e] = height - (isRow ? 0 : padding);
    brush.sized(width, height, 0).area(e);
    const { length, position } = thumbOf(world, e);
    const side = (isRow ? height : width) / 2 - padding / 2 - (padding ? GUTTER : BAR) / 2;
    const knob = brush.move(this.parts.knob[e], isRow ? position : side);
    world.columns(Transform).y[knob] = -(isRow ? side : position);
    const color = this.showsFocus(e) ? theme.focus : withAlpha(theme.mutedText, 0.6);
    brush
      .sized(isRow ? length : BAR, isRow ? BAR : length, BAR)
      .skinned(e, ['knob'])
      .shape(knob, color);
  }
}

/** A scroll bar's thumb: its length (0 if all fits), its middle along the stack, and the offset for a unit of that. */
export function thumbOf(world: World, e: Entity): { length: number; position: number; gearing: number } {
  const { width, height, content } = world.columns(LayoutSize);
  const shown = (world.has(e, Row) ? width : height)[e];
  const hidden = content[e] - shown;
  if (hidden <= 0.5) return { length: 0, position: 0, gearing: 0 };
  const track = shown - 2 * paddingOf(world, e);
  const length = Math.min(Math.max((track * shown) / content[e], 2 * GUTTER), track / 1.1);
  const gearing = hidden / (track - length);
  return { length, position: (length - track) / 2 + world.columns(Scroll).offset[e] / gearing, gearing };
}
