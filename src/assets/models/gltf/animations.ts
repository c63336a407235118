import type { GLTF } from '@gltf-transform/core';
import { describe } from '../../../errors';
import type { AnimationClip, AnimationTrack } from '../model-data';
import { damaged, extensionOf, item } from './fields';
import type { GltfFile } from './gltf-file';
import { countTargets } from './morph-targets';

const PROPERTIES = new Map<string, AnimationTrack['property']>([
  ['translation', 'position'],
  ['rotation', 'rotation'],
  ['scale', 'scale'],
  ['weights', 'weights'],
  ['extensions/KHR_node_visibility/visible', 'visible'],
]);
const INTERPOLATIONS = new Map<string, AnimationTrack['interpolation']>([
  ['STEP', 'step'],
  ['LINEAR', 'linear'],
  ['CUBICSPLINE', 'cubic'],
]);

/** `places` gives the model's number for each of the file's nodes that it has. */
export function readAnimations(
  file: GltfFile,
  places: ReadonlyMap<number, number>,
): Map<string, AnimationClip> {
  const clips = new Map<string, AnimationClip>();
  // Tracks share accessors, and each is checked once.
  const [goodTimes, goodValues] = [new Set<Float32Array>(), new Set<Float32Array>()];
  file.json.animations?.forEach(({ name, channels, samplers }, index) => {
    const fault = (what: string): Error => damaged(`its animation ${name ? describe(name) : index} ${what}`);
    const tracks: AnimationTrack[] = [];
    let duration = 0;
    for (const { target: written, sampler } of channels) {
      const target = followPointer(file, written);
      const {
        input,
        output,
        interpolation: method = 'LINEAR',
      } = item(samplers, sampler, 'animation sampler');
      const times = file.read(input, 'times', 1).values;
      if (!goodTimes.has(times) && !times.every((time, i) => Number.isFinite(time) && !(time < times[i - 1])))
        throw fault('has times that do not ascend');
      goodTimes.add(times);
      duration = Math.max(duration, times.at(-1) ?? 0);

      if (target.node !== undefined) item(file.json.nodes, target.node, 'node');
      const [node, property] = [places.get(target.node!), PROPERTIES.get(target.path)];
      if (node === undefined || !property || !times.length) continue;
      const interpolation = INTERPOLATIONS.get(method);
      if (!interpolation) throw fault(`has the unknown interpolation ${describe(method)}`);
      const isValue = property === 'weights' || property === 'visible';
      const { mesh } = file.json.nodes![target.node!];
      const targets = property === 'weights' && countTargets(file.json.meshes?.[mesh!]);
      if (targets === 0) continue;
      const stored = file.read(output, `a ${property}`, isValue ? 1 : property === 'rotation' ? 4 : 3);
      const [values, size] = [stored.values, targets || stored.size];
      if (values.length < times.length * size * (interpolation === 'cubic' ? 3 : 1))
        throw fault('has fewer values than times');
      if (!goodValues.has(values) && !values.every(Number.isFinite))
        throw fault('has a value that is not a number');
      goodValues.add(values);
      tracks.push({ node, property, interpolation, times, values });
    }
    let unique = String(name || index);
    while (clips.has(unique)) unique += ` ${index}`;
    clips.set(unique, { duration, tracks });
  });
  return clips;
}

/** A channel may say what it animates by a path into the file. */
function followPointer(
  file: GltfFile,
  target: GLTF.IAnimationChannelTarget,
): { node?: number; path: string } {
  const pointer = extensionOf<{ pointer?: string }>(target, 'KHR_animation_pointer')?.pointer;
  if (pointer === undefined) return target;
  const [, node, path] = /^\/nodes\/(\d+)\/(.+)$/.exec(pointer) ?? [];
  if (PROPERTIES.has(path)) return { node: Number(node), path };
  file.files.warn(`Its animation of ${String(pointer).replace(/\/\d+/g, '/*')} is left out.`);
  return { path: '' };
}
