// An instance has a cost of its own, which outweighs that of a few vertices. So a crowd of small meshes is drawn from
// a buffer that holds their geometry many times over.
import { ATTRIBUTE_NAMES, type Geometry } from '../../frame/features/geometry';
import type { MeshSpan } from '../../frame/features/meshes';

export const COPIES = 64;
const MAX_VERTICES = 128;

export function isSmall({ mode, positions, targets }: Geometry): boolean {
  return mode === 'triangles' && !targets && positions.length <= MAX_VERTICES * 3;
}

/** A user's shader may count on `gl_VertexID` and `gl_InstanceID`. */
export function isWorthRepeating({ count, shader }: MeshSpan): boolean {
  return count >= COPIES * 2 && !shader;
}

export function repeat(geometry: Geometry): Geometry {
  const { indices, positions } = geometry;
  const attributes = ATTRIBUTE_NAMES.map((name) => {
    const values = geometry[name];
    return [
      name,
      values && new Float32Array(values.length * COPIES).map((_, i) => values[i % values.length]),
    ];
  });
  const shifted =
    indices &&
    new Uint32Array(indices.length * COPIES).map(
      (_, i) => indices[i % indices.length] + (Math.floor(i / indices.length) * positions.length) / 3,
    );
  return { ...geometry, ...Object.fromEntries(attributes), indices: shifted };
}
