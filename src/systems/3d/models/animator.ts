import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { bool, data, f64 } from '../../../ecs/fields';
import { event } from '../../../frame/event-type';
import type { World } from '../../core/world';
import { Model } from './model';
import type { LayerState, Mix, Playback } from './playback';

/** What a model's base layer is playing. `playAnimation` adds it; a system may read it, and set `time` and `speed`. */
export const Animator = component(
  'tandem:Animator',
  {
    /** The names of the animations, which share one clock. None is the rest pose. */
    clips: data<string[]>([]),
    /** Seconds. */
    time: f64(),
    speed: f64(1),
    loop: bool(true),
    /** True once an animation that does not loop is holding its last pose. */
    ended: bool(),
    /** Rises to 1 over `fade` seconds. */
    weight: f64(1),
    fade: f64(),
    /** Older animations, which go on beneath this one until it has faded in. */
    fading: data<Playback[]>([]),
    /** The game time at which `playAnimation` was last called, or -1. */
    askedAt: f64(-1),
  },
  { with: [Model] },
);

/** The rest of an `Animator`, which only a model with weights or layers has. The layers are in their rig's order. */
export const AnimatorMix = component(
  'tandem:AnimatorMix',
  { base: data<Mix | null>(null), layers: data<LayerState[]>([]) },
  { with: [Animator] },
);

/** Emitted in the tick when an animation that does not loop reaches its end. The base layer's have no `layer`. */
export const AnimationEnded = event<{ entity: Entity; animation: string; layer?: string }>(
  'tandem:AnimationEnded',
);

export function createLayer(name: string): LayerState {
  return {
    name,
    clips: [],
    time: 0,
    speed: 1,
    loop: true,
    weight: 1,
    mix: undefined,
    ended: false,
    fade: 0,
    fading: [],
    askedAt: -1,
  };
}

const NO_LAYERS: readonly LayerState[] = [];

/** Shows the base layer, which lives in columns, in the same shape as the others. */
export class AnimatorStore {
  private readonly base = createLayer('');

  constructor(private readonly world: World) {}

  layersOf(e: Entity): readonly LayerState[] {
    const { world } = this;
    return world.has(e, AnimatorMix) ? world.columns(AnimatorMix).layers[e] : NO_LAYERS;
  }

  /** It holds until the next call. */
  readBase(e: Entity): LayerState {
    const { world, base } = this;
    const columns = world.columns(Animator);
    base.clips = columns.clips[e];
    base.time = columns.time[e];
    base.speed = columns.speed[e];
    base.loop = !!columns.loop[e];
    base.ended = !!columns.ended[e];
    base.weight = columns.weight[e];
    base.fade = columns.fade[e];
    base.fading = columns.fading[e];
    base.askedAt = columns.askedAt[e];
    base.mix = (world.has(e, AnimatorMix) && world.columns(AnimatorMix).base[e]) || undefined;
    return base;
  }

  writeBase(e: Entity): void {
    const { world, base } = this;
    const columns = world.columns(Animator);
    columns.clips[e] = base.clips;
    columns.time[e] = base.time;
    columns.speed[e] = base.speed;
    columns.loop[e] = Number(base.loop);
    columns.ended[e] = Number(base.ended);
    columns.weight[e] = base.weight;
    columns.fade[e] = base.fade;
    columns.askedAt[e] = base.askedAt;
    if (base.mix && !world.has(e, AnimatorMix)) world.add(e, AnimatorMix);
    if (world.has(e, AnimatorMix)) world.columns(AnimatorMix).base[e] = base.mix ?? null;
  }
}

export const createStore = (world: World): AnimatorStore => new AnimatorStore(world);
