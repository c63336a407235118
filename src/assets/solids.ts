// Every solid is centred on the origin, stands along y, and by default fits a cube of side 1.
import { vec3 } from 'gl-matrix';
import { checkOptions, describe, usageError } from '../errors';
import type { Vec3 } from '../math/rotation';
import { TAU } from '../math/scalar';
import { cos, sin } from '../math/trigonometry';
import { type GeometryAsset, generatedGeometry } from './geometry';

/** A sheet seen from its front: `u` runs right and `v` down, both from 0 to 1. */
interface Patch {
  readonly columns: number;
  readonly rows: number;
  at(u: number, v: number): { position: Vec3; normal: Vec3; uv?: [number, number] };
}

const MAX_SEGMENTS = 1024;

function solid<Options extends Record<string, number>>(
  name: string,
  defaults: Options,
  patches: (options: Options) => Patch[],
): (options?: Partial<Options>) => GeometryAsset {
  return (given = {}) => {
    checkOptions(name, given, Object.keys(defaults));
    const options = { ...defaults };
    // It takes three sides to go round anything.
    const fewest = Math.min(3, defaults.segments);
    for (const [key, value] of Object.entries(given)) {
      if (value === undefined) continue;
      const isCount = key === 'segments';
      const isValid = isCount
        ? Number.isInteger(value) && value >= fewest && value <= MAX_SEGMENTS
        : Number.isFinite(value) && value >= 0;
      if (!isValid) {
        const remedy = isCount ? `a whole number from ${fewest} to ${MAX_SEGMENTS}` : 'a length of 0 or more';
        throw usageError(`${name}() got ${describe(value)} as its ${key}. Give ${remedy}.`);
      }
      Object.assign(options, { [key]: value });
    }
    return generatedGeometry(`${name}()`, () => stitch(patches(options)));
  };
}

function stitch(patches: readonly Patch[]): Record<'positions' | 'normals' | 'uvs' | 'indices', number[]> {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  const place = (vertex: number): Vec3 => positions.slice(vertex * 3, vertex * 3 + 3) as Vec3;
  // Where a patch closes to a point, one of each cell's triangles has no area.
  const addTriangle = (...corners: number[]): void => {
    const sides = corners.map((corner, i) =>
      vec3.squaredDistance(place(corner), place(corners[(i + 1) % 3])),
    );
    if (Math.min(...sides) > Math.max(...sides) * 1e-20) indices.push(...corners);
  };
  for (const { columns, rows, at } of patches) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const { position, normal, uv = [column / columns, row / rows] } = at(column / columns, row / rows);
        const vertex = positions.push(...position) / 3 - 1;
        normals.push(...vec3.normalize(normal, normal));
        uvs.push(...uv);
        if (!row || !column) continue;
        const above = vertex - columns - 1;
        addTriangle(above - 1, vertex - 1, vertex);
        addTriangle(above - 1, vertex, above);
      }
    }
  }
  return { positions, normals, uvs, indices };
}

/** The side of a box of `size` that faces along `right` × `up`. */
function side(size: Vec3, right: Vec3, up: Vec3, segments = 1): Patch {
  const normal = vec3.cross([0, 0, 0], right, up) as Vec3;
  const at: Patch['at'] = (u, v) => ({
    position: size.map(
      (length, i) => length * (normal[i] / 2 + right[i] * (u - 0.5) + up[i] * (0.5 - v)),
    ) as Vec3,
    normal,
  });
  return { columns: segments, rows: segments, at };
}

/** Turns an outline about y. `profile` gives, from the top down, a radius, a height and the normal's two parts. */
function lathe(
  columns: number,
  rows: number,
  profile: (v: number) => [number, number, number, number],
): Patch {
  const at: Patch['at'] = (u, v) => {
    const [radius, y, outwards, upwards] = profile(v);
    // The seam is at the back, and both of its sides must round alike.
    const [x, z] = [-sin((u % 1) * TAU), -cos((u % 1) * TAU)];
    return { position: [x * radius, y, z * radius], normal: [x * outwards, upwards, z * outwards] };
  };
  return { columns, rows, at };
}

