import { vec3, vec4 } from 'gl-matrix';
import type { Geometry } from '../../../frame/features/geometry';
import { Hasher } from '../../../math/hasher';
import { memoize } from '../../../math/memoize';
import { PlacedMesh } from '../queries/placed-mesh';

/** Something that shapes the tiles that it reaches into. It never changes. */
export interface Part {
  /** The lowest x, y and z, then the highest. */
  readonly box: ArrayLike<number>;
  /** Follows from its shape and its place alone, so it is the same on every machine. */
  readonly digest: string;
}

/** One of the level's meshes, as it was at some moment. */
export interface Piece extends Part {
  readonly mesh: PlacedMesh;
}

const digestOf = memoize(({ positions, indices }: Geometry) =>
  new Hasher()
    .numbers(positions)
    .numbers(indices ?? new Uint8Array())
    .digest(),
);

const made = new WeakMap<PlacedMesh, Piece>();

/** The same object for as long as the mesh stays as it is. */
export function pieceOf(live: PlacedMesh): Piece {
  const known = made.get(live);
  if (known?.mesh.placedAt === live.placedAt && known.mesh.geometry === live.geometry) return known;
  const mesh = Object.assign(new PlacedMesh(live.entity), { geometry: live.geometry });
  const { position, rotation, scale } = live.placement;
  vec3.copy(mesh.placement.position, position);
  vec4.copy(mesh.placement.rotation, rotation);
  vec3.copy(mesh.placement.scale, scale);
  const box = new Float64Array(6);
  mesh.update(box, 0);
  const hasher = new Hasher().string(digestOf(mesh.geometry));
  for (const value of [...position, ...rotation, ...scale]) hasher.number(value);
  const digest = hasher.digest();
  const piece = known?.digest === digest ? known : { mesh, box, digest };
  Object.assign(piece.mesh, { geometry: live.geometry, placedAt: live.placedAt });
  made.set(live, piece);
  return piece;
}
