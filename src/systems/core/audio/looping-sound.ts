import type { SoundAsset } from '../../../assets/sound';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { bool, f32, oneOf } from '../../../ecs/fields';
import type { GroupMix, LoopState, SoundSettings } from '../../../frame/media';
import { asset } from '../assets/assets';
import type { World } from '../world';
import { VOLUME_GROUPS, type VolumeGroup, Volumes } from './volumes';

/** Music or ambience that loops for as long as its entity has this. Changes apply as it plays. */
export const LoopingSound = component('tandem:LoopingSound', {
  sound: asset('sound'),
  volume: f32(1),
  pitch: f32(1),
  pan: f32(),
  paused: bool(),
  group: oneOf(VOLUME_GROUPS, 'music'),
});

export type LoadedSound = Awaited<ReturnType<SoundAsset['load']>>;

/** What an entity's place does to its loop, if it has one. */
type Placing = (entity: Entity) => { gain: number; pan: number } | undefined;

/** For `world.local`. `placedSounds` fills it, so that other games load none of that code. */
export function loopPlacing(): { begin?: () => Placing } {
  return {};
}

/** An entity's sound, before its place and the `Volumes` apply. */
export interface EntitySound extends SoundSettings, Pick<LoopState, 'paused' | 'points' | 'time' | 'once'> {
  readonly sound: string | null;
  readonly group: VolumeGroup;
}

/** For `world.local`. The `audio` plugin fills it, so that other games load none of that code. */
export function soundSlot(): { sounds?(): [Entity, EntitySound][]; mix?(): GroupMix } {
  return {};
}

export function currentLoops(world: World): LoopState[] {
  const { assets } = world;
  const volumes = world.resource(Volumes);
  const place = world.local(loopPlacing).begin?.();
  const looping = world
    .query(LoopingSound)
    .map((e): [Entity, EntitySound] => [e, world.get(e, LoopingSound)]);
  return [...looping, ...(world.local(soundSlot).sounds?.() ?? [])].flatMap(([e, values], i) => {
    const { sound, group } = values;
    const loaded = sound && assets.valueOf<LoadedSound>(assets.code(sound));
    if (!loaded) return [];
    const { gain = 1, pan = values.pan } = place?.(e) ?? {};
    const volume = values.volume * gain * volumes.master * volumes[group];
    // An entity may have a sound of each kind.
    const key = i < looping.length ? world.ref(e) : -world.ref(e);
    return { points: loaded.points, ...values, volume, pan, sound, media: loaded.media, key };
  });
}

export function currentMix(world: World): GroupMix | undefined {
  return world.local(soundSlot).mix?.();
}
