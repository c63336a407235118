import type { ModelData } from '../../../assets/models/model-data';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { bool, data, f64 } from '../../../ecs/fields';
import { checkOptions, describe, usageError } from '../../../errors';
import { event } from '../../../frame/event-type';
import { clamp } from '../../../math/scalar';
import type { World } from '../../core/world';
import { Model, dataOf } from './model';
import { PoseMixer, clipOf } from './pose-mixer';

/** An animation that goes on beneath a newer one until that has faded in. */
interface FadingAnimation {
  clips: string[];
  time: number;
  speed: number;
  loop: boolean;
  weight: number;
}

/** What a model is playing. `playAnimation` adds it; a system may read it, and set `time` and `speed`. */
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
    fading: data<FadingAnimation[]>([]),
    /** The game time at which `playAnimation` was last called, or -1. */
    askedAt: f64(-1),
  },
  { with: [Model] },
);

/** Emitted in the tick when an animation that does not loop reaches its end. */
export const AnimationEnded = event<{ entity: Entity; animation: string }>('tandem:AnimationEnded');

/** How a model's animation is played. */
export interface AnimationOptions {
  /** Seconds over which it takes over from the present pose; 0 by default. */
  readonly fade?: number;
  /** True by default. */
  readonly loop?: boolean;
  /** 1 by default. Below 0, it plays backwards from its end. */
  readonly speed?: number;
  /** Seconds from which to start, even if it is playing already. */
  readonly time?: number;
}

/** More fades than this at once drop the oldest, of which little shows by then. */
const MAX_FADING = 8;
/** Seconds. Steps of 1/60 do not add up exactly, and must not make an end or a fade a tick late. */
const SLACK = 1e-6;

/**
 * Plays one of a model's animations, or several together. Asking for what is playing changes only its speed and loop.
 * One that has ended starts again, unless it has been asked for in every tick.
 */
export function playAnimation(
  world: World,
  model: Entity,
  animation: string | readonly string[],
  options: AnimationOptions = {},
): void {
  checkOptions('playAnimation', options, ['fade', 'loop', 'speed', 'time']);
  const source = dataOf(world, model);
  const clips: string[] = Array.isArray(animation) ? animation : [animation];
  const duration = durationOf(source, clips);
  const { fade = 0, loop = true, speed = 1, time = speed < 0 ? duration : 0 } = options;
  if (![fade, speed, time].every(Number.isFinite) || fade < 0) {
    throw usageError(
      `playAnimation() got fade ${describe(fade)}, speed ${describe(speed)} and time ${describe(time)}. ` +
        'Give finite numbers, and a fade of 0 or more.',
    );
  }
  if (!world.has(model, Animator)) world.add(model, Animator);
  const now = world.get(model, Animator);
  const isSame = now.clips.length === clips.length && clips.every((name, i) => name === now.clips[i]);
  const askedAt = world.time;
  const isStillAsked = now.askedAt >= 0 && askedAt - now.askedAt <= world.dt + SLACK;
  if (isSame && (!now.ended || isStillAsked) && options.time === undefined)
    return world.set(model, Animator, { loop, speed, askedAt });

  const outgoing = { clips: now.clips, time: now.time, speed: now.speed, loop: now.loop, weight: now.weight };
  const fading = [...now.fading, outgoing];
  if (fading.length > MAX_FADING) {
    // What only the dropped one moved must not be left half way.
    const { clips: dropped } = fading.shift()!;
    fading[0] = { ...fading[0], clips: [...new Set([...dropped, ...fading[0].clips])], weight: 1 };
  }
  world.set(model, Animator, {
    clips,
    time,
    speed,
    loop,
    fade,
    fading,
    weight: fade ? 0 : 1,
    ended: false,
    askedAt,
  });
  pose(world, model, source);
}

/** Returns a model to its rest pose. To hold the present one, set its `Animator`'s speed to 0. */
export function stopAnimation(
  world: World,
  model: Entity,
  options: Pick<AnimationOptions, 'fade'> = {},
): void {
  checkOptions('stopAnimation', options, ['fade']);
  playAnimation(world, model, [], options);
}

export function animateModels(world: World): void {
  const models = world.query(Animator, Model);
  if (!models.length) return;
  const { clips, time, speed, loop, ended, weight, fade, fading } = world.columns(Animator);
  const { asset } = world.columns(Model);
  const { dt } = world;
  for (let i = 0; i < models.length; i++) {
    const e = models[i];
    const source = world.assets.valueOf<ModelData>(asset[e]);
    if (!source) continue;
    for (let j = 0; j < fading[e].length; j++) {
      const old = fading[e][j];
      old.time = keepWithin(old.time + old.speed * dt, durationOf(source, old.clips), old.loop);
    }
    const duration = durationOf(source, clips[e]);
    time[e] = keepWithin(time[e] + speed[e] * dt, duration, !!loop[e]);
    const isAtEnd = !loop[e] && (speed[e] < 0 ? time[e] <= SLACK : time[e] >= duration - SLACK);
    if (isAtEnd && !ended[e])
      for (const animation of clips[e]) world.emit(AnimationEnded, { entity: e, animation });
    ended[e] = Number(isAtEnd);
    weight[e] = (1 - weight[e]) * fade[e] <= dt + SLACK ? 1 : weight[e] + dt / fade[e];
    pose(world, e, source);
  }
}

function durationOf(source: ModelData, clips: readonly string[]): number {
  let duration = 0;
  for (let i = 0; i < clips.length; i++) duration = Math.max(duration, clipOf(source, clips[i]).duration);
  return duration;
}

function keepWithin(time: number, duration: number, loop: boolean): number {
  if (!loop || !duration) return clamp(time, 0, duration);
  return time - Math.floor(time / duration) * duration;
}

const createMixer = (): PoseMixer => new PoseMixer();

function pose(world: World, e: Entity, source: ModelData): void {
  const { clips, time, weight, fading } = world.columns(Animator);
  const mixer = world.local(createMixer);
  mixer.begin(source);
  for (let i = 0; i < fading[e].length; i++)
    mixer.add(fading[e][i].clips, fading[e][i].time, fading[e][i].weight);
  mixer.add(clips[e], time[e], weight[e]);
  mixer.write(world, world.columns(Model).nodes[e]);
  // Only now, so that what they alone moved has just been put back at rest.
  if (weight[e] >= 1) fading[e].length = 0;
}
