import { type AnyComponent, component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { bool, color, data, entity, f32, f64, i32, oneOf, string } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { unknownName } from '../../errors';
import { type EventType, event } from '../../frame/event-type';
import { DropZone, HitArea, Pointable } from '../pointing/components';
import { spansField } from '../text/schema';
import type { World } from '../core/world';
import { Box, Fitted } from './boxes';
import { Image } from './image';

/** Text that wraps where it would not fit. */
export const Label = component(
  'tandem:Label',
  {
    id: string(),
    text: string(),
    /** 0 is the theme's. */
    size: f32(),
    /** Transparent is the theme's. */
    color: color('transparent'),
    muted: bool(),
    align: oneOf(['left', 'center', 'right'], 'center'),
    /** A dark edge of this width, for text over the game. */
    outline: f32(),
    /** More text after `text`, each with its own colour, font or size, or an icon. */
    spans: spansField,
  },
  { with: [Box], plugin: 'ui' },
);

/** Shows an amount, such as health, and takes no input. It is 160 by 14 unless its `Box` gives a size. */
export const Bar = component(
  'tandem:Bar',
  {
    id: string(),
    value: f64(1),
    /** The value at which it is full. */
    max: f64(1),
    /** Transparent is the theme's accent. */
    color: color('transparent'),
  },
  { with: [Box], plugin: 'ui' },
);

const control = { id: string(), disabled: bool() };
const captioned = { ...control, text: string() };
const options = { with: [Box, Pointable], plugin: 'ui' };

/** A widget that is pressed. */
export const Button = component('tandem:Button', { ...captioned, primary: bool() }, options);

/** A place for an item, which is a `Draggable` box in it. It is a `DropZone`. Its `text` is only for screen readers. */
export const ItemSlot = component('tandem:ItemSlot', captioned, {
  with: [Box, Pointable, DropZone],
  plugin: 'ui',
});

/** A widget that is on or off. */
export const Toggle = component('tandem:Toggle', { ...captioned, value: bool() }, options);

/** A widget that sets a number within a range. */
export const Slider = component(
  'tandem:Slider',
  {
    ...captioned,
    value: f64(),
    min: f64(),
    max: f64(1),
    /** 0 is a twentieth of the range for keys, and no steps for pointers. */
    step: f64(),
  },
  options,
);

/** Shows an action's control, and once activated takes the next one that the player presses. */
export const Rebind = component(
  'tandem:Rebind',
  {
    ...captioned,
    action: string(),
    direction: oneOf(['positive', 'negative']),
    device: oneOf(['keyboard', 'gamepad']),
  },
  options,
);

/** On a `Rebind`: the words that it shows, in place of the English ones. An empty text keeps the English. */
export const RebindWords = component(
  'tandem:RebindWords',
  {
    /** Shown while it waits for a press. */
    prompt: string(),
    /** Shown while its action has no control. */
    unbound: string(),
    /** Names by control, as in `{ Space: 'Spacja' }`. Other controls go by `controlName`. */
    names: data<Record<string, string>>({}),
  },
  { plugin: 'ui' },
);

/** A box that the page fills with its element of the same `id`. A form field shares its `value`. */
export const Pinned = component(
  'tandem:Pinned',
  {
    ...control,
    value: string(),
    /** The number of the page's last edit that has arrived. */
    edit: i32(),
  },
  { with: [Box], plugin: 'pins' },
);

const onScreen = { show: oneOf(['touch', 'always']) };

/** A thumb stick that drives the actions named by `x` and `y`. Right and up are positive. */
export const TouchStick = component(
  'tandem:TouchStick',
  { x: string(), y: string(), radius: f32(64), deadZone: f32(0.15), ...onScreen },
  { with: [Box, HitArea], plugin: 'ui' },
);

/** A round button that holds an action at `value` for as long as a finger is on it. */
export const TouchButton = component(
  'tandem:TouchButton',
  { action: string(), value: f32(1), text: string(), radius: f32(38), ...onScreen },
  { with: [Box, HitArea], plugin: 'ui' },
);

/** The widget that was used. */
export interface WidgetEvent {
  readonly entity: Entity;
  readonly id: string;
}

/** A button or a slot was clicked or pressed, or Enter was pressed in a pinned field. */
export const Activated: EventType<WidgetEvent> = event('tandem:UiActivated');
/** The player has changed a toggle, a slider, a pinned field, or with a `Rebind` a control. */
export const Changed: EventType<WidgetEvent & { readonly value: number | boolean | string }> =
  event('tandem:UiChanged');

export const UiState = resource('tandem:UiState', {
  /** The `Rebind` that waits for a control. */
  listening: entity(),
  /** For how many ticks a direction has been held. */
  heldTicks: i32(),
  /** Whether keys were used more recently than a pointer, so that the focus is drawn. */
  showsFocus: true,
});

const CONTROLS: readonly AnyComponent[] = [Button, Toggle, Slider, Rebind, Pinned, ItemSlot];

/** The fields that all controls share, if the entity is one. */
export function controlOf(world: World, entity: Entity): { id: string[]; disabled: Uint8Array } | undefined {
  for (let i = 0; i < CONTROLS.length; i++)
    if (world.has(entity, CONTROLS[i])) return world.columns(CONTROLS[i] as typeof Button);
  return undefined;
}

export function isEnabled(world: World, entity: Entity): boolean {
  return controlOf(world, entity)?.disabled[entity] === 0;
}

/** The control that a pointer on an entity is on: itself, or the one that holds it as an item or a picture. */
export function controlAt(world: World, entity: Entity): Entity {
  if (!world.has(entity, Fitted)) return entity;
  for (let e: Entity | null = entity; e; e = world.parent(e)) if (controlOf(world, e)) return e;
  return entity;
}

export function eventOf(world: World, entity: Entity): WidgetEvent {
  return { entity, id: controlOf(world, entity)!.id[entity] };
}

/** Whether the widget with this `id` was activated in this tick. */
export function wasActivated(world: World, id: string): boolean {
  return world.events(Activated).some((other) => other.id === id);
}

/** The label, bar, image or control with this `id`. */
export function widget(world: World, id: string): Entity {
  const index = world.local(widgetIndex);
  const kinds = [Label, Bar, Image, ...CONTROLS] as (typeof Label)[];
  const versions = [world.tick, world.restores, ...kinds.map((kind) => world.table(kind).version)].join();
  let found = versions === index.versions ? index.byId.get(id) : undefined;
  // The index lasts for one tick at most, and an id may have been written even since then.
  if (!found || found.ids[found.entity] !== id) {
    index.versions = versions;
    index.byId.clear();
    for (const kind of kinds) {
      const ids = world.columns(kind).id;
      for (const entity of world.query(kind))
        if (!index.byId.has(ids[entity])) index.byId.set(ids[entity], { entity, ids });
    }
    found = index.byId.get(id);
  }
  if (found) return found.entity;
  throw unknownName('widget', id, [...index.byId.keys()].filter(Boolean));
}

const widgetIndex = (): {
  versions: string;
  byId: Map<string, { entity: Entity; ids: readonly string[] }>;
} => ({
  versions: '',
  byId: new Map(),
});
