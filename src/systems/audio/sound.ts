import type { AudioFile } from '../../assets/audio/audio-file';
import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { bool, checked, f32, f64, oneOf } from '../../ecs/fields';
import { describe, usageError } from '../../errors';
import { event } from '../../frame/event-type';
import { type AssetRef, asset } from '../core/assets/assets';
import { VOLUME_GROUPS } from '../core/audio/volumes';
import type { World } from '../core/world';

const isAmount = (value: number): boolean => value >= 0 && value < Infinity;
const AMOUNT = 'a finite number, 0 or above';

/** A sound that is playing. Changes apply as it plays, and it is at the right place after a restore. */
export const Sound = component(
  'tandem:Sound',
  {
    /** An `audioFile`. */
    sound: asset('sound'),
    volume: checked(f32(1), isAmount, AMOUNT),
    pitch: checked(f32(1), isAmount, AMOUNT),
    pan: f32(),
    paused: bool(),
    loop: bool(),
    group: oneOf(VOLUME_GROUPS, 'effects'),
    /** Seconds into the file. Set it to jump. */
    time: checked(f64(), isAmount, AMOUNT),
    /** Whether the entity is despawned after the sound. Otherwise it only loses this component. */
    despawns: bool(),
  },
  { plugin: 'audio' },
);

/** The fades that are under way on a `Sound`. */
export const SoundFade = component('tandem:SoundFade', {
  /** From 0 to 1, as it fades in or out, and its change in a second. It stops on falling to 0. */
  presence: f64(1),
  speed: f64(),
  /** The volume that it glides to, and the seconds that are left for that. */
  volume: f32(),
  seconds: f64(),
});

/** A `Sound` has played to its end. One that was stopped tells nothing. */
export const SoundEnded = event<{ entity: Entity; sound: string }>('tandem:SoundEnded');

/** The file behind an asset's code, if it is ready. */
export function fileOf(world: World, code: number): AudioFile | undefined {
  const file = world.assets.valueOf<AudioFile>(code);
  if (!file || file.duration) return file;
  throw usageError(
    `The duration of the sound "${world.assets.nameOf(code)}" is not known. ` +
      "Declare it with audioFile() from 'tandem-engine/audio', in place of sound().",
  );
}

/** How many seconds a ready `audioFile` lasts, at a pitch of 1. */
export function soundDuration(world: World, sound: AssetRef<'sound'>): number {
  const code = world.assets.code(sound, 'sound');
  // This explains an asset that is not ready.
  world.assets.get(sound);
  return fileOf(world, code)!.duration;
}

export function checkAmount(what: string, value: number): number {
  if (typeof value === 'number' && isAmount(value)) return value;
  throw usageError(`${what} is ${describe(value)}. Give ${AMOUNT}.`);
}
