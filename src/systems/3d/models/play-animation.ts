import type { Entity } from '../../../ecs/entity';
import { checkOptions, describe, unknownName, usageError } from '../../../errors';
import type { World } from '../../core/world';
import { poseModel } from './animate-models';
import { Animator, AnimatorMix, createLayer, createStore } from './animator';
import { dataOf } from './model';
import { type LayerState, type Playback, SLACK, clipOf, cycleOf, isInStep, keepWithin } from './playback';
import { type RiggedModel, rigLayerOf } from './rig';

/** The weight of each animation of a blend, by name. */
export type AnimationWeights = Readonly<Record<string, number>>;

/** How a model's animation is played. */
export interface AnimationOptions {
  /** Seconds over which it takes over from the present pose; 0 by default. */
  readonly fade?: number;
  /** Plays it once, and then fades it out over these seconds. */
  readonly fadeOut?: number;
  /** True by default, unless it has a `fadeOut`. */
  readonly loop?: boolean;
  /** 1 by default. Below 0, it plays backwards from its end. */
  readonly speed?: number;
  /** Seconds from which to start, even if it is playing already. */
  readonly time?: number;
  /** Starts it as far into its cycle as the layer is now. True by default if a looping blend gains or loses clips. */
  readonly sync?: boolean;
  /** How much of it shows over the layers beneath, or over the rest pose: from 0 to 1, the default. */
  readonly weight?: number;
  /** One of the layers that `rigged` declared. By default, the base layer beneath them. */
  readonly layer?: string;
}

const OPTIONS = ['fade', 'fadeOut', 'loop', 'speed', 'time', 'sync', 'weight', 'layer'];
/** More fades than this at once drop the oldest, of which little shows by then. */
const MAX_FADING = 8;

/**
 * Plays one of a model's animations, a list of them together, or a blend of them by weight. Asking for what is playing
 * changes only its weights, speed and loop. One that has ended starts again, unless it has been asked for in every tick.
 */
export function playAnimation(
  world: World,
  model: Entity,
  animation: string | readonly string[] | AnimationWeights,
  options: AnimationOptions = {},
): void {
  checkOptions('playAnimation', options, OPTIONS);
  const source = dataOf(world, model);
  const wanted = playbackOf(source, animation, options);
  const layer = openLayer(world, model, source, options.layer);
  const isStillAsked = layer.askedAt >= 0 && Math.abs(world.time - layer.askedAt) <= world.dt + SLACK;
  const goesOn = isSame(layer, wanted) && (!layer.ended || isStillAsked) && options.time === undefined;
  if (goesOn) adjust(source, layer, wanted);
  else start(source, layer, wanted, options);
  layer.askedAt = world.time;
  if (!layer.name) world.local(createStore).writeBase(model);
  if (!goesOn) poseModel(world, model, source);
}

/** Stops what one layer plays, by default the base layer, which returns to the rest pose. */
export function stopAnimation(
  world: World,
  model: Entity,
  options: Pick<AnimationOptions, 'fade' | 'layer'> = {},
): void {
  checkOptions('stopAnimation', options, ['fade', 'layer']);
  playAnimation(world, model, [], options);
}

/** What one layer of a model is playing. */
export interface AnimationState {
  /** The weight of each animation. It is empty if nothing plays. */
  readonly weights: AnimationWeights;
  /** Seconds into the cycle. */
  readonly time: number;
  /** The seconds that the cycle takes at a speed of 1. */
  readonly duration: number;
  /** True once an animation that does not loop has reached its end. */
  readonly ended: boolean;
}

/** Tells what was last started on a layer, by default the base layer. */
export function animationState(world: World, model: Entity, layer = ''): AnimationState {
  const source = dataOf(world, model);
  checkLayer(source, layer);
  const store = world.local(createStore);
  const state = layer
    ? store.layersOf(model).find(({ name }) => name === layer)
    : world.has(model, Animator) && store.readBase(model);
  if (!state) return { weights: {}, time: 0, duration: 0, ended: false };
  const weights = Object.fromEntries(state.clips.map((clip, i) => [clip, state.mix?.weights?.[i] ?? 1]));
  return { weights, time: state.time, duration: cycleOf(source, state), ended: state.ended };
}

/** Checks what was asked for, before anything changes. */
function playbackOf(model: RiggedModel, animation: unknown, options: AnimationOptions): Playback {
  const { fade = 0, fadeOut, loop = fadeOut === undefined, speed = 1, time = 0, weight = 1 } = options;
  if (!Number.isFinite(fade) || !Number.isFinite(speed) || !Number.isFinite(time) || fade < 0) {
    throw usageError(
      `playAnimation() got fade ${describe(fade)}, speed ${describe(speed)} and time ${describe(time)}. ` +
        'Give finite numbers, and a fade of 0 or more.',
    );
  }
  if (typeof loop !== 'boolean')
    throw usageError(`playAnimation() got loop ${describe(loop)}. Give a boolean.`);
  if (fadeOut !== undefined && (loop || !Number.isFinite(fadeOut) || fadeOut < 0))
    throw usageError(
      `playAnimation() got fadeOut ${describe(fadeOut)}. Give 0 or more seconds, and no loop.`,
    );
  if (!Number.isFinite(weight) || weight < 0 || weight > 1)
    throw usageError(`playAnimation() got weight ${describe(weight)}. Give a number from 0 to 1.`);

  const isBlend = typeof animation === 'object' && !!animation && !Array.isArray(animation);
  const clips = isBlend ? Object.keys(animation) : Array.isArray(animation) ? [...animation] : [animation];
  const weights: number[] | null = isBlend ? Object.values(animation) : null;
  for (let i = 0; i < clips.length; i++) {
    clipOf(model, clips[i]);
    if (!weights || (Number.isFinite(weights[i]) && weights[i] >= 0)) continue;
    throw usageError(`The animation "${clips[i]}" got the weight ${describe(weights[i])}. Give 0 or more.`);
  }
  const isPlain = !weights && weight === 1 && fadeOut === undefined;
  const mix = isPlain ? undefined : { weights, clock: 0, strength: weight, fadeOut: fadeOut ?? -1, left: 1 };
  return { clips, time, speed, loop, weight: fade ? 0 : 1, mix };
}

