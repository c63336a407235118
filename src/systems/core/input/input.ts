import type { EcsWorld } from '../../../ecs/world';
import { describe, unknownName, usageError } from '../../../errors';
import type { Control } from '../../../frame/controls';
import type { Viewport } from '../../../frame/input';
import type { Point } from '../../../math/point';
import { type Binding, PRESS_THRESHOLD, type ResolvedBinding, controlsOf, readAxis } from './actions';
import { Bindings } from './bindings';
import { type Device, InputResource, type InputState, type Pointer } from './state';

/** What the player is doing in this tick. */
export class Input<Action extends string = string> {
  /** In the local part: the input of each player at this machine, by their index in `world.localPlayers`. */
  readonly players: Input<Action>[] = [];
  /** @internal */
  readsWheel = false;
  private merged?: { readonly changed: object; readonly bindings: ReadonlyMap<string, ResolvedBinding> };

  /** @internal */
  constructor(
    protected readonly world: EcsWorld,
    /** @internal */
    readonly declaredBindings: ReadonlyMap<string, ResolvedBinding>,
  ) {}

  /** Every action's present binding. */
  get bindings(): ReadonlyMap<string, ResolvedBinding> {
    const { changed } = this.world.resource(Bindings);
    if (this.merged?.changed !== changed) {
      const bindings = new Map(this.declaredBindings);
      // What was stored may name an action that the game no longer has.
      for (const action in changed) if (bindings.has(action)) bindings.set(action, changed[action]);
      this.merged = { changed, bindings };
    }
    return this.merged.bindings;
  }

  /** @internal What the page keeps from scrolling. */
  get boundControls(): string[] {
    return [this, ...this.players]
      .flatMap((input) => [...(input?.bindings.values() ?? [])])
      .flatMap(controlsOf);
  }

  /** Whether the mouse and fingers count for this input. */
  get hasPointer(): boolean {
    return true;
  }

  /** The CSS cursor over the canvas, or '' for the page's own. */
  get cursor(): string {
    return this.state.cursor;
  }

  set cursor(cursor: string) {
    this.state.cursor = String(cursor);
  }

  /** All that the devices and actions are doing, for a plugin that stands between them. */
  get state(): InputState {
    return this.world.resource(InputResource).state;
  }

  /** From -1 to 1. A button's is 0 or 1, or in between for a trigger. */
  axis(action: Action): number {
    const { state } = this;
    const value = valueOf(state, action, this.binding(action));
    return state.muted.has(action) ? 0 : value;
  }

  /** Whether the action is held. */
  isDown(action: Action): boolean {
    this.binding(action);
    return this.state.down.has(action);
  }

  /** True in exactly one tick for each press, however short. */
  justPressed(action: Action): boolean {
    this.binding(action);
    return this.state.pressed.has(action);
  }

  /** The direction of this tick's press of an axis, however short, or 0. For menus and grids. */
  justMoved(action: Action): -1 | 0 | 1 {
    this.binding(action);
    return this.state.pressed.get(action) ?? 0;
  }

  /** Whether the action was let go in this tick. */
  justReleased(action: Action): boolean {
    this.binding(action);
    return this.state.released.has(action);
  }

  /** The controls that went down since the last tick, bound or not, in order. */
  get pressedControls(): readonly Control[] {
    return this.state.pressedControls;
  }

  /** What the player last pressed something on, for prompts. */
  get device(): Device {
    return this.state.device;
  }

  /** An action's present binding. */
  binding(action: Action): ResolvedBinding {
    const binding = this.bindings.get(action);
    if (!binding) throw unknownName('action', action, this.declaredBindings.keys());
    return binding;
  }

  /** Replaces an action's binding, or with null brings back the declared one. What is held does not press it. */
  rebind(action: Action, binding: Binding | null): void {
    this.binding(action);
    const changed: Record<string, Binding> = { ...this.changes };
    if (binding === null) delete changed[action];
    else changed[action] = binding;
    this.changes = changed;
    for (const input of [this, ...this.players.filter(Boolean)]) {
      if (!input.state.down.has(action)) input.state.muted.add(action);
      input.updateActions();
    }
  }

