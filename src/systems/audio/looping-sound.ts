import type { SoundAsset } from '../../assets/sound';
import { component } from '../../ecs/component';
import { bool, f32 } from '../../ecs/fields';
import type { LoopState } from '../../frame/media';
import { asset } from '../assets/assets';
import type { World } from '../world';

/** Music or ambience that loops for as long as its entity has this. Changes apply as it plays. */
export const LoopingSound = component('LoopingSound', {
  sound: asset('sound'),
  volume: f32(1),
  pitch: f32(1),
  pan: f32(),
  paused: bool(),
});

export type LoadedSound = Awaited<ReturnType<SoundAsset['load']>>;

export function currentLoops(world: World): LoopState[] {
  const loops: LoopState[] = [];
  for (const e of world.query(LoopingSound)) {
    const loaded = world.assets.valueOf<LoadedSound>(world.columns(LoopingSound).sound[e]);
    const values = world.get(e, LoopingSound);
    const volume = values.volume * world.volume;
    if (loaded)
      loops.push({ ...values, volume, sound: values.sound!, media: loaded.media, key: world.ref(e) });
  }
  return loops;
}
