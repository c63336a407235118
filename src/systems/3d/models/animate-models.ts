import type { Entity } from '../../../ecs/entity';
import type { World } from '../../core/world';
import { AnimationEnded, Animator, type AnimatorStore, createStore } from './animator';
import { Model } from './model';
import { ClipCursor, type LayerState, type Playback, SLACK, cycleOf, keepWithin } from './playback';
import { PoseMixer } from './pose-mixer';
import { type Rig, type RiggedModel, rigLayerOf } from './rig';

const NO_LISTENERS: Rig['listeners'] = [];

/** Advances one model's layers at a time, and poses its nodes. */
class Player {
  readonly mixer: PoseMixer;
  private readonly store: AnimatorStore;
  private readonly cursor = new ClipCursor();

  constructor(private readonly world: World) {
    this.mixer = new PoseMixer(world);
    this.store = world.local(createStore);
  }

  advance(e: Entity, model: RiggedModel): void {
    const { world, store } = this;
    const listeners = model.rig?.listeners ?? NO_LISTENERS;
    for (let i = 0; i < listeners.length; i++) world.local(listeners[i]).begin(e, model);
    this.advanceLayer(e, model, store.readBase(e));
    store.writeBase(e);
    const layers = store.layersOf(e);
    for (let i = 0; i < layers.length; i++) this.advanceLayer(e, model, layers[i]);
    for (let i = 0; i < listeners.length; i++) world.local(listeners[i]).end();
  }

  pose(e: Entity, model: RiggedModel): void {
    const { mixer, store } = this;
    const layers = store.layersOf(e);
    mixer.begin(model);
    for (let i = -1; i < layers.length; i++) {
      const state = i < 0 ? store.readBase(e) : layers[i];
      const layer = rigLayerOf(model, state.name);
      if (layer) mixer.addLayer(state, layer);
      // Only now, so that what they alone moved has just been put back at rest.
      if (state.weight >= 1 && state.fading.length) state.fading.length = 0;
    }
    mixer.write(this.world.columns(Model).nodes[e]);
  }

  private advanceLayer(e: Entity, model: RiggedModel, layer: LayerState): void {
    const { dt } = this.world;
    const { mix, fading } = layer;
    layer.weight = (1 - layer.weight) * layer.fade <= dt + SLACK ? 1 : layer.weight + dt / layer.fade;
    if (mix && (!layer.ended || mix.fadeOut < 0)) mix.left = 1;
    else if (mix && mix.left <= 0) mix.left = -1;
    else if (mix) mix.left = mix.left * mix.fadeOut <= dt + SLACK ? 0 : mix.left - dt / mix.fadeOut;
    for (let i = 0; i < fading.length; i++) this.advancePlayback(model, fading[i], layer);
    this.advancePlayback(model, layer, layer);

    const isAtEnd = !layer.loop && (layer.speed < 0 ? layer.time : this.cursor.cycle - layer.time) <= SLACK;
    if (isAtEnd && !layer.ended) this.announceEnd(e, layer);
    layer.ended = isAtEnd;
  }

  private advancePlayback(model: RiggedModel, playback: Playback, layer: LayerState): void {
    const { world, cursor } = this;
    const { time, loop, mix } = playback;
    const step = playback.speed * world.dt;
    cursor.cycle = cycleOf(model, playback);
    playback.time = keepWithin(time + step, cursor.cycle, loop);
    cursor.playbackStep = loop ? step : playback.time - time;
    if (mix) mix.clock += cursor.playbackStep;
    const listeners = model.rig?.listeners ?? NO_LISTENERS;
    for (let i = 0; i < listeners.length; i++) world.local(listeners[i]).advanced(playback, layer, cursor);
  }

  private announceEnd(entity: Entity, { clips, name }: LayerState): void {
    for (const animation of clips)
      this.world.emit(AnimationEnded, name ? { entity, animation, layer: name } : { entity, animation });
  }
}

const createPlayer = (world: World): Player => new Player(world);

export function animateModels(world: World): void {
  const models = world.query(Animator, Model);
  if (!models.length) return;
  const { asset } = world.columns(Model);
  const player = world.local(createPlayer);
  player.mixer.open();
  for (let i = 0; i < models.length; i++) {
    const model = world.assets.valueOf<RiggedModel>(asset[models[i]]);
    if (!model) continue;
    player.advance(models[i], model);
    player.pose(models[i], model);
  }
}

/** Poses a model's nodes now, without advancing it. */
export function poseModel(world: World, entity: Entity, model: RiggedModel): void {
  const player = world.local(createPlayer);
  player.mixer.open();
  player.pose(entity, model);
}
