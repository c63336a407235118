import { LoopingSound, type World, math } from 'tandem-engine';
import type { PongView } from '../actions';
import { assets } from '../assets';
import { COURT } from '../rules/court';
import { BallHit, Computer, Match, MatchWon, OPPONENT, PointScored, WallHit, paddleOf } from '../rules/state';
import { isUpright } from '../theme';
import { ownSide } from '../viewer';

const MUSIC_VOLUME = { title: 0.6, playing: 0.35, paused: 0.15, over: 0.25 };
/** Semitones. A rally climbs the scale that the music is in. */
const SCALE = [-5, -2, 0, 3, 5, 7, 10, 12];

export function spawnMusic(world: World): void {
  world.spawn(LoopingSound({ sound: assets.music, volume: 0 }));
}

export function playMusic(world: World): void {
  const music = world.single(LoopingSound);
  const wanted = MUSIC_VOLUME[world.resource(Match).screen];
  const volume = math.moveTowards(world.get(music, LoopingSound).volume, wanted, 2 * world.unscaledDt);
  world.set(music, LoopingSound, { volume });
}

export function playSounds(world: PongView): void {
  const { screen, rally } = world.resource(Match);
  if (screen === 'title') return;
  const panAt = (x: number): number => (isUpright(world) ? 0 : x / COURT.width);

  for (const { x } of world.events(BallHit)) {
    const note = SCALE[Math.min(rally >> 1, SCALE.length - 1)];
    world.playSound(assets.hit, { pitch: math.pow(2, note / 12), pan: panAt(x) });
  }
  for (const { x } of world.events(WallHit)) world.playSound(assets.wall, { pan: panAt(x) });
  for (const { x } of world.events(PointScored)) world.playSound(assets.goal, { pan: panAt(x) });
  for (const { side } of world.events(MatchWon)) {
    const hasLost = world.has(paddleOf(world, side), Computer) || ownSide(world) === OPPONENT[side];
    world.playSound(hasLost ? assets.lose : assets.win);
  }
}
