import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import { unknownName } from '../../../errors';
import { event } from '../../../frame/event-type';
import { PRESS_THRESHOLD } from '../input/actions';
import type { World } from '../world';
import type { PlayerValue } from './declarations';

export interface PlayerState {
  readonly index: number;
  name: string;
  away: boolean;
  /** The actions that are not at 0. */
  readonly levels: Map<string, number>;
  /** This tick's presses, with their directions, and its releases. */
  readonly pressed: Map<string, -1 | 1>;
  readonly released: Set<string>;
  /** A list is replaced, never changed. */
  readonly values: Map<string, readonly number[]>;
}

const copy = (list: PlayerState[]): PlayerState[] =>
  list.map((player) => ({
    ...player,
    levels: new Map(player.levels),
    pressed: new Map(player.pressed),
    released: new Set(player.released),
    values: new Map(player.values),
  }));

/** By ascending index. */
export const Roster = resource('tandem:Players', { list: data<PlayerState[]>([], { copy }) });

/** A player is in `world.players` from this tick on. */
export const PlayerJoined = event<{ readonly player: number; readonly name: string }>('tandem:PlayerJoined');
/** A player has gone for good, and their index is free for somebody else. */
export const PlayerLeft = event<{ readonly player: number; readonly name: string }>('tandem:PlayerLeft');

export const directionOf = (level = 0): -1 | 0 | 1 =>
  Math.abs(level) < PRESS_THRESHOLD ? 0 : level > 0 ? 1 : -1;

/** One player's actions in this tick. */
export class PlayerInput<Action extends string = string> {
  /** @internal */
  constructor(
    private readonly state: PlayerState,
    private readonly actions: ReadonlyMap<string, unknown>,
  ) {}

  /** From -1 to 1, in steps of 1/128. */
  axis(action: Action): number {
    return this.state.levels.get(this.known(action)) ?? 0;
  }

  /** Whether the action is held. */
  isDown(action: Action): boolean {
    return directionOf(this.axis(action)) !== 0;
  }

  /** True in exactly one tick for each press, however short it was and however late it arrived. */
  justPressed(action: Action): boolean {
    return this.state.pressed.has(this.known(action));
  }

  /** The direction of this tick's press of an axis, or 0. */
  justMoved(action: Action): -1 | 0 | 1 {
    return this.state.pressed.get(this.known(action)) ?? 0;
  }

  /** True in the tick in which the action was let go. */
  justReleased(action: Action): boolean {
    return this.state.released.has(this.known(action));
  }

  private known(action: string): string {
    if (this.actions.has(action)) return action;
    throw unknownName('shared action', action, this.actions.keys());
  }
}

/** Somebody who plays: at this machine or at another, a person or a bot. Keep their `index`, not this object. */
export class Player<Action extends string = string> {
  /** From 0 to one less than the game's `players.max`. A newcomer gets the lowest that is free. */
  readonly index: number;
  readonly name: string;
  /** Whether their connection is lost. They hold nothing meanwhile, and their seat is kept for a while. */
  readonly away: boolean;
  readonly input: PlayerInput<Action>;

  /** @internal */
  constructor(
    private readonly state: PlayerState,
    actions: ReadonlyMap<string, unknown>,
  ) {
    ({ index: this.index, name: this.name, away: this.away } = state);
    this.input = new PlayerInput(state, actions);
  }

  /** What the player has last set a value to. The numbers are finite, and otherwise whatever they chose to send. */
  get<Key extends string>({ name, initial }: PlayerValue<Key>): Record<Key, number> {
    const numbers = this.state.values.get(name);
    const entries = Object.entries(initial).map(([key, first], i) => [key, numbers?.[i] ?? first]);
    return Object.fromEntries(entries) as Record<Key, number>;
  }
}

export function playersOf<Action extends string>(world: World<Action>): Player<Action>[] {
  return world.resource(Roster).list.map((state) => new Player(state, world.declaredActions));
}
