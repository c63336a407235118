import type { GLTF } from '@gltf-transform/core';
import { describe } from '../../../errors';
import type { Geometry } from '../../../frame/features/geometry';
import { buildGeometry } from '../../geometry';
import { damaged } from './fields';
import type { GltfFile } from './gltf-file';
import { readTargets } from './morph-targets';

interface Topology {
  readonly mode: Geometry['mode'];
  /** How many corners a list of `n` vertices makes, and where in that list corner `i` is. */
  corners(n: number): number;
  at(i: number, n: number): number;
}

const third = (i: number): number => Math.floor(i / 3);

/** By glTF's mode: points, lines, line loop, line strip, triangles, triangle strip and triangle fan. */
const TOPOLOGIES: Topology[] = [
  { mode: 'points', corners: (n) => n, at: (i) => i },
  { mode: 'lines', corners: (n) => n - (n % 2), at: (i) => i },
  { mode: 'lines', corners: (n) => n * 2, at: (i, n) => ((i + 1) >> 1) % n },
  { mode: 'lines', corners: (n) => (n - 1) * 2, at: (i) => (i + 1) >> 1 },
  { mode: 'triangles', corners: (n) => n - (n % 3), at: (i) => i },
  // Every other triangle of a strip is turned round, to face as the first does.
  {
    mode: 'triangles',
    corners: (n) => (n - 2) * 3,
    at: (i) => third(i) + (third(i) % 2 ? (3 - (i % 3)) % 3 : i % 3),
  },
  { mode: 'triangles', corners: (n) => (n - 2) * 3, at: (i) => (i % 3 ? third(i) + (i % 3) : 0) },
];

/** How many corners a primitive's list of so many vertices makes. */
export function countCorners({ mode = 4 }: GLTF.IMeshPrimitive, length: number): number {
  return Math.max(0, topologyOf(mode).corners(length));
}

function topologyOf(mode: number): Topology {
  if (Number.isInteger(mode) && TOPOLOGIES[mode]) return TOPOLOGIES[mode];
  throw damaged(`it has a primitive of the unknown mode ${describe(mode)}`);
}

export function readPrimitive(
  file: GltfFile,
  primitive: GLTF.IMeshPrimitive,
  uvSets: readonly number[],
): Geometry {
  const { attributes, mode = 4 } = primitive;
  const topology = topologyOf(mode);

  const count = file.read(attributes.POSITION, 'positions', 3).values.length / 3;
  const listed = primitive.indices === undefined ? undefined : file.indices(primitive.indices);
  const length = listed?.length ?? count;
  const indices = new Uint32Array(countCorners(primitive, length));
  for (let i = 0; i < indices.length; i++) {
    const vertex = listed ? listed[topology.at(i, length)] : topology.at(i, length);
    if (!(vertex >= 0 && vertex < count))
      throw damaged(`its accessor ${primitive.indices} lists vertex ${vertex} of a mesh that has ${count}`);
    indices[i] = vertex;
  }
  // Many primitives may share one long list of vertices, which each must not copy whole.
  const kept = indices.length < count ? renumber(indices) : undefined;

  const read = (accessor: number, name: string, sizes = [3]): Float32Array => {
    const { values, size } = file.read(accessor, name, ...sizes);
    if (values.length < count * size)
      throw damaged(`its accessor ${accessor} has fewer ${name} than POSITION`);
    const own = kept ? gather(values, size, kept) : values.subarray(0, count * size);
    if (own.every(Number.isFinite)) return own;
    if (name === 'POSITION') throw damaged(`its accessor ${accessor} has a position that is not a number`);
    file.files.warn(`Some of its ${name} values are not numbers, and count as 0.`);
    return own.map((value) => (Number.isFinite(value) ? value : 0));
  };
  const attribute = (name: string, ...sizes: number[]): Float32Array | undefined =>
    attributes[name] === undefined ? undefined : read(attributes[name], name, sizes);
  const normals = attribute('NORMAL', 3);
  const [uvs, secondUvs] = uvSets.map((set) => attribute(`TEXCOORD_${set}`, 2));
  const influences: Influences[] = [];
  for (let set = 0; `JOINTS_${set}` in attributes && `WEIGHTS_${set}` in attributes; set++)
    influences.push({ joints: attribute(`JOINTS_${set}`, 4)!, weights: attribute(`WEIGHTS_${set}`, 4)! });
  if (influences.length > 1) file.files.warn('Each of its vertices follows only its four strongest joints.');
  const geometry = buildGeometry({
    mode: topology.mode,
    positions: attribute('POSITION', 3)!,
    indices,
    normals,
    tangents: normals && attribute('TANGENT', 4),
    uvs,
    secondUvs,
    colors: attribute('COLOR_0', 3, 4),
    colorSpace: 'linear',
    ...(influences.length ? strongestFour(influences) : {}),
  });
  const targets = readTargets(file, primitive, geometry.positions.length / 3, read);
  return targets ? { ...geometry, targets } : geometry;
}

/** Numbers the vertices in order of use, and returns their old numbers. */
function renumber(indices: Uint32Array): number[] {
  const numbers = new Map<number, number>();
  indices.forEach((vertex, i) => {
    if (!numbers.has(vertex)) numbers.set(vertex, numbers.size);
    indices[i] = numbers.get(vertex)!;
  });
  return [...numbers.keys()];
}

function gather(values: Float32Array, size: number, vertices: readonly number[]): Float32Array {
  const gathered = new Float32Array(vertices.length * size);
  for (let i = 0; i < gathered.length; i++)
    gathered[i] = values[vertices[Math.floor(i / size)] * size + (i % size)];
  return gathered;
}

interface Influences {
  readonly joints: Float32Array;
  readonly weights: Float32Array;
}

/** Their weights add up to 1. A vertex that has none follows its first joint. */
function strongestFour([first, ...more]: Influences[]): Influences {
  const [joints, weights] = [first.joints.slice(), first.weights.map((weight) => Math.max(weight, 0))];
  for (let at = 0; at < weights.length; at += 4) {
    for (const other of more) {
      for (let i = at; i < at + 4; i++) {
        let weakest = at;
        for (let j = at + 1; j < at + 4; j++) if (weights[j] < weights[weakest]) weakest = j;
        if (other.weights[i] <= weights[weakest]) continue;
        joints[weakest] = other.joints[i];
        weights[weakest] = other.weights[i];
      }
    }
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    if (sum) for (let i = at; i < at + 4; i++) weights[i] /= sum;
    else weights[at] = 1;
  }
  return { joints, weights };
}
