import type { SoundAsset } from '../../../assets/sound';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { bool, f32, oneOf } from '../../../ecs/fields';
import type { LoopState } from '../../../frame/media';
import { asset } from '../assets/assets';
import type { World } from '../world';
import { VOLUME_GROUPS, Volumes } from './volumes';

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

export function currentLoops(world: World): LoopState[] {
  const loops: LoopState[] = [];
  const volumes = world.resource(Volumes);
  const place = world.local(loopPlacing).begin?.();
  for (const e of world.query(LoopingSound)) {
    const loaded = world.assets.valueOf<LoadedSound>(world.columns(LoopingSound).sound[e]);
    const { group, ...values } = world.get(e, LoopingSound);
    const { gain = 1, pan = values.pan } = place?.(e) ?? {};
    const volume = values.volume * gain * volumes.master * volumes[group];
    if (loaded)
      loops.push({ ...values, volume, pan, sound: values.sound!, media: loaded.media, key: world.ref(e) });
  }
  return loops;
}
