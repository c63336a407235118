import type { EcsWorld } from '../../ecs/world';
import { unknownName } from '../../errors';
import type { Viewport } from '../../frame/input';
import { type ResolvedBinding, readAxis } from './actions';
import { InputResource, type InputState, type Pointer } from './state';

/** What the player is doing in this tick. */
export class Input<Action extends string = string> {
  /** @internal */
  readsWheel = false;

  /** @internal */
  constructor(
    private readonly world: EcsWorld,
    /** @internal */
    readonly declared: ReadonlyMap<string, ResolvedBinding>,
  ) {}

  /** @internal */
  get bindings(): ReadonlyMap<string, ResolvedBinding> {
    return this.declared;
  }

  /** @internal What the page keeps from scrolling. */
  get boundControls(): string[] {
    return [...this.bindings.values()].flatMap(({ positive, negative }) => [...positive, ...negative]);
  }

  /** The CSS cursor over the canvas, or '' for the page's own. */
  get cursor(): string {
    return this.state.cursor;
  }

  set cursor(cursor: string) {
    this.state.cursor = String(cursor);
  }

  /** @internal */
  get state(): InputState {
    return this.world.resource(InputResource).state;
  }

  /** From -1 to 1. A button's is 0 or 1, or in between for a trigger. */
  axis(action: Action): number {
    return readAxis(this.state, this.binding(action));
  }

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

  justReleased(action: Action): boolean {
    this.binding(action);
    return this.state.released.has(action);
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
  get wheel(): { readonly x: number; readonly y: number } {
    this.readsWheel = true;
    return this.state.wheel;
  }

  /** Mouse movement under pointer lock since the last tick, in CSS pixels right and down. */
  get motion(): { readonly x: number; readonly y: number } {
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

  private binding(action: string): ResolvedBinding {
    const binding = this.bindings.get(action);
    if (!binding) throw unknownName('action', action, this.bindings.keys());
    return binding;
  }
}
