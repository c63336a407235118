import type { MaterialOptions } from '../../../assets/material';
import { changeMaterial } from '../../../assets/models/change-material';
import type { ModelData } from '../../../assets/models/model-data';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { data, string } from '../../../ecs/fields';
import { copyData } from '../../../ecs/plain-data';
import { resource } from '../../../ecs/resource';
import { unknownName } from '../../../errors';
import { MAP_NAMES } from '../../../frame/features/material';
import type { AssetRef } from '../../core/assets/assets';
import type { World } from '../../core/world';
import { dataOf } from './model';

/** By the material's name, with images given by name. */
type Changes = Map<string, MaterialOptions>;

/** How one spawned model differs from its file. `setVariant` and `setModelMaterial` write it. */
export const ModelLook = component('tandem:ModelLook', {
  /** Empty for the usual materials. */
  variant: string(),
  materials: data<Changes>(new Map()),
});

/** The changes that hold for every copy of a model. */
export const ModelMaterials = resource('tandem:ModelMaterials', {
  byAsset: data(new Map<string, Changes>()),
});

/** Dresses a spawned model in one of its file's variants, or with null, in its usual materials. */
export function setVariant(world: World, model: Entity, variant: string | null): void {
  const { variants } = dataOf(world, model);
  if (variant !== null && !variants.includes(variant)) throw unknownName('variant', variant, variants);
  world.add(model, ModelLook({ variant: variant ?? '' }));
}

/**
 * Changes a material of a model, by its name in the file: for one spawned model, or given the asset, for all of
 * them. Changes add up, and null undoes them. They are part of the world's state.
 */
export function setModelMaterial(
  world: World,
  model: Entity | AssetRef<'model', ModelData>,
  name: string,
  changes: MaterialOptions | null,
): void {
  const { assets } = world;
  if (typeof model === 'number') {
    const { materials } = dataOf(world, model);
    const own = world.has(model, ModelLook) ? world.get(model, ModelLook).materials : undefined;
    return void world.add(model, ModelLook({ materials: merge(world, materials, own, name, changes) }));
  }
  const asset = assets.nameOf(assets.code(model, 'model'))!;
  const { byAsset } = world.resource(ModelMaterials);
  byAsset.set(asset, merge(world, assets.get(model).materials, byAsset.get(asset), name, changes));
}

function merge(
  { assets }: World,
  materials: ModelData['materials'],
  before: Changes | undefined,
  name: string,
  changes: MaterialOptions | null,
): Changes {
  const material = materials.get(name);
  if (!material) throw unknownName('material', name, materials.keys());
  const after = new Map(before);
  after.delete(name);
  if (changes === null) return after;
  const merged = { ...before?.get(name), ...changes };
  for (const map of MAP_NAMES) {
    const image = merged[`${map}Map`];
    if (image) merged[`${map}Map`] = assets.nameOf(assets.code(image, 'image'));
  }
  // Built only to refuse a bad value now, in the system that gave it.
  changeMaterial(material, merged, () => 0);
  return after.set(name, copyData(merged, name));
}
