import { type Tag, component, tag } from '../../ecs/component';
import { bool, checked, entity, f32, i32, oneOf } from '../../ecs/fields';
import { HitArea, Pointable } from '../pointing/components';
import { Transform } from '../core/transform/transform';

/** What layout has made of a box. Its entity lies at its middle. */
export const LayoutSize = component('tandem:LayoutSize', {
  width: f32(),
  height: f32(),
  /** The length of a row's or a column's contents, with padding. */
  content: f32(),
  /** When it was last placed. */
  tick: i32(-2),
});

/** The children that draw a widget. */
export const Parts = component('tandem:UiParts', {
  shade: entity(),
  track: entity(),
  fill: entity(),
  knob: entity(),
  label: entity(),
  value: entity(),
});

/** Makes an entity take part in layout. Every panel and widget has one. */
export const Box = component(
  'tandem:Box',
  {
    /** 0 fits the contents. */
    width: f32(),
    height: f32(),
    /** Its share of the room that is left over in its row or column. */
    grow: f32(),
    /** Scales it about its middle without moving its neighbours, for animation. */
    scale: f32(1),
  },
  { with: [Transform, LayoutSize, Parts], plugin: 'ui', traits: ['animated'] },
);

export const PLACES = [
  'top-left',
  'top',
  'top-right',
  'left',
  'center',
  'right',
  'bottom-left',
  'bottom',
  'bottom-right',
] as const;

/** Holds a box at a corner, an edge or the middle of its parent box, or without one of the screen. */
export const Anchor = component(
  'tandem:Anchor',
  {
    at: oneOf(PLACES, 'center'),
    /** The distance from the edges. */
    margin: f32(16),
    /** A further shift, right and up. */
    x: f32(),
    y: f32(),
  },
  { with: [Box], plugin: 'ui', traits: ['animated'] },
);

export const ALIGNS = ['start', 'center', 'end', 'stretch'] as const;
export const DEFAULT_GAP = 10;

const stack = {
  gap: f32(DEFAULT_GAP),
  /** Across the stack. */
  align: oneOf(ALIGNS, 'stretch'),
  /** Along it, when no child grows. */
  justify: oneOf(['start', 'center', 'end', 'between']),
};

/** Stacks its children from the top down, in spawn order. A box with neither this nor `Row` does the same. */
export const Column = component('tandem:Column', stack, { with: [Box], plugin: 'ui' });
/** Stacks its children from left to right. */
export const Row = component('tandem:Row', stack, { with: [Box], plugin: 'ui' });

/** A row that goes on in a new line where the next child would not fit. `align` and `justify` work within each line. */
export const Wrap = component('tandem:Wrap', stack, { with: [Box], plugin: 'ui' });

/** Puts its children in columns, row by row. A column is as wide as its widest child, and a row as high as its tallest. */
export const Grid = component(
  'tandem:Grid',
  {
    /** 0 is as many as fit, all of one width. */
    columns: checked(i32(), (count) => count >= 0, 'a number of columns, or 0 for as many as fit'),
    gap: f32(DEFAULT_GAP),
  },
  { with: [Box], plugin: 'ui' },
);

/** Marks a box whose `HitArea` layout keeps at its size. */
export const Fitted: Tag = tag('tandem:UiFitted');

/** A background, which keeps clicks from the game. */
export const Panel = component(
  'tandem:Panel',
  { padding: f32(20) },
  { with: [Box, Pointable], plugin: 'ui' },
);

/** Clips a column or a row, and scrolls along it. Give its `Box` a length, or make it grow. */
export const Scroll = component(
  'tandem:Scroll',
  {
    /** From the start. */
    offset: f32(),
    /** Units a second, after a flick. */
    speed: f32(),
  },
  { with: [Box, HitArea], plugin: 'ui' },
);

/** Keys and gamepads work the widgets in the topmost menu that is shown. */
export const Menu = component(
  'tandem:Menu',
  {
    /** Keeps pointers from everything beneath it. */
    modal: bool(true),
    /** How far, from 0 to 1, it darkens what is beneath it. */
    dim: f32(),
    /** The widget that keys work; the first by default. */
    focus: entity(),
  },
  { with: [Box], plugin: 'ui' },
);

/** Kept by the plugin on the widget that keys and gamepads would work now. */
export const Focused: Tag = tag('tandem:Focused');

/** Gives the menus, `Rebind`s and touch controls at or below an entity to one of `world.localPlayers`, by index. */
export const ForPlayer = component('tandem:ForPlayer', { index: i32() }, { plugin: 'ui' });
