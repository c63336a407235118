import type { PlayerEvent } from '../../frame/input';
import { Roster } from '../../systems/core/players/player';
import { cleanName } from './local-player';
import type { LocalWorld } from './local-world';

export const nameAt = (seat: number, wanted: string): string => cleanName(wanted) || `Player ${seat + 1}`;

/**
 * What the players at this machine do in a tick, while nobody else plays. It is worked out against the shared state,
 * so it also sets that right after a load or a seek.
 */
export function couchInput(world: LocalWorld): PlayerEvent[] {
  const { list } = world.shared.resource(Roster);
  const { localPlayers } = world;
  const gone = list.filter(({ index }) => !localPlayers.some((player) => player.index === index));
  const events = gone.map(({ index }): PlayerEvent => ({ type: 'leave', player: index }));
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
