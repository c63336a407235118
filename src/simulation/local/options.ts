import type { SystemEntry } from '../../ecs/schedule';
import type { Binding } from '../../systems/core/input/actions';
import type { Features } from '../../systems/core/plugin';
import type { LocalWorld } from './local-world';

/** A function of the local part's world, alone or with its place in the schedule. */
export type LocalSystem<Action extends string = string> = SystemEntry<LocalWorld<Action>>;

/** Which of this machine's devices a player has. Without any, it is a bot, whose actions a local system drives. */
export interface LocalPlayerOptions<Action extends string = string> {
  /** By default "Player 1" and so on. */
  readonly name?: string;
  /** True by default. Two players share a keyboard by having different `actions`. */
  readonly keyboard?: boolean;
  /** The mouse and the touch screen; true by default. */
  readonly pointer?: boolean;
  /** One gamepad, counting connected pads from 0; or all of them, which is the default; or none. */
  readonly pad?: number | boolean;
  /** Bindings in place of the game's. */
  readonly actions?: { readonly [Name in Action]?: Binding };
}

/** A game's `local`. */
export interface LocalOptions<
  Action extends string = string,
  Params extends object = object,
  LocalAction extends string = string,
> extends Omit<Features, 'systems'> {
  /** Actions that the rules never hear of, such as one that opens a menu. */
  readonly actions?: Readonly<Record<LocalAction, Binding>>;
  /** Who plays at this machine from the start. By default one player has every device. */
  readonly players?: readonly LocalPlayerOptions<Action | NoInfer<LocalAction>>[];
  /** The most local entities at once; by default as many as the game's `capacity`. */
  readonly capacity?: number;
  /** Those in the stage `input` run before the rules' tick, and all others after it. */
  readonly systems?: readonly LocalSystem<Action | NoInfer<LocalAction>>[];
  /** Runs once, after the game's own `setup`. */
  setup?(world: LocalWorld<Action | NoInfer<LocalAction>>, params: Params): unknown;
}
