import type { Entity } from '../../ecs/entity';
import { PinFocus } from '../../frame/features/pins';
import { lerp } from '../../math/scalar';
import { controlsOf } from '../core/input/actions';
import type { Input } from '../core/input/input';
import { Clicked, Hovered, PointerPressed } from '../pointing/components';
import { isShown } from '../core/transform/ancestors';
import { keepTag } from '../pointing/plugin';
import { Pointing, type Press, seenFrom } from '../pointing/presses';
import type { World } from '../core/world';
import { Focused, Scroll } from './boxes';
import { type Axis, type Step, activeMenu, axisOf, giveFocus, neighbour, settleFocus } from './focus';
import { INSET } from './measure';
import { trackOf } from './painter';
import { listen } from './rebinding';
import { dragLists, reveal, scrollBy } from './scrolling';
import { Theme } from './theme';
import { EVERYONE, inputOf, stateOf, userOf, usersOf } from './users';
import { changeValue, readBoundValues, slideTo } from './values';
import { Activated, Button, Pinned, Rebind, Slider, Toggle, UiState, eventOf, isEnabled } from './widgets';

/** Seconds before a held direction repeats, and between repeats. */
const REPEAT_DELAY = 0.4;
const REPEAT_INTERVAL = 0.1;

/** Turns this tick's input into what widgets do. */
export function operateUi(world: World): void {
  readBoundValues(world);
  const listening = usersOf(world).filter((user) => goesOnListening(world, user));
  if (listening.includes(EVERYONE)) return;
  followPointers(world);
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
    const focus = menu && settleFocus(world, menu);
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
  if (world.has(entity, Button)) world.emit(Activated, eventOf(world, entity));
  else if (world.has(entity, Toggle)) changeValue(world, entity, !world.get(entity, Toggle).value);
  else if (world.has(entity, Rebind)) stateOf(world, userOf(world, entity)).listening = entity;
  else if (world.has(entity, Pinned)) world.send(PinFocus, eventOf(world, entity).id);
}

function followPointers(world: World): void {
  const point = (entity: Entity): void => {
    if (!isEnabled(world, entity)) return;
    giveFocus(world, entity);
    world.resource(UiState).showsFocus = false;
  };
  // What passes under a pointer that drags a list or a slider is not being pointed at.
  if (world.input.pointers.some(({ moved, consumed }) => moved && !consumed))
    world.query(Hovered).forEach(point);
  for (const { entity } of world.events(PointerPressed)) point(entity);
  for (const { entity } of world.events(Clicked)) activate(world, entity);
  const sliding = world.resource(Pointing).presses.filter((press) => slide(world, press));
  dragLists(world, (press) => sliding.includes(press));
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
  if (accepts) activate(world, focus);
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
