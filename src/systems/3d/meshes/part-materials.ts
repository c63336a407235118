import type { Entity } from '../../../ecs/entity';
import type { Material } from '../../../frame/features/material';
import type { World } from '../../core/world';

/** The materials of models' meshes, with the game's variants and changes. */
export interface PartMaterials {
  /** Call once for each frame. Returns whether any spawned model has a look of its own. */
  begin(): boolean;
  /** Equal, within a frame, for meshes of one part that have equal materials. 0 for the usual one. */
  lookOf(mesh: Entity): number;
  materialOf(mesh: Entity): Material | undefined;
}

/** A model's declaration brings this, so that a game without models does not download it. */
export interface PartMaterialsSource {
  readonly partMaterials?: (world: World) => PartMaterials;
}

function create(world: World): PartMaterials | undefined {
  const sources = world.assets.declared.map(([, source]) => source as PartMaterialsSource);
  return sources.find((source) => source.partMaterials)?.partMaterials!(world);
}

export function partMaterialsOf(world: World): PartMaterials | undefined {
  return world.local(create);
}
