import type { Entity } from '../../../ecs/entity';
import type { Load } from '../../core/load';
import type { World } from '../../core/world';
import { Animator, AnimatorMix, createStore } from './animator';
import { Model } from './model';
import { sortLayers } from './play-animation';
import type { LayerState, Playback } from './playback';
import { type RiggedModel, rigLayerOf } from './rig';

/** Brings what a model plays into line with the clips and layers that it has now. */
export function reconcileAnimator(world: World, e: Entity, model: RiggedModel, load: Load): void {
  if (!world.has(e, Animator)) return;
  const isKept = (clip: string): boolean => model.animations.has(clip);
  const dropMissing = (playback: Playback): void => {
    const { clips, mix } = playback;
    if (mix?.weights) mix.weights = mix.weights.filter((_, i) => isKept(clips[i]));
    playback.clips = clips.filter(isKept);
  };
  const check = (layer: LayerState): void => {
    // One that is fading out or has done so is not worth a refusal.
    for (const clip of layer.mix && layer.mix.left < 1 ? [] : layer.clips)
      if (!isKept(clip)) load.refuse(`the animation "${clip}" of the model "${world.get(e, Model).asset}"`);
    [layer, ...layer.fading].forEach(dropMissing);
  };
  const store = world.local(createStore);
  check(store.readBase(e));
  store.writeBase(e);
  if (!world.has(e, AnimatorMix)) return;
  const layers = store.layersOf(e).filter(({ name }) => rigLayerOf(model, name));
  layers.forEach(check);
  sortLayers(model, layers);
  world.columns(AnimatorMix).layers[e] = layers;
}
