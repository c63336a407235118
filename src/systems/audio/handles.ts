import { tag } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { checkOptions, usageError } from '../../errors';
import type { AssetRef } from '../core/assets/assets';
import { LoopingSound } from '../core/audio/looping-sound';
import type { VolumeGroup } from '../core/audio/volumes';
import { Persistent } from '../core/persistent';
import type { World } from '../core/world';
import { hasEnded, removeSound } from './playback';
import { Sound, SoundFade, checkAmount, fileOf } from './sound';

/** How `startSound` and `playMusic` play a sound. */
export interface SoundOptions {
  readonly volume?: number;
  readonly pitch?: number;
  readonly pan?: number;
  readonly group?: VolumeGroup;
  readonly loop?: boolean;
  /** Seconds into the file at which to begin. */
  readonly time?: number;
  /** Seconds of fading in. */
  readonly fade?: number;
}

/** On what `playMusic` has started. */
const Music = tag('tandem:Music');

/** Plays an `audioFile`, and returns an entity with a `Sound`, which is despawned when that is over. */
export function startSound(world: World, sound: AssetRef<'sound'>, options: SoundOptions = {}): Entity {
  checkOptions('sound', options, ['volume', 'pitch', 'pan', 'group', 'loop', 'time', 'fade']);
  const { fade = 0, ...settings } = options;
  checkAmount("A sound's `fade`", fade);
  fileOf(world, world.assets.code(sound, 'sound'));
  const entity = world.spawn(Sound({ ...settings, sound, despawns: true }));
  if (fade) world.add(entity, SoundFade({ presence: 0, speed: 1 / fade }));
  return entity;
}

/** Whether an entity has a `Sound` that has not reached its end. A paused one counts. */
export function isPlaying(world: World, entity: Entity | null): boolean {
  return hasSound(world, entity) && !hasEnded(world, entity);
}

/** Stops a sound, at once or after fading it out. It does nothing to one that is over. */
export function stopSound(
  world: World,
  entity: Entity | null,
  { fade = 0 }: { readonly fade?: number } = {},
): void {
  checkAmount("stopSound()'s `fade`", fade);
  if (!canChange(world, entity)) return;
  if (fade) world.add(entity, SoundFade({ speed: -1 / fade }));
  else removeSound(world, entity);
}

/** Takes a sound's volume to another in so many seconds. It goes on playing, even at 0. */
export function fadeSound(world: World, entity: Entity | null, volume: number, seconds: number): void {
  checkAmount("fadeSound()'s volume", volume);
  checkAmount("fadeSound()'s time", seconds);
  if (!canChange(world, entity)) return;
  world.add(entity, SoundFade({ volume, seconds }));
  if (!seconds) world.set(entity, Sound, { volume });
}

/** Fades one sound out and a new one in, over `fade` seconds, 1 by default. The new one takes the group and `loop` of the old. */
export function crossfade(
  world: World,
  from: Entity | null,
  to: AssetRef<'sound'>,
  { fade = 1, ...options }: SoundOptions = {},
): Entity {
  const { group, loop }: SoundOptions = hasSound(world, from) ? world.get(from, Sound) : {};
  const entity = startSound(world, to, { group, loop, ...options, fade });
  stopSound(world, from, { fade });
  return entity;
}

/**
 * Makes this the game's music, which loops and outlasts scenes. Other music fades out as it fades in, over `fade` seconds,
 * 1 by default. If it is playing already it just goes on, so a system may ask in every tick.
 */
export function playMusic(
  world: World,
  sound: AssetRef<'sound'>,
  { fade = 1, ...options }: SoundOptions = {},
): Entity {
  checkAmount("playMusic()'s `fade`", fade);
  const code = world.assets.code(sound, 'sound');
  const pieces = musicOf(world);
  let piece = pieces.find((e) => world.columns(Sound).sound[e] === code && !hasEnded(world, e));
  if (!piece) {
    piece = startSound(world, sound, { group: 'music', loop: true, ...options, fade });
    world.add(piece, Music, Persistent);
  } else if (isLeaving(world, piece))
    world.set(piece, SoundFade, fade ? { speed: 1 / fade } : { speed: 0, presence: 1 });
  for (const other of pieces) if (other !== piece) stopSound(world, other, { fade });
  return piece;
}

/** Fades out what `playMusic` started, over `fade` seconds, 1 by default. */
export function stopMusic(world: World, { fade = 1 }: { readonly fade?: number } = {}): void {
  for (const piece of musicOf(world)) stopSound(world, piece, { fade });
}

/** Each part of a game looks after its own. */
function musicOf(world: World): Entity[] {
  return world.query(Music, Sound).filter((e) => !isSharedSound(world, e));
}

function isSharedSound(world: World, entity: Entity): boolean {
  return world !== world.shared && world.shared.isAlive(entity) && world.shared.has(entity, Sound);
}

function canChange(world: World, entity: Entity | null): entity is Entity {
  if (!hasSound(world, entity)) return false;
  if (!isSharedSound(world, entity)) return true;
  throw usageError(
    `The rules started the sound of entity ${entity}, so only they can stop or fade it. Start it in the local part instead.`,
  );
}

function isLeaving(world: World, entity: Entity): boolean {
  return world.has(entity, SoundFade) && world.get(entity, SoundFade).speed < 0;
}

function hasSound(world: World, entity: Entity | null): entity is Entity {
  if (!entity || !world.isAlive(entity)) return false;
  if (world.has(entity, Sound)) return true;
  if (!world.has(entity, LoopingSound)) return false;
  throw usageError(
    `Entity ${entity} has a LoopingSound, which has no handle. Give it Sound({ loop: true }) instead.`,
  );
}
