import type { Entity } from '../../ecs/entity';
import { SOUND_SLACK, placeInLoop } from '../../frame/playhead';
import { sin } from '../../math/trigonometry';
import type { EntitySound } from '../core/audio/looping-sound';
import { TIME_TOLERANCE } from '../core/time/timers';
import type { World } from '../core/world';
import { Sound, SoundEnded, SoundFade, fileOf } from './sound';

export function hasEnded(world: World, entity: Entity): boolean {
  const { sound, time, loop } = world.columns(Sound);
  const duration = fileOf(world, sound[entity])?.duration ?? Infinity;
  return !loop[entity] && time[entity] >= duration - TIME_TOLERANCE;
}

export function removeSound(world: World, entity: Entity): void {
  if (world.get(entity, Sound).despawns) world.despawn(entity);
  else world.remove(entity, Sound);
}

/** Sound ignores `timeScale`, so this counts whole ticks. */
export function advanceSounds(world: World): void {
  const { sound, time, pitch, paused, loop } = world.columns(Sound);
  for (const e of world.query(Sound)) {
    // It may have gone with its parent.
    if (!world.has(e, Sound)) continue;
    const file = fileOf(world, sound[e]);
    const isRunning = file && !paused[e];
    if (world.has(e, SoundFade) && !advanceFade(world, e, !!isRunning)) removeSound(world, e);
    else if (isRunning && hasEnded(world, e)) {
      // The page plays a little behind the game. The sound stays for so long, or its end would be cut off.
      if ((time[e] += world.unscaledDt) >= file.duration + SOUND_SLACK) removeSound(world, e);
    } else if (isRunning) {
      time[e] = placeInLoop(time[e] + world.unscaledDt * pitch[e], loop[e] ? file.points : undefined);
      if (!hasEnded(world, e)) continue;
      time[e] = file.duration;
      world.emit(SoundEnded, { entity: e, sound: world.assets.nameOf(sound[e])! });
    }
  }
}

/** Returns whether the sound goes on. A fade in waits for a sound that is paused or still loading. */
function advanceFade(world: World, e: Entity, isRunning: boolean): boolean {
  const { presence, speed, volume: wanted, seconds } = world.columns(SoundFade);
  const { volume } = world.columns(Sound);
  const step = world.unscaledDt;
  if (seconds[e]) {
    const isLast = seconds[e] <= step + TIME_TOLERANCE;
    volume[e] = isLast ? wanted[e] : volume[e] + ((wanted[e] - volume[e]) * step) / seconds[e];
    seconds[e] = isLast ? 0 : seconds[e] - step;
  }
  if (isRunning || speed[e] < 0) presence[e] += speed[e] * step;
  if (speed[e] < 0) return presence[e] > TIME_TOLERANCE;
  if (presence[e] < 1 - TIME_TOLERANCE) return true;
  presence[e] = 1;
  if (!seconds[e]) world.remove(e, SoundFade);
  return true;
}

/** What the page should play now. */
export function listSounds(world: World): [Entity, EntitySound][] {
  return world.query(Sound).map((e) => {
    const { sound, volume, pitch, pan, paused, group, time, loop } = world.get(e, Sound);
    const presence = world.has(e, SoundFade) ? world.get(e, SoundFade).presence : 1;
    // Two sounds that fade by this curve, one in and one out, keep their power together.
    const gain = presence < 1 ? sin((presence * Math.PI) / 2) : 1;
    return [e, { sound, volume: volume * gain, pitch, pan, paused, group, time, once: !loop }];
  });
}
