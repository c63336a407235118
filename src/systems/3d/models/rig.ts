import type { AnimationClip, ModelData } from '../../../assets/models/model-data';
import type { Entity } from '../../../ecs/entity';
import type { World } from '../../core/world';
import type { ClipCursor, LayerState, Playback } from './playback';
import type { RootPath } from './root-path';

/** A clip with what `rigged` may have added. */
export interface RiggedClip extends AnimationClip {
  readonly sync?: boolean;
  readonly phase?: number;
  /** By ascending time. */
  readonly events?: readonly { readonly name: string; readonly time: number }[];
  /** The pose from which an additive layer counts it. */
  readonly reference?: { readonly animation: string; readonly time: number };
  readonly rootPath?: RootPath;
  /** Whether it has a track for the root, and so overrules the root motion of the layers beneath. */
  readonly holdsRoot?: boolean;
}

export interface RigLayer {
  /** Higher ones lie over lower ones. */
  readonly order: number;
  /** A weight for each node. Without it, all are 1. */
  readonly mask?: Float32Array;
  readonly additive: boolean;
}

export const BASE_LAYER: RigLayer = { order: -1, additive: false };

/** Hears how a model's playbacks advance in a tick, from the lowest layer's oldest to the highest layer's newest. */
export interface PlaybackListener {
  begin(entity: Entity, model: RiggedModel): void;
  /** The cursor has the playback's cycle and step. */
  advanced(playback: Playback, layer: LayerState, cursor: ClipCursor): void;
  end(): void;
}

/** What `rigged` adds to a model. It brings its own code, so that other games do not download that. */
export interface Rig {
  readonly layers: ReadonlyMap<string, RigLayer>;
  /** The node that root motion is taken from, or -1. */
  readonly root: number;
  readonly listeners: readonly ((world: World) => PlaybackListener)[];
}

export interface RiggedModel extends ModelData {
  readonly rig?: Rig;
}

export function rigLayerOf({ rig }: RiggedModel, name: string): RigLayer | undefined {
  return name ? rig?.layers.get(name) : BASE_LAYER;
}
