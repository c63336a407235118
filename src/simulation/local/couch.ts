import type { PlayerEvent } from '../../frame/input';
import { type PlayerState, Roster } from '../../systems/core/players/player';
import { cleanName } from './local-player';
import type { LocalWorld } from './local-world';

export const nameAt = (seat: number, wanted: string): string => cleanName(wanted) || `Player ${seat + 1}`;

const leave = ({ index }: PlayerState): PlayerEvent[] => [{ type: 'leave', player: index }];
const letGo = ({ index, levels }: PlayerState): PlayerEvent[] =>
  Array.from(levels.keys(), (name) => ({ type: 'action', player: index, name, value: 0 }));

/**
 * What the players at this machine do in a tick, while nobody else plays. It is worked out against the shared state,
 * so it also sets that right after a load or a seek.
 *
 * In the tick that tells of a load, nobody leaves. So a local system of any stage hears `Loaded` in time to give
 * devices to a saved player who has none.
 */
export function couchInput(world: LocalWorld, isLoaded: boolean): PlayerEvent[] {
  const { list } = world.shared.resource(Roster);
  const { localPlayers } = world;
  const gone = list.filter(({ index }) => !localPlayers.some((player) => player.index === index));
  const events = gone.flatMap(isLoaded ? letGo : leave);
  for (const local of localPlayers) {
    const player = (local.seat = local.index);
    const known = list.find(({ index }) => index === player);
    const name = nameAt(player, local.name);
    if (known?.name !== name) events.push({ type: 'join', player, name });
    if (known?.away) events.push({ type: 'away', player, away: false });
    events.push(...local.takeEvents(known ?? { levels: new Map(), values: new Map() }));
  }
  return events;
}
