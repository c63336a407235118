// The whole quest, with nothing to see or hear.
import type { PlayerOptions, System, World } from 'tandem-engine';
import { touchThings, useBag } from './bag';
import { hurtHeroes } from './combat';
import { steerFoes, stopBolts } from './foes';
import { seatHeroes, steerHeroes, tendFallen } from './heroes';
import { exploreRooms, resetKeep } from './keep';
import { Answer, MoveItem, Pause, Quest, Quit, Skip, Start, UseItem, isInPlay } from './state';
import { followCues, hearAnswers, playOpening, watchForScenes } from './story';

export const players: PlayerOptions = {
  min: 2,
  max: 2,
  commands: [Start, Pause, Quit, Answer, Skip, UseItem, MoveItem],
};

/** Anybody can send any command, so the rules decide which count. */
function obeyPlayers(world: World): void {
  const quest = world.resource(Quest);
  const asksToStart = world.events(Start).length > 0;
  if (quest.phase !== 'playing' && (asksToStart || (world.isOnline && quest.phase === 'title'))) {
    resetKeep(world, 'playing');
    playOpening(world);
  }
  // Players at different machines may not stop the game for each other.
  if (world.isOnline) return;
  for (const { on } of world.events(Pause)) world.timeScale = on ? 0 : 1;
  if (world.events(Quit).length) resetKeep(world, 'title');
}

function keepTime(world: World): void {
  world.resource(Quest).seconds += world.dt;
}

export const rules: System[] = [
  obeyPlayers,
  seatHeroes,
  useBag,
  // Before the answers, so that the press which ends a talk does not begin the next.
  steerHeroes,
  hearAnswers,
  steerFoes,
  // These run once everything has moved.
  ...[followCues, stopBolts, exploreRooms].map((run) => ({ run, stage: 'late' })),
  ...[hurtHeroes, touchThings, watchForScenes, tendFallen, keepTime].map((run) => ({
    run,
    stage: 'late',
    when: isInPlay,
  })),
];
