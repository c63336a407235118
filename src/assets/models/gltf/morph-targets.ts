import type { GLTF } from '@gltf-transform/core';
import { MAX_MORPH_OFFSETS, type MorphTargets } from '../../../frame/features/geometry';
import type { ModelPartData } from '../../model-parts';
import { measureTargets } from '../measure-targets';
import { numbers } from './fields';
import type { GltfFile } from './gltf-file';

/** Reads one accessor of a primitive, for the vertices that it keeps. */
type ReadOffsets = (accessor: number, name: string) => Float32Array;

export function readTargets(
  file: GltfFile,
  { targets, attributes }: GLTF.IMeshPrimitive,
  vertices: number,
  read: ReadOffsets,
): MorphTargets | undefined {
  if (!targets?.length) return undefined;
  if (targets.some((target) => Object.keys(target).some((name) => /^(COLOR|TEXCOORD)/.test(name))))
    file.files.warn('Its morph targets move vertices, but their colours and UVs are left out.');
  const hasNormals = attributes.NORMAL !== undefined && targets.some(({ NORMAL }) => NORMAL !== undefined);
  const names = hasNormals ? ['POSITION', 'NORMAL'] : ['POSITION'];
  const count = targets.length * names.length * vertices;
  if (count > MAX_MORPH_OFFSETS) {
    throw new Error(
      `one of its meshes has more than the limit of ${MAX_MORPH_OFFSETS} morph offsets. Remove targets, or split the mesh.`,
    );
  }
  const offsets = new Float32Array(count * 3);
  targets.forEach((target, i) =>
    names.forEach((name, j) => {
      if (target[name] !== undefined)
        offsets.set(read(target[name], name), (i * names.length + j) * vertices * 3);
    }),
  );
  return measureTargets(offsets, targets.length, hasNormals);
}

export function countTargets(mesh: GLTF.IMesh | undefined): number {
  return mesh?.primitives.reduce((most, { targets }) => Math.max(most, targets?.length ?? 0), 0) ?? 0;
}

/** The names of a mesh's targets, which exporters put in its extras, and their weights at rest. */
export function readMorph(mesh: GLTF.IMesh, given: unknown = mesh.weights): ModelPartData['morph'] {
  const count = countTargets(mesh);
  if (!count) return undefined;
  const listed = (mesh.extras?.targetNames ?? mesh.primitives[0].extras?.targetNames) as
    unknown[] | undefined;
  const names = new Set<string>();
  for (let i = 0; i < count; i++) {
    let name = String((Array.isArray(listed) && listed[i]) || i);
    // Weights are kept in plain objects, under these names.
    while (names.has(name) || name in Object.prototype) name += ` ${i}`;
    names.add(name);
  }
  const zeros = new Array<number>(count).fill(0);
  return {
    names: [...names],
    weights: numbers(Array.isArray(given) ? [...given, ...zeros] : given, zeros, 'list of morph weights'),
  };
}
