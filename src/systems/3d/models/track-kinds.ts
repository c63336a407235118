import type { AnimationTrack, ModelData, ModelNode } from '../../../assets/models/model-data';
import { borrowColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { Orientation } from '../space/orientation';
import { VISIBLE_TRACK, WEIGHTS_TRACK } from './value-tracks';

/** Gives a node's entity the numbers that start at `at`. The game may have removed the component. */
export type TrackWriter = (entity: Entity, values: Float64Array, at: number, node: ModelNode) => void;

/** All that the mixer knows of one property of nodes. */
export interface TrackKind {
  /** Numbers blend one by one, a rotation is a quaternion, and a switch follows whichever side weighs more. */
  readonly mixing: 'numbers' | 'rotation' | 'switch';
  /** The value when nothing moves it. A track's keys have as many numbers. */
  rest(model: ModelData, node: number): ArrayLike<number>;
  /** Runs before each batch of writes, and only for models that have such a track. */
  open(world: World): TrackWriter;
}

const vectorOf = (
  property: 'position' | 'scale',
  fields: readonly ['x', 'y', 'z'] | readonly ['scaleX', 'scaleY', 'scaleZ'],
): TrackKind => ({
  mixing: 'numbers',
  rest: ({ nodes }, node) => nodes[node][property],
  open(world) {
    const [table, columns] = [world.table(Transform), borrowColumns(world, Transform)];
    const [x, y, z] = fields.map((field) => columns[field]);
    return (e, values, at) => {
      if (!table.has(e)) return;
      x[e] = values[at];
      y[e] = values[at + 1];
      z[e] = values[at + 2];
    };
  },
});

/** A new kind of track needs only an entry here. */
export const TRACK_KINDS: Record<AnimationTrack['property'], TrackKind> = {
  position: /* @__PURE__ */ vectorOf('position', ['x', 'y', 'z']),
  scale: /* @__PURE__ */ vectorOf('scale', ['scaleX', 'scaleY', 'scaleZ']),
  weights: WEIGHTS_TRACK,
  visible: VISIBLE_TRACK,
  rotation: {
    mixing: 'rotation',
    rest: ({ nodes }, node) => nodes[node].rotation,
    open(world) {
      const table = world.table(Orientation);
      const { x, y, z, w } = borrowColumns(world, Orientation);
      return (e, values, at) => {
        if (!table.has(e)) return;
        x[e] = values[at];
        y[e] = values[at + 1];
        z[e] = values[at + 2];
        w[e] = values[at + 3];
      };
    },
  },
};
