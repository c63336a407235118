// Who may start and stop a match. Anybody can send any command, so the rules decide which count.
import { PlayerJoined, type World } from 'tandem-engine';
import { pauseMatch, resumeMatch, showTitle, startMatch } from './match';
import { Match, Pause, Quit, Rematch, Resume, SIDES, Start } from './state';

export function obeyCouch(world: World): void {
  if (world.isOnline) return;
  for (const { level } of world.events(Start)) startMatch(world, level);
  if (world.events(Pause).length) pauseMatch(world);
  if (world.events(Resume).length) resumeMatch(world);
  if (world.events(Quit).length) showTitle(world);
}

/** Online the players are strangers, so neither may pause or restart alone. */
export function keepDuel(world: World): void {
  if (!world.isOnline) return;
  const match = world.resource(Match);
  const present = world.players.filter(({ away }) => !away).length;

  if (match.screen === 'over')
    for (const { player } of world.events(Rematch)) match.wantsRematch[SIDES[player]] = true;
  const hasNewOpponent = world.events(PlayerJoined).length > 0 && world.players.length === 2;
  if (hasNewOpponent || SIDES.every((side) => match.wantsRematch[side])) startMatch(world);
  if (present < 2) pauseMatch(world);
  else resumeMatch(world);
}
