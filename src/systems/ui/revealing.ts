import type { Entity } from '../../ecs/entity';
import { usageError } from '../../errors';
import { type EventType, event } from '../../frame/event-type';
import { graphemeStarts } from '../../text/layout/graphemes';
import { ICON } from '../text/icons';
import { Reveal } from '../text/reveal';
import { Text } from '../text/text';
import { onRemoved } from '../core/plugin';
import { isShown } from '../core/transform/ancestors';
import type { World } from '../core/world';
import { Label, type WidgetEvent } from './widgets';

/** A `Reveal` has come to the end of its text, by itself or through `revealAll`. */
export const Revealed: EventType<WidgetEvent> = event('tandem:UiRevealed');

/** For `world.local`: the length of each text that is being revealed. */
const lengths = (): Map<Entity, { text: string; length: number }> => new Map();

export const forgetLength = onRemoved(Reveal, (world, e) => world.local(lengths).delete(e));

function textOf(world: World, e: Entity): string {
  const kind = world.has(e, Label) ? Label : world.has(e, Text) ? Text : undefined;
  if (!kind) throw usageError(`Entity ${e} has a Reveal and nothing to reveal. Give it a Label or a Text.`);
  const { text, spans } = world.columns(kind as typeof Label);
  return spans[e].reduce((whole, span) => whole + (span.icon ? ICON : span.text), String(text[e]));
}

function lengthOf(world: World, e: Entity, text: string): number {
  let known = world.local(lengths).get(e);
  if (known?.text !== text)
    world.local(lengths).set(e, (known = { text, length: graphemeStarts(text).length - 1 }));
  return known.length;
}

/** Starts again if the text is new, and returns how many characters it has. */
function catchUp(world: World, e: Entity): number {
  world.expectHas(e, Reveal);
  const { of, shown, speed } = world.columns(Reveal);
  const text = textOf(world, e);
  if (text !== of[e]) {
    if (of[e] && speed[e] > 0) shown[e] = 0;
    of[e] = text;
  }
  return lengthOf(world, e, text);
}

function advance(world: World, e: Entity, characters: number): void {
  const length = catchUp(world, e);
  const { shown } = world.columns(Reveal);
  if (shown[e] >= length) return;
  shown[e] = Math.min((shown[e] || 0) + characters, length);
  if (shown[e] < length) return;
  world.emit(Revealed, { entity: e, id: world.has(e, Label) ? world.columns(Label).id[e] : '' });
}

export function advanceReveals(world: World): void {
  const { speed } = world.columns(Reveal);
  for (const e of world.query(Reveal))
    advance(world, e, speed[e] > 0 && isShown(world, e) ? speed[e] * world.unscaledDt : 0);
}

/** Notices the texts that were written after `advanceReveals`, so that no frame shows a new one whole. */
export function restartReveals(world: World): void {
  for (const e of world.query(Reveal)) catchUp(world, e);
}

/** Whether all of the text of an entity with a `Reveal` is shown. */
export function isRevealed(world: World, entity: Entity): boolean {
  world.expectHas(entity, Reveal);
  const { of, shown, speed } = world.columns(Reveal);
  const text = textOf(world, entity);
  // It may be asked of a view, which must change nothing.
  const startsAgain = text !== of[entity] && of[entity] && speed[entity] > 0;
  return (startsAgain ? 0 : shown[entity]) >= lengthOf(world, entity, text);
}

/** Shows the rest of the text at once, as when the player skips ahead. */
export function revealAll(world: World, entity: Entity): void {
  advance(world, entity, Infinity);
}
