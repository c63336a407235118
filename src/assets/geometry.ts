import { vec3 } from 'gl-matrix';
import { checkOptions, describe, unknownName, usageError } from '../errors';
import {
  ATTRIBUTE_NAMES,
  ATTRIBUTE_SIZES,
  type AttributeName,
  type Bounds,
  type Geometry,
} from '../frame/features/geometry';
import { toLinear } from '../math/linear-color';
import type { Vec3 } from '../math/rotation';
import type { AssetSource } from './source';

/** What `geometry` and the solids, such as `box`, declare. */
export type GeometryAsset = AssetSource<'geometry', Geometry>;

/** Flat arrays of numbers, with an entry for each vertex. */
export interface GeometryData {
  /** `triangles` by default, whose front faces wind anticlockwise. */
  mode?: Geometry['mode'];
  /** x, y and z. */
  positions: ArrayLike<number>;
  /** Without them, the vertices are taken in order. */
  indices?: ArrayLike<number>;
  /** x, y and z, or how to compute them; `flat` by default. */
  normals?: ArrayLike<number> | 'flat' | 'smooth';
  tangents?: ArrayLike<number>;
  /** From the image's top left. */
  uvs?: ArrayLike<number>;
  secondUvs?: ArrayLike<number>;
  /** RGB or RGBA, from 0 to 1. */
  colors?: ArrayLike<number>;
  /** Of `colors`; `srgb` by default. */
  colorSpace?: 'srgb' | 'linear';
  joints?: ArrayLike<number>;
  weights?: ArrayLike<number>;
}

const VERTICES_PER_ELEMENT = { triangles: 3, lines: 2, points: 1 };

/** Geometry from arrays, for meshes to share. For some that changes, see `DynamicGeometry`. */
export function geometry(data: GeometryData): GeometryAsset {
  return generatedGeometry('arrays', () => data);
}

/** Puts off the work until the game loads, so that a page which imports the declarations does none. */
export function generatedGeometry(origin: string, make: () => GeometryData): GeometryAsset {
  return { kind: 'geometry', origin, lazy: false, load: async () => buildGeometry(make()) };
}

/** Checks and copies the arrays, and computes what they leave out. */
export function buildGeometry(data: GeometryData): Geometry {
  checkOptions('geometry', data, [...ATTRIBUTE_NAMES, 'mode', 'indices', 'colorSpace']);
  const { mode = 'triangles', normals = 'flat' } = data;
  if (!Object.hasOwn(VERTICES_PER_ELEMENT, mode))
    throw unknownName('geometry mode', mode, Object.keys(VERTICES_PER_ELEMENT));
  if (typeof normals === 'string' && normals !== 'flat' && normals !== 'smooth') {
    throw unknownName('kind of normals', normals, ['flat', 'smooth']);
  }
  const count = data.positions?.length / 3;
  if (!Number.isInteger(count)) {
    throw usageError(
      `The geometry's positions hold ${data.positions?.length} numbers. Give x, y and z for each vertex.`,
    );
  }
  const attributes: Partial<Record<AttributeName, Float32Array>> = {};
  for (const name of ATTRIBUTE_NAMES) {
    const values =
      name === 'colors' && data.colors ? toRgba(data.colors, count, data.colorSpace) : data[name];
    if (values !== undefined && typeof values !== 'string')
      attributes[name] = checkAttribute(name, values, count);
  }
  const positions = attributes.positions!;
  const indices = data.indices && checkIndices(data.indices, count);
  const listed = indices?.length ?? count;
  if (listed % VERTICES_PER_ELEMENT[mode]) {
    throw usageError(
      `The geometry lists ${listed} vertices, but ${mode} take ${VERTICES_PER_ELEMENT[mode]} each. Complete the last one.`,
    );
  }
  if (normals === 'smooth' && mode === 'triangles') attributes.normals = smoothNormals(positions, indices);
  return { ...attributes, mode, positions, indices, bounds: boundsOf(positions) };
}

function checkAttribute(name: AttributeName, values: ArrayLike<number>, count: number): Float32Array {
  const size = ATTRIBUTE_SIZES[name];
  if (values.length !== count * size) {
    throw usageError(
      `The geometry has ${count} vertices, but its ${name} hold ${values.length} numbers. Give ${size} for each.`,
    );
  }
  const copy = new Float32Array(values);
  const bad = copy.findIndex((value) => !Number.isFinite(value));
  if (bad < 0) return copy;
  throw usageError(
    `The geometry's ${name} hold ${describe(values[bad])} at index ${bad}. Give a flat array of finite numbers.`,
  );
}

function checkIndices(indices: ArrayLike<number>, count: number): Uint32Array {
  const copy = new Uint32Array(indices);
  const bad = copy.findIndex((index, i) => index >= count || index !== indices[i]);
  if (bad < 0) return copy;
  throw usageError(
    `The geometry's indices hold ${describe(indices[bad])} at index ${bad}. Its vertices are numbered 0 to ${count - 1}.`,
  );
}

function toRgba(
  colors: ArrayLike<number>,
  count: number,
  space: GeometryData['colorSpace'],
): ArrayLike<number> {
  const size = colors.length / count;
  if (size !== 3 && size !== 4) return colors;
  const rgba = new Float32Array(count * 4).fill(1);
  for (let i = 0; i < colors.length; i++) {
    const channel = i % size;
    rgba[Math.floor(i / size) * 4 + channel] =
      channel < 3 && space !== 'linear' ? toLinear(colors[i]) : colors[i];
  }
  return rgba;
}

/** Averages the faces around each vertex by their area. Without indices, vertices at one place count as one. */
function smoothNormals(positions: Float32Array, indices: Uint32Array | undefined): Float32Array {
  const corners = indices ?? weld(positions);
  const normals = new Float32Array(positions.length);
  const [u, v] = [0, 0].map((): Vec3 => [0, 0, 0]);
  for (let i = 0; i < corners.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      u[axis] = positions[corners[i + 1] * 3 + axis] - positions[corners[i] * 3 + axis];
      v[axis] = positions[corners[i + 2] * 3 + axis] - positions[corners[i] * 3 + axis];
    }
    vec3.cross(u, u, v);
    for (let j = 0; j < 9; j++) normals[corners[i + (j % 3)] * 3 + Math.floor(j / 3)] += u[Math.floor(j / 3)];
  }
  for (let vertex = 0; vertex * 3 < normals.length; vertex++) {
    const from = (indices ? vertex : corners[vertex]) * 3;
    for (let axis = 0; axis < 3; axis++) u[axis] = normals[from + axis];
    normals.set(vec3.normalize(u, u), vertex * 3);
  }
  return normals;
}

/** For each vertex, the first at the same place. */
function weld(positions: Float32Array): Uint32Array {
  const firstAt = new Map<string, number>();
  return Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const place = `${positions[vertex * 3]} ${positions[vertex * 3 + 1]} ${positions[vertex * 3 + 2]}`;
    if (!firstAt.has(place)) firstAt.set(place, vertex);
    return firstAt.get(place)!;
  });
}

function boundsOf(positions: Float32Array): Bounds {
  const [min, max] = [0, 0].map((): Vec3 => [positions[0] ?? 0, positions[1] ?? 0, positions[2] ?? 0]);
  for (let i = 0; i < positions.length; i++) {
    min[i % 3] = Math.min(min[i % 3], positions[i]);
    max[i % 3] = Math.max(max[i % 3], positions[i]);
  }
  return { min, max };
}
