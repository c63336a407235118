import type { Entity } from '../../../ecs/entity';
import type { Load } from '../../core/load';
import type { World } from '../../core/world';
import { Animator, AnimatorMix, createStore } from './animator';
import { Model } from './model';
import { PROPERTIES, type TrackOutline } from './outline';
import { sortLayers } from './play-animation';
import type { LayerState, Playback } from './playback';
import { type RiggedModel, rigLayerOf } from './rig';
import { TRACK_KINDS } from './track-kinds';

/** Brings what a model plays into line with the clips and layers that it has now. */
export function reconcileAnimator(
  world: World,
  e: Entity,
  model: RiggedModel,
  load: Pick<Load, 'refuse'>,
): void {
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

/** Puts back at rest what a playing clip moved and no longer does, which would otherwise stay in mid-motion. */
export function restLostTracks(
  world: World,
  e: Entity,
  model: RiggedModel,
  before: TrackOutline,
  after: TrackOutline,
  pairs: readonly number[],
): void {
  if (!world.has(e, Animator)) return;
  const store = world.local(createStore);
  const playbacks = [store.readBase(e), ...store.layersOf(e)].flatMap((layer) => [layer, ...layer.fading]);
  const { nodes } = world.get(e, Model);
  for (const clip of playbacks.flatMap(({ clips }) => clips)) {
    pairs.forEach((old, node) => {
      const lost = (before.get(clip)?.[old] ?? 0) & ~(after.get(clip)?.[node] ?? 0);
      const entity = lost && world.deref(nodes[node]);
      if (!entity) return;
      for (const property of PROPERTIES.filter((_, bit) => lost & (1 << bit))) {
        const kind = TRACK_KINDS[property];
        kind.open(world)(entity, Float64Array.from(kind.rest(model, node)), 0, model.nodes[node]);
      }
    });
  }
}