  /** @internal The bindings that `rebind` has given. */
  protected get changes(): Readonly<Record<string, Binding>> {
    return this.world.resource(Bindings).changed;
  }

  protected set changes(changed: Readonly<Record<string, Binding>>) {
    Object.assign(this.world.resource(Bindings), { changed });
  }

  /**
   * Holds an action at a value from -1 to 1, as an on-screen control does, until it is driven to 0.
   * `pointers` are the ids of those that hold the control, by which a rewind knows when it is let go.
   */
  drive(action: Action, value: number, pointers?: readonly number[]): void {
    this.binding(action);
    if (!(Math.abs(value) <= 1)) {
      throw usageError(`drive() got ${describe(value)} for "${action}". Give a value from -1 to 1.`);
    }
    if (value) this.state.driven.set(action, value);
    else this.state.driven.delete(action);
    if (value && pointers) this.state.drivers.set(action, [...pointers]);
    else this.state.drivers.delete(action);
    this.updateActions();
    this.players.find((player) => player?.hasPointer)?.drive(action, value, pointers);
  }

  /** Hides this tick's press of an action from later systems. It reads as 0 until its controls are let go. */
  consume(action: Action): void {
    const binding = this.binding(action);
    const { state } = this;
    for (const player of this.players) player?.consume(action);
    if (!state.pressed.delete(action)) return;
    state.down.delete(action);
    state.released.delete(action);
    if (valueOf(state, action, binding)) state.muted.add(action);
  }

  /** @internal Runs after every event, so that a press and its release between two ticks both leave an edge. */
  updateActions(): void {
    const { state } = this;
    for (const [action, binding] of this.bindings) {
      const value = valueOf(state, action, binding);
      if (!value) state.muted.delete(action);
      const counts = Math.abs(value) >= PRESS_THRESHOLD && !state.muted.has(action);
      const direction = counts ? (value > 0 ? 1 : -1) : undefined;
      if (direction === state.down.get(action)) continue;
      if (state.down.delete(action)) state.released.add(action);
      if (!direction) continue;
      state.down.set(action, direction);
      state.pressed.set(action, direction);
    }
  }

  /** The mouse or the first finger. It keeps its last place when there is neither. */
  get pointer(): Readonly<Pointer> {
    return this.state.pointer;
  }

  /** Every pointer on the canvas, oldest first. One that leaves stays for one tick, to show its release. */
  get pointers(): readonly Readonly<Pointer>[] {
    return this.state.pointers;
  }

  /** Scrolling since the last tick, in CSS pixels right and down. Once read, it no longer scrolls the page. */
  get wheel(): Readonly<Point> {
    this.captureWheel();
    return this.state.wheel;
  }

  /** Keeps the wheel from scrolling the page from now on, as reading `wheel` does. No state changes. */
  captureWheel(): void {
    this.readsWheel = true;
  }

  /** Mouse movement under pointer lock since the last tick, in CSS pixels right and down. */
  get motion(): Readonly<Point> {
    return this.state.motion;
  }

  /** The characters typed since the last tick, as the keyboard's layout gives them. */
  get text(): string {
    return this.state.text;
  }

  get gamepadCount(): number {
    return this.state.pads.size;
  }

  get viewport(): Viewport {
    return this.state.viewport;
  }

  get pointerLocked(): boolean {
    return this.state.pointerLocked;
  }

  /** While true, a click on the canvas locks the pointer. Setting it to false unlocks. */
  get wantsPointerLock(): boolean {
    return this.state.wantsPointerLock;
  }

  set wantsPointerLock(wanted: boolean) {
    this.state.wantsPointerLock = wanted;
  }
}

function valueOf(state: InputState, action: string, binding: ResolvedBinding): number {
  const value = readAxis(state, binding);
  const driven = state.driven.get(action) ?? 0;
  return Math.abs(driven) > Math.abs(value) ? driven : value;
}
