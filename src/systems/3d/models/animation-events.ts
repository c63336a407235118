import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { event } from '../../../frame/event-type';
import type { World } from '../../core/world';
import { type ClipCursor, type LayerState, type Playback, SLACK, strengthOf } from './playback';
import type { PlaybackListener, RiggedModel } from './rig';

/** Emitted in the tick when a clip passes one of the `events` that `rigged` gave it. The base layer's have no `layer`. */
export const AnimationEvent = event<{ entity: Entity; animation: string; name: string; layer?: string }>(
  'tandem:AnimationEvent',
);

/** A clip that repeats more often than this in one tick leaves out the earlier rounds. */
const MAX_ROUNDS = 16;

class EventListener implements PlaybackListener {
  private entity = NO_ENTITY;
  private model!: RiggedModel;

  constructor(private readonly world: World) {}

  begin(entity: Entity, model: RiggedModel): void {
    this.entity = entity;
    this.model = model;
  }

  /** An interrupted attack must not strike, and a blend must not step twice. So only a layer's leading clip speaks. */
  advanced(playback: Playback, layer: LayerState, cursor: ClipCursor): void {
    if (playback !== layer || !cursor.playbackStep || !strengthOf(layer)) return;
    const weights = layer.mix?.weights;
    let heaviest = 0;
    for (let i = 1; weights && i < weights.length; i++) if (weights[i] > weights[heaviest]) heaviest = i;
    for (let i = 0; i < layer.clips.length; i++) {
      if (weights && (i !== heaviest || !weights[i])) continue;
      if (cursor.seek(this.model, layer, i).clip.events) this.emitPassed(layer, layer.clips[i], cursor);
    }
  }

  end(): void {}

  /** A step covers its start and not its end, except for the last step of a clip that does not loop. */
  private emitPassed(layer: LayerState, animation: string, { clip, time, step, period }: ClipCursor): void {
    // Mirrored, a backward step is a forward one.
    const isBackward = step < 0;
    const to = isBackward ? period - time : time;
    const from = to - Math.abs(step);
    if (!layer.loop && from >= period - SLACK) return;
    const end = !layer.loop && to >= period - SLACK ? Infinity : to - SLACK;
    const first = layer.loop && period ? Math.max(Math.floor((from - SLACK) / period), -MAX_ROUNDS) : 0;
    const events = clip.events!;
    for (let round = first; round <= 0; round++) {
      for (let i = 0; i < events.length; i++) {
        const { name, time: moment } = events[isBackward ? events.length - 1 - i : i];
        const at = round * period + (isBackward ? period - moment : moment);
        if (at < from - SLACK || at >= end) continue;
        const payload = { entity: this.entity, animation, name };
        this.world.emit(AnimationEvent, layer.name ? { ...payload, layer: layer.name } : payload);
      }
    }
  }
}

export const listenForEvents = (world: World): PlaybackListener => new EventListener(world);
