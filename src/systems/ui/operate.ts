import type { Entity, EntityRef } from '../../ecs/entity';
import type { Control } from '../../frame/controls';
import { UiRequested } from '../../frame/features/outline';
import { PinFocus } from '../../frame/features/pins';
import { lerp } from '../../math/scalar';
import { controlsOf } from '../core/input/actions';
import type { Input } from '../core/input/input';
import { Clicked, Hovered, PointerPressed } from '../pointing/components';
import { isShown, nearest } from '../core/transform/ancestors';
import { keepTag } from '../pointing/plugin';
import { Pointing, type Press, seenFrom } from '../pointing/presses';
import type { World } from '../core/world';
import { Focused, Menu, Scroll } from './boxes';
import { Carries, carryAround, itemAt } from './carried';
import { followCarries, pickUp, putDown } from './carrying';
import { moveAnchors } from './dragging';
import {
  type Axis,
  type Step,
  activeMenu,
  axisOf,
  giveFocus,
  isCovered,
  neighbour,
  ensureFocus,
  stopsIn,
} from './focus';
import { INSET } from './measure';
import { trackOf } from './painter';
import { listen } from './rebinding';
import { dragLists, reveal, scrollBy } from './scrolling';
import { Theme } from './theme';
import { Tooltip, wasHeldForTooltip } from './tooltips';
import { EVERYONE, inputOf, stateOf, userOf, usersOf } from './users';
import { changeValue, readBoundValues, slideTo } from './values';
import {
  Activated,
  Button,
  Pinned,
  Rebind,
  Slider,
  ItemSlot,
  Toggle,
  UiState,
  controlAt,
  controlOf,
  eventOf,
  isEnabled,
} from './widgets';

/** Seconds before a held direction repeats, and between repeats. */
const REPEAT_DELAY = 0.4;
const REPEAT_INTERVAL = 0.1;
/** What puts a carried item back, in a game that has no action `uiCancel`. */
const CANCEL: readonly Control[] = ['Escape', 'PadB'];

/** Turns this tick's input into what widgets do. */
export function operateUi(world: World): void {
  readBoundValues(world);
  followCarries(world);
  moveAnchors(world);
  const listening = usersOf(world).filter((user) => goesOnListening(world, user));
  if (listening.includes(EVERYONE)) return;
  followPointers(world);
  followPage(world);
  for (const [user, menu, focus] of focusedMenus(world)) {
    if (!listening.includes(user)) followKeys(world, user, menu, focus);
  }
}

function goesOnListening(world: World, user: number): boolean {
  const state = stateOf(world, user);
  const { listening } = state;
  if (!listening) return false;
  const isClickedAway = inputOf(world, user)!.hasPointer && world.events(PointerPressed).length > 0;
  const goesOn = !isClickedAway && world.has(listening, Rebind) && isShown(world, listening);
  if (goesOn) listen(world, listening);
  else state.listening = null;
  return goesOn;
}

/** A menu for everyone takes the keys from the players' own. */
function focusedMenus(world: World): [user: number, menu: Entity, focus: Entity][] {
  const found = usersOf(world).flatMap((user): ReturnType<typeof focusedMenus> => {
    const menu = activeMenu(world, user);
    const focus = menu && ensureFocus(world, menu);
    return focus ? [[user, menu, focus]] : [];
  });
  return found[0]?.[0] === EVERYONE ? found.slice(0, 1) : found;
}

export function markFocus(world: World): void {
  keepTag(
    world,
    Focused,
    focusedMenus(world).map(([, , focus]) => focus),
  );
}

function activate(world: World, entity: Entity): void {
  if (!isEnabled(world, entity)) return;
  if (world.has(entity, Button) || world.has(entity, ItemSlot)) world.emit(Activated, eventOf(world, entity));
  else if (world.has(entity, Toggle)) changeValue(world, entity, !world.get(entity, Toggle).value);
  else if (world.has(entity, Rebind)) stateOf(world, userOf(world, entity)).listening = entity;
  else if (world.has(entity, Pinned)) world.send(PinFocus, eventOf(world, entity).id);
}

/** What keys do to the focus: drop what they carry, pick up what is there, or else activate it. */
function accept(world: World, user: number, focus: Entity): void {
  const item = itemAt(world, focus);
  // Putting an item straight back is to keys what a click without a drag is to a pointer.
  if (carryAround(world, focus)) {
    if (putDown(world, user, focus)) activate(world, focus);
  } else if (item) pickUp(world, user, focus, item);
  else activate(world, focus);
}

/** Takes in what the Tab key and screen readers have done. */
function followPage(world: World): void {
  for (const { id, accepts } of world.events(UiRequested)) {
    const entity = world.deref(id as EntityRef);
    if (!entity || !isShown(world, entity) || isCovered(world, entity)) continue;
    const menu = nearest(world, entity, Menu);
    if (menu && menu === activeMenu(world, userOf(world, menu))) {
      if (!stopsIn(world, menu).includes(entity)) continue;
      giveFocus(world, entity);
      reveal(world, entity);
      world.resource(UiState).showsFocus = true;
      if (accepts) accept(world, userOf(world, menu), entity);
    } else if (accepts) activate(world, entity);
  }
}

