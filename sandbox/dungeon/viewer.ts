// How the quest looks from this machine.
import type { Entity, LocalWorld } from 'tandem-engine';
import { Hero, type Phase, Quest } from './rules/state';

/** Whether this machine plays through a server, even if the line is down. Unlike `world.isOnline`, it is false in a replay. */
export const isInLiveMatch = (world: LocalWorld): boolean => world.net.status !== 'offline';

/**
 * An end that is only predicted may yet be taken back, so it is not shown. It also waits a second, or the key of the
 * last blow or the last line would start the next game, online for both players.
 */
export function phaseOf(world: LocalWorld): Phase {
  const { phase, endedAt } = world.resource(Quest);
  const isFresh = endedAt > 0 && world.shared.tick < endedAt + world.tickRate;
  return isFresh || endedAt > world.net.confirmedTick ? 'playing' : phase;
}

/** The heroes of the players at this machine. */
export function ownHeroes(world: LocalWorld): Entity[] {
  const seats = world.localPlayers.map(({ player }) => player?.index);
  return world.query(Hero).filter((hero) => seats.includes(world.get(hero, Hero).player));
}
