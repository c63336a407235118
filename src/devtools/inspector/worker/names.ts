import type { Entity } from '../../../ecs/entity';
import { DynamicGeometry, Mesh, ModelPart } from '../../../systems/3d/meshes/mesh';
import { partOf } from '../../../systems/3d/meshes/mesh-geometry';
import type { World } from '../../../systems/core/world';

export interface MeshNames {
  readonly geometry: string;
  readonly material: string;
}

/** The asset that each texture, or other thing that the page holds, belongs to. Those of one asset are numbered. */
export function nameMedia({ assets }: World): Map<number, string> {
  return new Map(
    assets.declared.flatMap(([name, source]) => {
      const media = assets.library.peek(source)?.media ?? [];
      return media.map((id, i) => [id, media.length > 1 ? `${name} (image ${i + 1})` : name] as const);
    }),
  );
}

/** What the game calls a mesh's geometry and material. Undefined once the mesh is gone. */
export function nameMesh(world: World, entity: Entity): MeshNames | undefined {
  if (!world.isAlive(entity) || !world.has(entity, Mesh)) return undefined;
  const { geometry, material } = world.get(entity, Mesh);
  const part = world.has(entity, ModelPart) ? world.get(entity, ModelPart) : undefined;
  const ofModel = part && `part ${part.part} of ${part.model}`;
  const inFile = partOf(world, entity);
  return {
    geometry: world.has(entity, DynamicGeometry) ? `that of entity ${entity}` : (ofModel ?? String(geometry)),
    material: material ?? (inFile ? `${inFile.materialName || 'unnamed'} in its model` : 'the default'),
  };
}
