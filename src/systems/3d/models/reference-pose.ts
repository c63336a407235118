import type { ModelData } from '../../../assets/models/model-data';
import { clipOf } from './playback';
import { layoutOf } from './pose-layout';
import type { RiggedClip } from './rig';
import { TrackSampler } from './sample-track';

const poses = new WeakMap<RiggedClip, Float64Array>();

/** The pose from which an additive layer counts a clip: by default, the clip's own start. */
export function referencePose(model: ModelData, clip: RiggedClip): Float64Array {
  let pose = poses.get(clip);
  if (pose) return pose;
  const { rest, tracks } = layoutOf(model);
  const { reference } = clip;
  const sampler = new TrackSampler();
  sampler.time = reference?.time ?? 0;
  poses.set(clip, (pose = rest.slice()));
  for (const track of tracks.get(reference ? clipOf(model, reference.animation) : clip)!)
    sampler.sample(track, pose);
  return pose;
}
