import { mat3, mat4, vec3 } from 'gl-matrix';
import { buildGeometry } from '../../../assets/geometry';
import { checkLimit } from '../../../assets/models/limits';
import { measureTargets } from '../../../assets/models/measure-targets';
import type { ModelData, ModelNode } from '../../../assets/models/model-data';
import { createMatrix } from '../../../frame/camera';
import { ATTRIBUTE_NAMES, type Geometry } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';
import { matrixOf, placementOf, restMatrices } from '../meshes/rest-pose';

/** Less than this does not show, and is not worth a copy of the mesh. */
const TOLERANCE = 1e-3;
const IDENTITY = mat4.identity(new Float32Array(16)) as Float32Array;

/**
 * A turned node in an unevenly scaled parent is slanted, which entities cannot be. This puts the slant of the
 * rest pose into the vertices, or for a joint, into its skin.
 */
export function bakeShear(model: ModelData): ModelData {
  const corrections = findCorrections(model.nodes);
  if (!corrections.some(Boolean)) return model;
  const parts = [...model.parts];
  let size = 0;
  const nodes = model.nodes.map((node, index) => {
    const correction = corrections[index];
    if (!correction || node.skin !== undefined) return node;
    const slant = (part: number): number => {
      const { geometry } = parts[part];
      for (const name of [...ATTRIBUTE_NAMES, 'indices'] as const) size += geometry[name]?.length ?? 0;
      size += geometry.targets?.offsets.length ?? 0;
      checkLimit('numbers in its meshes', size);
      return parts.push({ ...parts[part], geometry: transformGeometry(geometry, correction) }) - 1;
    };
    return { ...node, parts: node.parts.map(slant) };
  });
  const skins = model.skins.map(({ joints, inverseBindMatrices: original }) => {
    const inverseBindMatrices = original.slice(0, joints.length * 16);
    joints.forEach((joint, i) => {
      const matrix = inverseBindMatrices.subarray(i * 16, i * 16 + 16);
      mat4.multiply(matrix, corrections[joint] ?? IDENTITY, matrix);
    });
    return { joints, inverseBindMatrices };
  });
  return { ...model, parts, nodes, skins };
}

/** For each node that needs one, the matrix from where its entity puts things to where the file does. */
function findCorrections(nodes: readonly ModelNode[]): (mat4 | undefined)[] {
  const inFile = nodes.map((node) => matrixOf(placementOf(node)));
  return restMatrices(nodes).map((ofEntity, index) => {
    const { parent } = nodes[index];
    if (parent < 0) return undefined;
    const matrix = mat4.multiply(inFile[index], inFile[parent], inFile[index]);
    const inverse = mat4.invert(createMatrix(), ofEntity);
    const correction = inverse && mat4.multiply(inverse, inverse, matrix);
    return IDENTITY.some((value, i) => correction && Math.abs(correction[i] - value) > TOLERANCE)
      ? correction!
      : undefined;
  });
}

function transformGeometry(geometry: Geometry, matrix: mat4): Geometry {
  const vector: Vec3 = [0, 0, 0];
  const map = (
    values: Float32Array | undefined,
    size: number,
    move: () => unknown,
  ): Float32Array | undefined => {
    const moved = values?.slice();
    for (let at = 0; moved && at < moved.length; at += size) {
      vec3.set(vector, moved[at], moved[at + 1], moved[at + 2]);
      move();
      moved.set(vector, at);
    }
    return moved;
  };
  const turn = (by: mat3) => () => vec3.normalize(vector, vec3.transformMat3(vector, vector, by));
  const axes = mat3.fromMat4(mat3.create(), matrix);
  const { mode, indices, uvs, secondUvs, colors, targets } = geometry;
  const forNormals = mat3.normalFromMat4(mat3.create(), matrix) ?? axes;
  const slanted = buildGeometry({
    ...{ mode, indices, uvs, secondUvs, colors, colorSpace: 'linear' },
    positions: map(geometry.positions, 3, () => vec3.transformMat4(vector, vector, matrix))!,
    normals: map(geometry.normals, 3, turn(forNormals)),
    tangents: map(geometry.tangents, 4, turn(axes)),
  });
  if (!targets) return slanted;
  const count = geometry.positions.length / 3;
  const normal: Vec3 = [0, 0, 0];
  let index = 0;
  const offsets = map(targets.offsets, 3, () => {
    const [list, at] = [Math.floor(index / count), (index++ % count) * 3];
    if (!targets.hasNormals || list % 2 === 0) return vec3.transformMat3(vector, vector, axes);
    // An offset is scaled as its normal was, on the way back to a length of 1.
    vec3.transformMat3(normal, geometry.normals!.subarray(at, at + 3), forNormals);
    return vec3.scale(vector, vec3.transformMat3(vector, vector, forNormals), 1 / (vec3.length(normal) || 1));
  })!;
  return { ...slanted, targets: measureTargets(offsets, targets.reaches.length, targets.hasNormals) };
}
