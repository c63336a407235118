import type { Entity } from '../../ecs/entity';
import { data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import type { Input } from '../core/input/input';
import { nearest } from '../core/transform/ancestors';
import type { World } from '../core/world';
import { ForPlayer } from './boxes';
import { UiState } from './widgets';

/** In place of a player's index: whoever is at the machine. */
export const EVERYONE = -1;

/** How far somebody has come in working a menu. */
interface UserState {
  listening: Entity | null;
  heldTicks: number;
}

const PlayerStates = resource('tandem:UiPlayers', { byIndex: data(new Map<number, UserState>()) });

/** The index of the local player whose widget this is, or `EVERYONE`. */
export function userOf(world: World, entity: Entity): number {
  const owner = nearest(world, entity, ForPlayer);
  return owner ? world.columns(ForPlayer).index[owner] : EVERYONE;
}

/** Undefined for a player who is not there. */
export function inputOf(world: World, user: number): Input | undefined {
  return user === EVERYONE ? world.input : world.input.players[user];
}

export function stateOf(world: World, user: number): UserState {
  if (user === EVERYONE) return world.resource(UiState);
  const { byIndex } = world.resource(PlayerStates);
  if (!byIndex.has(user)) byIndex.set(user, { listening: null, heldTicks: 0 });
  return byIndex.get(user)!;
}

/** Everyone first, since a menu for all has the first claim on a press. */
export function usersOf(world: World): number[] {
  return [EVERYONE, ...world.input.players.flatMap((_, index) => index)];
}

/** Whether one of their `Rebind`s waits for a control. Unlike `stateOf`, it changes nothing. */
export function isListening(world: World, user: number): boolean {
  const state = user === EVERYONE ? world.resource(UiState) : world.resource(PlayerStates).byIndex.get(user);
  return !!state?.listening;
}
