import type { Entity } from '../../ecs/entity';
import type { Control } from '../../frame/controls';
import { controlsOf } from '../core/input/actions';
import type { World } from '../core/world';
import { inputOf, stateOf, userOf } from './users';
import { Changed, Rebind, RebindWords, eventOf } from './widgets';

const isOfPad = (control: Control): boolean => control.startsWith('Pad');
const isKey = (control: Control): boolean => !/^(Pad|Mouse|Wheel|Touch)/.test(control);

/** A control as a prompt would name it: `W`, `Up`, `Left Shift`. Keys are named as on a US keyboard. */
export function controlName(control: Control): string {
  return control
    .replace(/^Pad(Up|Down|Left|Right)$/, 'D-pad $1')
    .replace(/^(Key|Digit|Arrow|Pad)/, '')
    .replace(/^(Shift|Control|Alt|Meta|Bracket)(Left|Right)$/, '$2$1')
    .replace(/([a-z])([A-Z\d])/g, '$1 $2');
}

/** The control that a `Rebind` stands for: the first of its device. */
export function boundControl(world: World, e: Entity): Control | undefined {
  const { action, direction, device } = world.get(e, Rebind);
  const controls = inputOf(world, userOf(world, e))?.binding(action)[direction];
  return controls?.find((control) => isOfPad(control) === (device === 'gamepad'));
}

/** What a `Rebind` shows beside its caption. */
export function rebindText(world: World, e: Entity): string {
  const words = world.has(e, RebindWords) ? world.get(e, RebindWords) : undefined;
  if (stateOf(world, userOf(world, e)).listening === e)
    return words?.prompt || (world.get(e, Rebind).device === 'keyboard' ? 'Press a key' : 'Press a button');
  const control = boundControl(world, e);
  return control ? words?.names[control] || controlName(control) : words?.unbound || 'None';
}

/** Gives the next press to the `Rebind` that waits for one. Escape, or a press on another device, cancels. */
export function listen(world: World, e: Entity): void {
  const user = userOf(world, e);
  const input = inputOf(world, user)!;
  const [control] = input.pressedControls;
  for (const action of [...input.state.pressed.keys()]) input.consume(action);
  if (!control) return;
  // Nor may the press that a player's `Rebind` takes work a menu for everyone.
  for (const action of [...world.input.state.pressed.keys()])
    if (controlsOf(world.input.binding(action)).includes(control)) world.input.consume(action);
  stateOf(world, user).listening = null;
  const wanted = world.get(e, Rebind).device === 'gamepad' ? isOfPad : isKey;
  if (control === 'Escape' || !wanted(control)) return;

  // An action that had the new control gets the old one, so that no key does two things.
  const former = boundControl(world, e);
  const mine = world.get(e, Rebind);
  for (const other of world.query(Rebind)) {
    const { action, direction } = world.get(other, Rebind);
    if (userOf(world, other) !== user || (action === mine.action && direction === mine.direction)) continue;
    const controls = input.binding(action)[direction];
    if (!controls.includes(control)) continue;
    setControls(
      world,
      other,
      controls.flatMap((kept) => (kept === control ? (former ?? []) : kept)),
    );
  }
  const rest = input.binding(mine.action)[mine.direction].filter((kept) => kept !== former);
  setControls(world, e, [control, ...rest]);
  world.emit(Changed, { ...eventOf(world, e), value: control });
}

function setControls(world: World, e: Entity, controls: readonly Control[]): void {
  const { action, direction } = world.get(e, Rebind);
  const input = inputOf(world, userOf(world, e))!;
  input.rebind(action, { ...input.binding(action), [direction]: [...new Set(controls)] });
}
