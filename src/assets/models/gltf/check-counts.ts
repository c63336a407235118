import { Accessor, type GLTF } from '@gltf-transform/core';
import { checkLimit } from '../limits';
import { item } from './fields';
import { type ListedNode, instanceAccessors } from './nodes';
import { countCorners } from './primitives';

const USED_ATTRIBUTES = /^(POSITION|NORMAL|TANGENT|TEXCOORD_[01]|(COLOR|JOINTS|WEIGHTS)_0)$/;

export const drawnPrimitives = (json: GLTF.IGLTF, mesh: number): GLTF.IMeshPrimitive[] =>
  item(json.meshes, mesh, 'mesh').primitives.filter(({ attributes }) => attributes.POSITION !== undefined);

/** Refuses a scene that is past a limit from its JSON alone, before any buffer is fetched or decoded. */
export function checkCounts(json: GLTF.IGLTF, listed: readonly ListedNode[]): void {
  const countOf = (accessor: number): number => item(json.accessors, accessor, 'accessor').count;
  const partCounts = new Map<number, number>();
  let [nodes, meshes, numbers] = [listed.length, 0, 0];

  const countNumbers = (primitive: GLTF.IMeshPrimitive): number => {
    const { attributes, indices = attributes.POSITION } = primitive;
    const corners = countCorners(primitive, countOf(indices));
    // Of a list of vertices that many primitives share, each keeps at most one for each corner.
    const vertices = Math.min(countOf(attributes.POSITION), corners);
    const offsets = (primitive.targets?.length ?? 0) * vertices * 6;
    return Object.entries(attributes)
      .filter(([name]) => USED_ATTRIBUTES.test(name))
      .map(([, accessor]) => Accessor.getElementSize(item(json.accessors, accessor, 'accessor').type))
      .reduce((sum, size) => sum + size * vertices, corners + offsets);
  };

  for (const { index, shown } of listed) {
    const node = json.nodes![index];
    const mesh = shown ? (node.mesh ?? undefined) : undefined;
    if (mesh === undefined) continue;
    if (!partCounts.has(mesh)) {
      const primitives = drawnPrimitives(json, mesh);
      partCounts.set(mesh, primitives.length);
      for (const primitive of primitives)
        checkLimit('numbers in its meshes', (numbers += countNumbers(primitive)));
    }
    const parts = partCounts.get(mesh)!;
    if (!parts) continue;
    const instances = Math.max(
      ...instanceAccessors(node).map((accessor) => (accessor === undefined ? 0 : countOf(accessor))),
    );
    checkLimit('nodes', (nodes += instances));
    checkLimit('meshes to spawn', (meshes += parts * (instances || 1)));
  }
}
