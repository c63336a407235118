import type { ModelData } from '../../../assets/models/model-data';
import { checkOptions, describe, unknownName, usageError } from '../../../errors';
import { listenForEvents } from './animation-events';
import type { ModelAsset } from './model-asset';
import { clipOf } from './playback';
import type { RigLayer, RiggedClip, RiggedModel } from './rig';
import { moveByRoot } from './root-motion';
import { type RootMotionOptions, takeRootPath } from './root-path';

/** What a model's file cannot say about one of its animations. */
export interface RigClipOptions {
  /** By name, the seconds into the clip at which an `AnimationEvent` is emitted. */
  readonly events?: Readonly<Record<string, number | readonly number[]>>;
  /** If false, it keeps its own pace in a blend, as an idle should. */
  readonly sync?: boolean;
  /** The share of its length, from 0 to 1, at which it is where the other clips of a blend start. */
  readonly phase?: number;
  /** Makes it play on the spot, and move the model's entity instead. */
  readonly rootMotion?: boolean | RootMotionOptions;
  /** The pose from which an additive layer counts it. By default, its own start. */
  readonly reference?: { readonly animation?: string; readonly time?: number };
}

/** A layer of animation over the base layer. */
export interface RigLayerOptions {
  /**
   * The nodes that it moves, each with all its descendants; by default, every node. With a weight from 0 to 1 for each
   * name, a node takes that of the nearest one that is named.
   */
  readonly mask?: string | readonly string[] | Readonly<Record<string, number>>;
  /** Adds its clips' movement to the pose beneath, in place of replacing that. */
  readonly additive?: boolean;
}

/** The options of `rigged`. */
export interface RigOptions {
  /** By the names of the model's animations. */
  readonly clips?: Readonly<Record<string, RigClipOptions>>;
  /** By names of your own. Later ones lie over earlier ones. */
  readonly layers?: Readonly<Record<string, RigLayerOptions>>;
  /** The node that root motion is taken from. By default, the one nearest to the top that such a clip moves. */
  readonly root?: string;
}

/** Gives a model layers, and its animations events and root motion. Every name is checked when the model loads. */
export function rigged(source: ModelAsset, options: RigOptions): ModelAsset {
  if (source?.kind !== 'model')
    throw usageError(`rigged() got ${describe(source)}. Give what model() returns.`);
  checkOptions('rigged', options, ['clips', 'layers', 'root']);
  return { ...source, load: async (context) => applyRig(await source.load(context), options) };
}

function applyRig(model: ModelData, { clips = {}, layers = {}, root: rootName }: RigOptions): RiggedModel {
  for (const name in clips) clipOf(model, name);
  const travelling = Object.keys(clips).filter((name) => clips[name].rootMotion);
  const root = rootName === undefined ? findRoot(model, travelling) : nodeNamed(model, rootName);
  const animations = new Map<string, RiggedClip>();
  for (const name of model.animations.keys())
    animations.set(name, rigClip(model, name, root, Object.hasOwn(clips, name) ? clips[name] : {}));
  const rig = {
    root,
    layers: new Map(Object.entries(layers).map(([name, layer], i) => [name, rigLayer(model, layer, i)])),
    listeners: travelling.length ? [listenForEvents, moveByRoot] : [listenForEvents],
  };
  return { ...model, animations, rig };
}

function rigClip(model: ModelData, name: string, root: number, options: RigClipOptions): RiggedClip {
  checkOptions('clip', options, ['events', 'sync', 'phase', 'rootMotion', 'reference']);
  const { events, sync, phase = 0, rootMotion, reference } = options;
  const clip = clipOf(model, name);
  const { animation = name, time = 0 } = reference ?? {};
  checkOptions('reference', reference ?? {}, ['animation', 'time']);
  const taken = typeof rootMotion === 'object' ? rootMotion : {};
  checkOptions('rootMotion', taken, ['vertical', 'turn']);
  const moments = Object.entries(events ?? {}).flatMap(([event, times]) =>
    [times]
      .flat()
      .map((at) => ({ name: event, time: within(at, clip.duration, `event "${event}" of "${name}"`) })),
  );
  return {
    ...clip,
    sync,
    phase: within(phase, 1, `phase of "${name}"`),
    events: moments.length ? moments.sort((a, b) => a.time - b.time) : undefined,
    reference: { animation, time: within(time, clipOf(model, animation).duration, `reference of "${name}"`) },
    holdsRoot: !!rootMotion || clip.tracks.some(({ node }) => node === root),
    ...(rootMotion && takeRootPath(model, clip, root, taken)),
  };
}

/** A clip's length is stored in 32 bits, and users round it, so a little more counts as its end. */
function within(value: number, most: number, what: string): number {
  if (Number.isFinite(value) && value >= 0 && value <= most + 0.005) return Math.min(value, most);
  throw usageError(`The ${what} is ${describe(value)}. Give a number from 0 to ${+most.toFixed(3)}.`);
}

function rigLayer(model: ModelData, options: RigLayerOptions, order: number): RigLayer {
  checkOptions('layer', options, ['mask', 'additive']);
  const { mask: named, additive = false } = options;
  if (named === undefined) return { order, additive };
  const isList = typeof named === 'string' || Array.isArray(named);
  const weights = new Map(
    isList
      ? [named].flat().map((name) => [name as string, 1])
      : Object.entries(named as Record<string, number>),
  );
  for (const name of weights.keys()) nodeNamed(model, name);
  const mask = new Float32Array(model.nodes.length);
  model.nodes.forEach(({ name, parent }, node) => {
    mask[node] = within(weights.get(name) ?? mask[parent] ?? 0, 1, `mask's weight for "${name}"`);
  });
  return { order, mask, additive };
}

function nodeNamed({ nodes }: ModelData, name: string): number {
  const node = nodes.findIndex((candidate) => candidate.name === name);
  if (node >= 0) return node;
  throw unknownName(
    'node',
    name,
    [...new Set(nodes.map((other) => other.name).filter(Boolean))].slice(0, 100),
  );
}

/** Exporters write tracks for bones that stand still too, so only one whose value changes counts. Travel goes first. */
function findRoot(model: ModelData, clips: readonly string[]): number {
  if (!clips.length) return -1;
  const depthOf = (node: number): number => (node < 0 ? 0 : 1 + depthOf(model.nodes[node].parent));
  const tracks = clips.flatMap((name) => clipOf(model, name).tracks);
  for (const [wanted, size] of [['position', 3] as const, ['rotation', 4] as const]) {
    const moving = tracks.filter(({ property, values, interpolation }) => {
      const stride = interpolation === 'cubic' ? size * 3 : size;
      return property === wanted && values.some((value, i) => Math.abs(value - values[i % stride]) > 1e-4);
    });
    if (moving.length) return moving.map(({ node }) => node).sort((a, b) => depthOf(a) - depthOf(b))[0];
  }
  throw usageError(
    `Nothing moves in ${clips.map(describe).join(', ')}. Leave out rootMotion, or name the root.`,
  );
}