function checkLayer(model: RiggedModel, name: string): void {
  if (rigLayerOf(model, name)) return;
  if (model.rig?.layers.size) throw unknownName('animation layer', name, model.rig.layers.keys());
  throw usageError(
    `The model has no layer named ${describe(name)}. Declare it with rigged(model(…), { layers }).`,
  );
}

function openLayer(world: World, e: Entity, model: RiggedModel, name = ''): LayerState {
  checkLayer(model, name);
  // The empty write is where a local part is told that the animator is shared.
  if (world.has(e, Animator)) world.set(e, Animator, {});
  else {
    world.remove(e, AnimatorMix);
    world.add(e, Animator);
  }
  if (!name) return world.local(createStore).readBase(e);
  if (!world.has(e, AnimatorMix)) world.add(e, AnimatorMix);
  const layers = world.columns(AnimatorMix).layers[e];
  let layer = layers.find((candidate) => candidate.name === name);
  if (layer) return layer;
  layers.push((layer = createLayer(name)));
  sortLayers(model, layers);
  return layer;
}

export function sortLayers(model: RiggedModel, layers: LayerState[]): void {
  layers.sort((a, b) => (rigLayerOf(model, a.name)?.order ?? 0) - (rigLayerOf(model, b.name)?.order ?? 0));
}

/** The order of a blend's clips does not count. */
function isSame(now: Playback, { clips, mix }: Playback): boolean {
  if (now.clips.length !== clips.length || !now.mix?.weights !== !mix?.weights) return false;
  return clips.every((clip, i) => (mix?.weights ? now.clips.includes(clip) : now.clips[i] === clip));
}

function adjust(model: RiggedModel, layer: LayerState, { clips, speed, loop, mix }: Playback): void {
  const before = cycleOf(model, layer);
  if (mix && layer.mix) {
    mix.clock = layer.mix.clock;
    mix.left = layer.mix.left;
  }
  layer.clips = clips;
  layer.speed = speed;
  layer.loop = loop;
  layer.mix = mix;
  // New weights change the length of the cycle, but not how far along it is.
  const after = cycleOf(model, layer);
  if (after !== before) layer.time *= after / before;
}

function start(model: RiggedModel, layer: LayerState, wanted: Playback, options: AnimationOptions): void {
  const { clips, time, speed, loop, weight, mix, fading } = layer;
  const outgoing: Playback = { clips, time, speed, loop, weight, ...(mix && { mix }) };
  if (options.time === undefined && wanted.speed < 0) wanted.time = cycleOf(model, wanted);
  if (wanted.mix) wanted.mix.clock = wanted.time;
  const isRemix =
    !!(mix?.weights ?? wanted.mix?.weights) && clips.some((clip) => wanted.clips.includes(clip));
  if (options.time === undefined && (options.sync ?? (isRemix && loop && wanted.loop)))
    fallIntoStep(model, wanted, outgoing);
  if (fading.push(outgoing) > MAX_FADING) dropOldest(fading);
  Object.assign(layer, wanted, { fade: options.fade ?? 0, ended: false });
}

function fallIntoStep(model: RiggedModel, playback: Playback, leader: Playback): void {
  // A blend's clock counts from its clips' `phase`, and a single clip's from its own start.
  const offsetOf = ({ clips, loop, mix }: Playback): number =>
    loop && clips.length === 1 && !mix?.weights ? (clipOf(model, clips[0]).phase ?? 0) : 0;
  const phase = (leader.time / cycleOf(model, leader) || 0) - offsetOf(leader) + offsetOf(playback);
  const clock = leader.mix?.weights ? leader.mix.clock : leader.time;
  const cycle = cycleOf(model, playback);
  const isFree = !playback.clips.some((clip) => isInStep(clipOf(model, clip)));
  playback.time = keepWithin(isFree ? clock : keepWithin(phase, 1, true) * cycle, cycle, playback.loop);
  if (playback.mix) playback.mix.clock = playback.loop ? clock : playback.time;
}

/** What only the dropped one moved must not be left half way, so the next takes over its clips. */
function dropOldest(fading: Playback[]): void {
  const dropped = fading.shift()!;
  const [next] = fading;
  const clips = [...new Set([...dropped.clips, ...next.clips])];
  const weights = next.mix?.weights;
  if (weights) next.mix!.weights = clips.map((clip) => weights[next.clips.indexOf(clip)] ?? 0);
  next.clips = clips;
  next.weight = 1;
}