function followPointers(world: World): void {
  const point = (under: Entity): void => {
    const entity = controlAt(world, under);
    if (carryAround(world, entity)) return;
    if (isEnabled(world, entity)) giveFocus(world, entity);
    else if (!nearest(world, under, Tooltip)) return;
    world.resource(UiState).showsFocus = false;
  };
  // What passes under a pointer that drags a list or a slider is not being pointed at.
  if (world.input.pointers.some(({ moved, consumed }) => moved && !consumed))
    world.query(Hovered).forEach(point);
  for (const { entity } of world.events(PointerPressed)) point(entity);
  for (const { entity, pointer } of world.events(Clicked))
    if (!wasHeldForTooltip(world, entity, pointer)) activate(world, controlAt(world, entity));
  for (const press of world.resource(Pointing).presses) press.stolen ||= isLockedIn(world, press);
  const sliding = world.resource(Pointing).presses.filter((press) => slide(world, press));
  dragLists(world, (press) => sliding.includes(press));
}

/** Whether the press is on an item in a disabled slot. */
function isLockedIn(world: World, press: Press): boolean {
  const target = world.deref(press.target);
  const holder = target && controlAt(world, target);
  return !!holder && holder !== target && !!controlOf(world, holder) && !isEnabled(world, holder);
}

/** Returns whether the press began on a slider's track. */
function slide(world: World, press: Press): boolean {
  const slider = world.deref(press.target);
  if (!slider || !world.has(slider, Slider) || !isEnabled(world, slider)) return false;
  const { from, to } = trackOf(world, slider);
  if (seenFrom(world, slider, press, press.start).x < from - INSET) return false;
  const { min, max } = world.get(slider, Slider);
  slideTo(world, slider, lerp(min, max, (seenFrom(world, slider, press, press.at).x - from) / (to - from)));
  return true;
}

function followKeys(world: World, user: number, menu: Entity, focus: Entity): void {
  const { tickRate } = world;
  const input = inputOf(world, user)!;
  const state = stateOf(world, user);
  if (world.resource(Carries).byUser.has(user) && cancels(input)) return void putDown(world, user, null);
  const isNew = input.justPressed('uiX') || input.justPressed('uiY');
  state.heldTicks = isNew
    ? 1
    : state.heldTicks && (input.isDown('uiX') || input.isDown('uiY'))
      ? state.heldTicks + 1
      : 0;
  const overdue = state.heldTicks - Math.ceil(REPEAT_DELAY * tickRate);
  const repeats = overdue > 0 && overdue % Math.ceil(REPEAT_INTERVAL * tickRate) === 0;
  const stepOf = (action: string): number =>
    input.justMoved(action) || (repeats && input.isDown(action) ? Math.sign(input.axis(action)) : 0);
  const [right, up, accepts] = [stepOf('uiX'), stepOf('uiY'), input.justPressed('uiAccept')];
  if (!right && !up && !accepts) return;
  world.resource(UiState).showsFocus = true;
  for (const action of ['uiX', 'uiY', 'uiAccept']) if (input.justPressed(action)) keepFromGame(input, action);
  if (up) focus = move(world, menu, focus, 'y', -up as Step);
  else if (right) focus = move(world, menu, focus, 'x', right as Step);
  if (accepts) accept(world, user, focus);
}

/** Whether the user wants a carried item back. The game does not hear the press, so that it does not close the menu too. */
function cancels(input: Input): boolean {
  const controls = input.bindings.has('uiCancel') ? controlsOf(input.binding('uiCancel')) : CANCEL;
  const pressed = controls.filter((control) => input.pressedControls.includes(control));
  for (const each of [input, ...input.players.filter(Boolean)])
    for (const [action, binding] of each.bindings)
      if (controlsOf(binding).some((control) => pressed.includes(control))) each.consume(action);
  return pressed.length > 0;
}

function move(world: World, menu: Entity, focus: Entity, axis: Axis, step: Step): Entity {
  if (axis === 'x' && world.has(focus, Slider)) {
    const { value, min, max, step: notch } = world.get(focus, Slider);
    slideTo(world, focus, value + step * (notch || (max - min) / 20));
    return focus;
  }
  const scrolls = world.has(focus, Scroll) && axisOf(world, focus) === axis;
  if (scrolls && scrollBy(world, focus, step * world.resource(Theme).controlHeight)) return focus;
  const next = neighbour(world, menu, focus, axis, step);
  giveFocus(world, next);
  reveal(world, next);
  return next;
}

/** So that the key that closes a menu does not also make the hero jump. */
function keepFromGame(own: Input, used: string): void {
  const binding = own.binding(used);
  const controls = controlsOf(binding).filter((control) => own.pressedControls.includes(control));
  for (const input of [own, ...own.players.filter(Boolean)])
    for (const [action, other] of input.bindings) {
      const sharesStick = other.gamepad && other.gamepad === binding.gamepad;
      if (
        action === used ||
        !(sharesStick || controlsOf(other).some((control) => controls.includes(control)))
      )
        continue;
      input.consume(action);
    }
}
