import { mat4, quat, vec3 } from 'gl-matrix';
import type { AnimationClip, AnimationTrack, ModelData } from '../../../assets/models/model-data';
import { createMatrix } from '../../../frame/camera';
import { type Quat, type Vec3, Y_AXIS, fromAxisAngle } from '../../../math/rotation';
import { atan2 } from '../../../math/trigonometry';
import { composePlacement, createPlacement } from '../space/placement';
import type { BoundTrack } from './pose-layout';
import { matrixOf, placementOf } from '../meshes/rest-pose';
import { TrackSampler } from './sample-track';

/** Where a clip takes its model, counted from the clip's start: a track of x, y, z and the yaw. */
export type RootPath = BoundTrack;

/** What root motion takes besides the travel over the ground. */
export interface RootMotionOptions {
  /** Also the rise and fall, as of a climb. */
  readonly vertical?: boolean;
  /** Also the turning about y. */
  readonly turn?: boolean;
}

/** Samples a second, between which curves are taken as straight. Ten minutes of them is the most. */
const RATE = 60;
const MAX_SAMPLES = 36_000;

/** Splits a clip into one that plays on the spot, and the path that its root took. */
export function takeRootPath(
  model: ModelData,
  clip: AnimationClip,
  root: number,
  { vertical, turn }: RootMotionOptions,
): { tracks: AnimationTrack[]; rootPath: RootPath } {
  const isTaken = ({ node, property }: AnimationTrack): boolean =>
    node === root && (property === 'position' || (property === 'rotation' && !!turn));
  const taken = clip.tracks.filter(isTaken);
  const count = Math.min(Math.ceil(clip.duration * RATE), MAX_SAMPLES);
  const even = Array.from({ length: count + 1 }, (_, i) => Math.fround((i / (count || 1)) * clip.duration));
  const times = Float32Array.from(new Set([...even, ...taken.flatMap((track) => [...track.times])])).sort();

  // The root's parents are often turned and scaled, as from z-up and centimetres.
  const above = createPlacement();
  for (let node = model.nodes[root].parent; node >= 0; node = model.nodes[node].parent)
    composePlacement(placementOf(model.nodes[node]), above);
  const toModel = matrixOf(above);
  const toParent = mat4.invert(createMatrix(), toModel) ?? toModel;
  const up = vec3.transformQuat([0, 0, 0], Y_AXIS, quat.conjugate([0, 0, 0, 1], above.rotation)) as Vec3;

  const sampler = new TrackSampler();
  const read = (property: 'position' | 'rotation'): number[] => {
    const value = Float64Array.from(model.nodes[root][property]);
    for (const track of taken)
      if (track.property === property)
        sampler.sample({ ...track, slot: slotOf(value.length, property) }, value);
    return [...value];
  };
  sampler.time = 0;
  const start = vec3.transformMat4([0, 0, 0], read('position') as Vec3, toModel);
  const unturn = quat.conjugate([0, 0, 0, 1], read('rotation') as Quat);

  const [path, positions, rotations] = [4, 3, 4].map((size) => new Float32Array(times.length * size));
  let yaw = 0;
  times.forEach((time, key) => {
    sampler.time = time;
    const place = vec3.transformMat4([0, 0, 0], read('position') as Vec3, toModel);
    const rotation = read('rotation') as Quat;
    const [x, y, z, w] = quat.multiply([0, 0, 0, 1], rotation, unturn) as Quat;
    const twist = 2 * atan2(vec3.dot([x, y, z], up), w);
    yaw = twist + 2 * Math.PI * Math.round((yaw - twist) / (2 * Math.PI));
    const stays: Vec3 = [start[0], vertical ? start[1] : place[1], start[2]];
    const swung = vec3.transformQuat([0, 0, 0], stays, fromAxisAngle([0, 0, 0, 1], Y_AXIS, yaw));
    path.set([place[0] - swung[0], place[1] - stays[1], place[2] - swung[2], yaw], key * 4);
    positions.set(vec3.transformMat4(stays, stays, toParent), key * 3);
    rotations.set(quat.multiply(rotation, fromAxisAngle([0, 0, 0, 1], up, -yaw), rotation), key * 4);
  });

  const shape = { times, interpolation: 'linear' } as const;
  const tracks = clip.tracks.filter((track) => !isTaken(track));
  tracks.push({ ...shape, node: root, property: 'position', values: positions });
  if (turn) tracks.push({ ...shape, node: root, property: 'rotation', values: rotations });
  return { tracks, rootPath: { ...shape, values: path, slot: slotOf(4) } };
}

function slotOf(size: number, property?: string): BoundTrack['slot'] {
  return {
    index: 0,
    node: 0,
    mixing: property === 'rotation' ? 'rotation' : 'numbers',
    kind: 0,
    at: 0,
    size,
  };
}
