import type { Entity } from '../../ecs/entity';
import { data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { clamp, hypot } from '../../math/scalar';
import { isShown } from '../core/transform/ancestors';
import { Pointing, seenFrom } from '../pointing/presses';
import { topmost } from '../pointing/topmost';
import { Visibility } from '../core/transform/appearance';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { Parts } from './boxes';
import { EVERYONE, inputOf, userOf } from './users';
import { TouchButton, TouchStick } from './widgets';

/** The share of a stick's radius at which it reads 1. */
const TRAVEL = 0.7;

/** The actions that touch controls hold. One for a single player begins with their index and a colon. */
const Driven = resource('tandem:UiDriven', { actions: data<string[]>([]) });

function keyOf(world: World, control: Entity, action: string): string {
  const user = userOf(world, control);
  return action && user !== EVERYONE ? `${user}:${action}` : action;
}

function drive(world: World, key: string, value: number, pointers?: number[]): void {
  const [, user = EVERYONE, action = key] =
    (!world.input.bindings.has(key) && /^(\d+):(.*)$/.exec(key)) || [];
  if (world.input.bindings.has(action)) inputOf(world, Number(user))?.drive(action, value, pointers);
}

/** Shows on-screen controls to a player who uses a finger. */
export function showTouchControls(world: World): void {
  for (const kind of [TouchStick, TouchButton] as (typeof TouchButton)[]) {
    for (const entity of world.query(kind)) {
      const fields = world.get(entity, kind) as { show: string; action?: string; x?: string; y?: string };
      // A misspelt action is reported on the developer's desktop, too.
      for (const action of [fields.action, fields.x || undefined, fields.y || undefined]) {
        if (action !== undefined) world.input.binding(action);
      }
      world.add(entity, Visibility({ visible: fields.show === 'always' || world.input.device === 'touch' }));
    }
  }
}

export function driveActions(world: World): void {
  const values = new Map<string, number>();
  const taps: [action: string, value: number][] = [];
  const holders = new Map<string, number[]>();
  const push = (action: string, value: number, pointer: number): void => {
    if (!action) return;
    values.set(action, clamp((values.get(action) ?? 0) + value, -1, 1));
    holders.set(action, [...(holders.get(action) ?? []), pointer]);
  };
  for (const stick of world.query(TouchStick)) moveKnob(world, stick, 0, 0);
  for (const press of world.resource(Pointing).presses) {
    const target = world.deref(press.target);
    if (!target || !isShown(world, target)) continue;
    if (world.has(target, TouchButton)) {
      // A thumb may roll from one button to the next, and keeps the first while it is on none.
      const under = topmost(world, press.at, { with: TouchButton })?.entity;
      const { action, value } = world.get(under ?? target, TouchButton);
      if (under) Object.assign(press, { target: world.ref(under) });
      const key = keyOf(world, under ?? target, action);
      if (!press.ended) push(key, value, press.pointer);
      else if (press.startTick === world.tick) taps.push([key, value]);
    } else if (world.has(target, TouchStick) && !press.ended) {
      const { x, y, radius, deadZone } = world.get(target, TouchStick);
      const at = seenFrom(world, target, press, press.at);
      const [acrossX, acrossY] = [x ? at.x : 0, y ? at.y : 0];
      const distance = hypot(acrossX, acrossY);
      if (!(distance > 0)) continue;
      const tilt = Math.min(distance / (radius * TRAVEL), 1);
      const strength = Math.max(tilt - deadZone, 0) / (1 - deadZone) || 0;
      push(keyOf(world, target, x), (acrossX / distance) * strength, press.pointer);
      push(keyOf(world, target, y), (acrossY / distance) * strength, press.pointer);
      const reach = (tilt * radius * TRAVEL) / distance;
      moveKnob(world, target, acrossX * reach, acrossY * reach);
    }
  }
  const driven = world.resource(Driven);
  if (!driven.actions.length && !values.size && !taps.length) return;
  for (const [action, value] of taps) drive(world, action, value);
  for (const action of new Set([...driven.actions, ...taps.map(([tapped]) => tapped), ...values.keys()])) {
    drive(world, action, values.get(action) ?? 0, holders.get(action));
  }
  driven.actions = [...values.keys()];
}

function moveKnob(world: World, stick: Entity, toX: number, toY: number): void {
  const { x, y } = world.columns(Transform);
  const knob = world.columns(Parts).knob[stick];
  x[knob] = toX;
  y[knob] = toY;
}
