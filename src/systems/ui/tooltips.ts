import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { bool, entity, f32, i32, string } from '../../ecs/fields';
import { childOf } from '../../ecs/hierarchy';
import { Rectangle } from '../2d/quads/rectangle';
import { Dragged, Hovered, Pointable } from '../pointing/components';
import { Pointing } from '../pointing/presses';
import { spansField } from '../text/schema';
import { Text } from '../text/text';
import { isShown, nearest } from '../core/transform/ancestors';
import { Layer, SortGroup, Visibility } from '../core/transform/appearance';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { Box, Focused } from './boxes';
import { boxesIn } from './children';
import { isHolder } from './spacing';
import { UiState } from './widgets';

/** Above menus, and what is dragged over them. */
const Z = 500;

/** Explains a box while a pointer rests on it, a finger holds it, or keys have put the focus on it. */
export const Tooltip = component(
  'tandem:Tooltip',
  {
    text: string(),
    /** More text after `text`, each with its own colour, font or size, or an icon. */
    spans: spansField,
    /** Seconds before it appears. */
    delay: f32(0.5),
  },
  { with: [Box, Pointable], plugin: 'ui' },
);

/** The entity that draws a tooltip. It exists, hidden, from the moment that the wait begins. */
export const Bubble = component(
  'tandem:UiBubble',
  { target: entity(), label: entity(), ticks: i32(), isDue: bool() },
  { with: [Transform, Rectangle, Visibility, SortGroup] },
);

/** The box whose tooltip is that of a focused one: the item in it, if it has one, or else itself. */
export function tooltipOf(world: World, box: Entity): Entity | undefined {
  const inner = isHolder(world, box) ? boxesIn(world, box) : [];
  return [...inner, box].find((other) => world.has(other, Tooltip));
}

function wantedTooltips(world: World): Entity[] {
  if (!world.table(Tooltip).count || world.table(Dragged).count) return [];
  if (world.resource(Pointing).presses.some(({ stolen }) => stolen)) return [];
  const usesKeys = world.resource(UiState).showsFocus && ['keyboard', 'gamepad'].includes(world.input.device);
  const focused = world.query(Focused).flatMap((box) => tooltipOf(world, box) ?? []);
  const hovered = world.query(Hovered).flatMap((box) => nearest(world, box, Tooltip) ?? []);
  const { text, spans } = world.columns(Tooltip);
  // A mouse that rests while keys are used does not count.
  return [...new Set(usesKeys && world.table(Focused).count ? focused : hovered)].filter(
    (e) => (text[e] || spans[e].length) && isShown(world, e),
  );
}

/** Keeps one bubble for each tooltip that is wanted. */
export function followTooltips(world: World): void {
  const wanted = wantedTooltips(world);
  if (!wanted.length && !world.table(Bubble).count) return;
  const { target, ticks, isDue } = world.columns(Bubble);
  // Going on from one tooltip to the next takes no second wait.
  const wasDue = world.query(Bubble).some((bubble) => isDue[bubble]);
  for (const bubble of world.query(Bubble)) if (!wanted.includes(target[bubble])) world.despawn(bubble);
  for (const e of wanted) {
    const bubble = world.query(Bubble).find((other) => target[other] === e) ?? spawnBubble(world, e, wasDue);
    if (!isDue[bubble] && ++ticks[bubble] >= world.columns(Tooltip).delay[e] * world.tickRate)
      isDue[bubble] = 1;
  }
}

function spawnBubble(world: World, target: Entity, isDue: boolean): Entity {
  const bubble = world.spawn(
    Bubble({ target, isDue }),
    Transform({ z: Z }),
    Layer({ name: 'ui' }),
    Visibility({ visible: false }),
  );
  world.set(bubble, Bubble, { label: world.spawn(childOf(bubble), Text) });
  return bubble;
}

/** Whether a finger has been held on an entity for so long that it was asking for the tooltip, not tapping. */
export function wasHeldForTooltip(world: World, e: Entity, pointer: number): boolean {
  const holder = nearest(world, e, Tooltip);
  const press = world.resource(Pointing).presses.find((other) => other.pointer === pointer);
  if (!holder || press?.kind !== 'touch') return false;
  const { text, spans, delay } = world.get(holder, Tooltip);
  const seconds = Math.max(delay, Tooltip.fields.delay.initial);
  return !!(text || spans.length) && world.tick - press.startTick >= seconds * world.tickRate;
}
