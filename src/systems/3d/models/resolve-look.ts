import { type MaterialOptions, optionNames } from '../../../assets/material';
import type { NamedMaterial } from '../../../assets/model-parts';
import { changeMaterial } from '../../../assets/models/change-material';
import type { Texture } from '../../../assets/source';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { nearest } from '../../core/transform/ancestors';
import type { World } from '../../core/world';
import { ModelPart } from '../meshes/mesh';
import { modelCodeOf, partOf } from '../meshes/mesh-geometry';
import type { PartMaterials } from '../meshes/part-materials';
import { Model } from './model';
import { ModelLook, ModelMaterials } from './model-look';

/** The spawned model that a mesh belongs to, if that has a look of its own. */
function dressedModelOf(world: World, mesh: Entity): Entity | undefined {
  const root = world.has(mesh, ModelPart) && nearest(world, mesh, Model);
  if (!root || !world.has(root, ModelLook)) return undefined;
  return peekColumns(world, Model).asset[root] === peekColumns(world, ModelPart).model[mesh]
    ? root
    : undefined;
}

/** The file's material for a mesh, in its model's present variant. */
export function fileMaterialOf(world: World, mesh: Entity): NamedMaterial | undefined {
  const part = partOf(world, mesh);
  const root = part?.variants && dressedModelOf(world, mesh);
  return (root && part.variants!.get(peekColumns(world, ModelLook).variant[root])) || part;
}

export function partMaterials(world: World): PartMaterials {
  /** For this frame: each distinct look's number, and each model's. */
  const numbers = new Map<string, number>();
  const byModel = new Map<Entity, number>();
  const { assets } = world;
  return {
    begin() {
      numbers.clear();
      byModel.clear();
      return world.table(ModelLook).count > 0;
    },
    lookOf(mesh) {
      const root = dressedModelOf(world, mesh);
      const part = root && partOf(world, mesh);
      if (!root || !part) return 0;
      const { variant, materials } = peekColumns(world, ModelLook);
      if (!part.variants?.has(variant[root]) && !materials[root].has(part.materialName)) return 0;
      if (!byModel.has(root)) {
        const key = JSON.stringify([variant[root], ...materials[root]]);
        if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
        byModel.set(root, numbers.get(key)!);
      }
      return byModel.get(root)!;
    },
    materialOf(mesh) {
      const found = fileMaterialOf(world, mesh);
      if (!found) return undefined;
      const { material, materialName } = found;
      const asset = assets.nameOf(modelCodeOf(world, mesh))!;
      const forAll = (part: World): MaterialOptions | undefined =>
        part.resource(ModelMaterials).byAsset.get(asset)?.get(materialName);
      const root = dressedModelOf(world, mesh);
      const own = root && peekColumns(world, ModelLook).materials[root].get(materialName);
      // A patched file may have given the material another kind of shading, and a patched game lost an image.
      const changes = Object.entries({ ...forAll(world.shared), ...forAll(world), ...own }).filter(([key]) =>
        optionNames(material.shading).includes(key),
      );
      if (!changes.length) return material;
      return changeMaterial(material, Object.fromEntries(changes), (image) =>
        assets.has(image as string) ? (assets.valueOf<Texture>(assets.code(image))?.id ?? 0) : 0,
      );
    },
  };
}