function cap(segments: number, radius: number, y: number, facing: 1 | -1): Patch {
  const disc = lathe(segments, 1, (v) => [radius * (facing > 0 ? v : 1 - v), y, 0, facing]);
  const at: Patch['at'] = (u, v) => {
    const vertex = disc.at(u, v);
    const [x, , z] = vertex.position;
    return { ...vertex, uv: [0.5 + x / (2 * radius), 0.5 + (z * facing) / (2 * radius)] };
  };
  return { ...disc, at };
}

function taper(top: number, bottom: number, height: number, segments: number): Patch[] {
  // Several rows hide the twist in the normals of a narrowing side.
  const rows = top === bottom ? 1 : 4;
  return [
    lathe(segments, rows, (v) => [top + (bottom - top) * v, height * (0.5 - v), height, bottom - top]),
    ...(top ? [cap(segments, top, height / 2, 1)] : []),
    ...(bottom ? [cap(segments, bottom, -height / 2, -1)] : []),
  ];
}

/** The geometry of a box. */
export const box = solid('box', { width: 1, height: 1, depth: 1 }, ({ width, height, depth }) =>
  [1, -1].flatMap((sign) => {
    const size: Vec3 = [width, height, depth];
    return [
      side(size, [sign, 0, 0], [0, 1, 0]),
      side(size, [0, 0, -sign], [0, 1, 0]),
      side(size, [1, 0, 0], [0, 0, -sign]),
    ];
  }),
);

/** Lies flat, facing up. */
export const plane = solid('plane', { width: 1, depth: 1, segments: 1 }, ({ width, depth, segments }) => [
  side([width, 0, depth], [1, 0, 0], [0, 0, -1], segments),
]);

/** The geometry of a sphere. */
export const sphere = solid('sphere', { radius: 0.5, segments: 32 }, ({ radius, segments }) => [
  lathe(segments, Math.ceil(segments / 2), (v) => {
    // The sine of π is not quite 0, which would leave a pinhole.
    const [outwards, upwards] = [sin((v % 1) * Math.PI), cos(v * Math.PI)];
    return [outwards * radius, upwards * radius, outwards, upwards];
  }),
]);

/** The geometry of a cylinder that stands along y. */
export const cylinder = solid(
  'cylinder',
  { radius: 0.5, height: 1, segments: 32 },
  ({ radius, height, segments }) => taper(radius, radius, height, segments),
);

/** The geometry of a cone that stands along y. */
export const cone = solid('cone', { radius: 0.5, height: 1, segments: 32 }, ({ radius, height, segments }) =>
  taper(0, radius, height, segments),
);

/** A cylinder with round ends, like a `Walker`. `height` includes them, and counts as at least twice the radius. */
export const capsule = solid(
  'capsule',
  { radius: 0.25, height: 1, segments: 32 },
  ({ radius, height, segments }) => {
    const half = Math.max(height / 2 - radius, 0);
    const rows = Math.ceil(segments / 4);
    const end = (side: 1 | -1): Patch =>
      lathe(segments, rows, (v) => {
        const fromPole = ((side > 0 ? v : 1 - v) * Math.PI) / 2;
        const [outwards, upwards] = [sin(fromPole), side * sin(Math.PI / 2 - fromPole)];
        return [outwards * radius, side * half + upwards * radius, outwards, upwards];
      });
    const middle = lathe(segments, 1, (v) => [radius, half * (1 - 2 * v), 1, 0]);
    // One image runs from pole to pole, by the length of the outline.
    const share = 1 / (2 + (4 * half) / (Math.PI * radius)) || 0;
    return [band(end(1), 0, share), band(middle, share, 1 - share), band(end(-1), 1 - share, 1)];
  },
);

/** Gives a patch the part of the image between two heights. */
function band(patch: Patch, top: number, bottom: number): Patch {
  return { ...patch, at: (u, v) => ({ ...patch.at(u, v), uv: [u, top + (bottom - top) * v] }) };
}

/** `radius` reaches to the middle of the tube, and `tube` is the tube's own. */
export const torus = solid(
  'torus',
  { radius: 0.375, tube: 0.125, segments: 32 },
  ({ radius, tube, segments }) => [
    lathe(segments, Math.max(3, Math.ceil(segments / 2)), (v) => {
      const [outwards, upwards] = [-cos((v % 1) * TAU), sin((v % 1) * TAU)];
      return [radius + outwards * tube, upwards * tube, outwards, upwards];
    }),
  ],
);
