import { copyData } from '../../ecs/plain-data';
import { MOUSE_BUTTONS } from '../../frame/controls';
import type { InputEvent } from '../../frame/input';
import { type Binding, type ResolvedBinding, resolveBindings } from '../../systems/core/input/actions';
import { applyEvent, forgetPresses, setHeld } from '../../systems/core/input/apply-input';
import { describeDevices } from '../../systems/core/input/describe-devices';
import { Input } from '../../systems/core/input/input';
import { InputResource, type InputState } from '../../systems/core/input/state';
import type { World } from '../../systems/core/world';
import type { LocalPlayerOptions } from './options';
import { PlayerBindings } from './player-bindings';

const POINTER_CONTROLS = [...MOUSE_BUTTONS, 'Touch', 'WheelUp', 'WheelDown'];
const NO_CHANGES = {};

/** The input of one player at this machine: their share of the devices, through their own bindings. */
export class SeatInput<Action extends string = string> extends Input<Action> {
  private readonly own = copyData(InputResource.fields.state.initial, 'input');
  private readonly overrides: ReadonlyMap<string, ResolvedBinding>;
  private combined?: { common: object; changes: object; bindings: ReadonlyMap<string, ResolvedBinding> };

  constructor(
    protected override readonly world: World<Action>,
    private readonly index: number,
    private readonly devices: LocalPlayerOptions,
  ) {
    super(world, world.declaredActions);
    this.overrides = resolveBindings((devices.actions ?? {}) as Record<string, Binding>);
    for (const action of this.overrides.keys()) world.input.binding(action as Action);
    // The button with which somebody joins must not also make them jump.
    for (const event of describeDevices(world.input.state)) this.hear(event);
    for (const action of [...this.own.pressed.keys()]) this.consume(action as Action);
    forgetPresses(this.own);
    this.endEvents();
  }

  override get state(): InputState {
    return this.own;
  }

  override get hasPointer(): boolean {
    return this.devices.pointer ?? true;
  }

  override get bindings(): ReadonlyMap<string, ResolvedBinding> {
    const { changes } = this;
    const common = this.world.input.bindings;
    if (this.combined?.common !== common || this.combined.changes !== changes) {
      const changed = Object.entries(changes as Record<string, ResolvedBinding>).filter(([name]) =>
        common.has(name),
      );
      this.combined = { common, changes, bindings: new Map([...common, ...this.overrides, ...changed]) };
    }
    return this.combined.bindings;
  }

  protected override get changes(): Readonly<Record<string, Binding>> {
    return this.world.resource(PlayerBindings).byPlayer[this.index] ?? NO_CHANGES;
  }

  protected override set changes(changed: Readonly<Record<string, Binding>>) {
    const bindings = this.world.resource(PlayerBindings);
    const byPlayer: Readonly<Record<string, Binding>>[] = [...bindings.byPlayer];
    byPlayer[this.index] = changed;
    Object.assign(bindings, { byPlayer });
  }

  beginEvents(): void {
    forgetPresses(this.own);
    if ([this.own.held.delete('WheelUp'), this.own.held.delete('WheelDown')].includes(true))
      this.updateActions();
  }

  /** The world's own input has just taken the event in, and so has left out what the UI claims. */
  hear(event: InputEvent): void {
    const { own, world } = this;
    const { keyboard = true, pad = true } = this.devices;
    if (event.type === 'key' ? keyboard : 'pad' in event && (pad === true || pad === event.pad)) {
      applyEvent(world, own, event);
    } else if (this.hasPointer && ('id' in event || event.type === 'wheel')) {
      const { held, device } = world.input.state;
      for (const control of POINTER_CONTROLS) setHeld(own, control, held.has(control));
      if (device === 'mouse' || device === 'touch') own.device = device;
    } else return;
    this.updateActions();
  }

  endEvents(): void {
    const { pointers, pointer, wheel, motion, pointerLocked, viewport, text } = this.world.input.state;
    Object.assign(this.own, { viewport, text: (this.devices.keyboard ?? true) ? text : '' });
    if (this.hasPointer) Object.assign(this.own, { pointers, pointer, wheel, motion, pointerLocked });
  }
}
