// How the match looks from this machine.
import type { LocalWorld } from 'tandem-engine';
import { Match, SIDES, type Screen, type Side } from './rules/state';

/** Whether this machine plays through a server, even if the line is down. Unlike `world.isOnline`, it is false in a replay. */
export const isInLiveMatch = (world: LocalWorld): boolean => world.net.status !== 'offline';

/** A win that is only predicted may yet be taken back, so it is not shown. */
export function screenOf(world: LocalWorld): Screen {
  const { screen, wonAt } = world.resource(Match);
  return screen === 'over' && wonAt > world.net.confirmedTick ? 'playing' : screen;
}

/** The side of the only player at this machine. A spectator has none, and neither have two on one couch. */
export function ownSide(world: LocalWorld): Side | undefined {
  const [me, ...others] = world.localPlayers;
  return others.length || !me.player ? undefined : SIDES[me.player.index];
}
