import type { ModelData } from '../../../assets/models/model-data';
import type { EntityRef } from '../../../ecs/entity';
import type { World } from '../../core/world';
import { Blender, copyValue } from './blend-values';
import { ClipCursor, type LayerState, type Playback, cycleOf, strengthOf } from './playback';
import { type PoseLayout, type Slot, layoutOf } from './pose-layout';
import { referencePose } from './reference-pose';
import type { RigLayer } from './rig';
import { TrackSampler } from './sample-track';
import type { TrackKind, TrackWriter } from './track-kinds';

/**
 * Blends layers over a model's rest pose. Within a layer playbacks fade into each other, and within a playback clips
 * are weighed. It touches only what one of the clips moves.
 */
export class PoseMixer {
  private model!: ModelData;
  private layout!: PoseLayout;
  /** Poses: of the finished layers, of those and this layer's playbacks so far, of this playback, and of one clip. */
  private beneath = new Float64Array(0);
  private mixed = new Float64Array(0);
  private own = new Float64Array(0);
  private sampled = new Float64Array(0);
  /** By slot, the weight of this playback's clips so far, or -1 if nothing has touched it. */
  private totals = new Float64Array(0);
  private readonly used: Slot[] = [];
  private count = 0;
  private readonly writers = new Map<TrackKind, TrackWriter>();
  private readonly writersByKind: TrackWriter[] = [];
  private readonly cursor = new ClipCursor();
  private readonly sampler = new TrackSampler();
  private readonly blender = new Blender();

  constructor(private readonly world: World) {}

  /** Starts a batch of models, during which nothing else may look at their nodes. */
  open(): this {
    this.writers.clear();
    return this;
  }

  begin(model: ModelData): void {
    this.model = model;
    const { rest, slots } = (this.layout = layoutOf(model));
    if (rest.length > this.mixed.length)
      [this.beneath, this.mixed, this.own, this.sampled] = [0, 0, 0, 0].map(() => rest.slice());
    if (slots.length > this.totals.length) this.totals = new Float64Array(slots.length);
    this.mixed.set(rest);
    this.totals.fill(-1, 0, slots.length);
    this.count = 0;
  }

  addLayer(state: LayerState, layer: RigLayer): void {
    const { beneath, mixed } = this;
    for (let i = 0, { length } = this.layout.rest; i < length; i++) beneath[i] = mixed[i];
    for (let i = 0; i < state.fading.length; i++) this.addPlayback(state.fading[i], layer);
    this.addPlayback(state, layer);
  }

  write(nodes: readonly EntityRef[]): void {
    const { world, writers, writersByKind, mixed } = this;
    const { kinds } = this.layout;
    for (let i = 0; i < kinds.length; i++) {
      if (!writers.has(kinds[i])) writers.set(kinds[i], kinds[i].open(world));
      writersByKind[i] = writers.get(kinds[i])!;
    }
    for (let i = 0; i < this.count; i++) {
      const { node, kind, at } = this.used[i];
      const entity = world.deref(nodes[node] ?? null);
      if (entity) writersByKind[kind](entity, mixed, at, this.model.nodes[node]);
    }
  }

  /** Moves the mix towards a playback's pose, in which whatever its clips leave alone is as the layers beneath have it. */
  private addPlayback(playback: Playback, layer: RigLayer): void {
    const { model, cursor, used, totals, blender, beneath, own, mixed } = this;
    for (let i = 0; i < this.count; i++) totals[used[i].index] = 0;
    cursor.cycle = cycleOf(model, playback);
    const count = playback.mix && playback.mix.left < 0 ? 0 : playback.clips.length;
    for (let i = 0; i < count; i++) {
      cursor.seek(model, playback, i);
      this.addClip(layer, !!playback.mix?.weights);
    }
    const strength = strengthOf(playback);
    for (let i = 0; i < this.count; i++) {
      const slot = used[i];
      const share = Math.min(totals[slot.index], 1) * strength * (layer.mask ? layer.mask[slot.node] : 1);
      blender.fraction = 1 - share;
      if (share < 1) blender.blend(own, beneath, slot);
      blender.fraction = playback.weight;
      blender.blend(mixed, own, slot);
    }
  }

  /** Outside a blend, a later clip replaces an earlier one where both have a track. */
  private addClip({ mask, additive }: RigLayer, isBlend: boolean): void {
    const { sampler, blender, totals, own, sampled } = this;
    const { clip, time, weight } = this.cursor;
    const tracks = this.layout.tracks.get(clip)!;
    const reference = additive ? referencePose(this.model, clip) : undefined;
    sampler.time = time;
    for (let i = 0; i < tracks.length; i++) {
      const { slot } = tracks[i];
      if (mask && !mask[slot.node]) continue;
      // Even without weight, so that it returns to rest.
      if (totals[slot.index] < 0) this.use(slot);
      if (!weight) continue;
      const total = totals[slot.index];
      if (reference) {
        if (!total) copyValue(own, this.beneath, slot);
        sampler.sample(tracks[i], sampled);
        blender.fraction = weight;
        blender.addDifference(own, sampled, reference, slot);
      } else if (total && isBlend) {
        sampler.sample(tracks[i], sampled);
        blender.fraction = weight / (total + weight);
        blender.blend(own, sampled, slot);
      } else sampler.sample(tracks[i], own);
      totals[slot.index] = reference ? 1 : total + weight;
    }
  }

  private use(slot: Slot): void {
    this.totals[slot.index] = 0;
    this.used[this.count++] = slot;
  }
}
