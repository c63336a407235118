import {
  type MapImage,
  type MaterialOptions,
  type MaterialRecipe,
  buildMaterial,
  optionNames,
} from '../../../assets/material';
import type { Texture } from '../../../assets/source';
import { data } from '../../../ecs/fields';
import { copyData } from '../../../ecs/plain-data';
import { resource } from '../../../ecs/resource';
import { MAP_NAMES, type Material } from '../../../frame/features/material';
import type { AssetRef } from '../../core/assets/assets';
import type { Load } from '../../core/load';
import type { World } from '../../core/world';

/** By material, with images given by name. */
const MaterialChanges = resource('tandem:MaterialChanges', {
  byName: data(new Map<string, MaterialOptions>()),
});

/** Changes a material for every mesh that uses it. The change is part of the world's state. */
export function setMaterial(
  world: World,
  material: AssetRef<'material', MaterialRecipe>,
  changes: MaterialOptions,
): void {
  const { assets } = world;
  const name = assets.nameOf(assets.code(material, 'material'))!;
  const { byName } = world.resource(MaterialChanges);
  const merged = { ...byName.get(name), ...changes };
  for (const map of MAP_NAMES) {
    const image = merged[`${map}Map`];
    if (image) merged[`${map}Map`] = assets.nameOf(assets.code(image, 'image'));
  }
  // Built only to refuse a bad value now, in the system that gave it.
  buildMaterial({ shading: assets.get(material).shading, options: merged }, () => 0);
  byName.set(name, copyData(merged, name));
}

/** The material behind a column's code, as it is now. */
export function resolveMaterial(world: World, code: number): Material | undefined {
  const { assets } = world;
  const recipe = assets.valueOf<MaterialRecipe>(code);
  if (!recipe) return undefined;
  const changesIn = (part: World): MaterialOptions | undefined =>
    part.resource(MaterialChanges).byName.get(assets.nameOf(code)!);
  const options = { ...recipe.options, ...changesIn(world.shared), ...changesIn(world) };
  const textureOf = (image: MapImage): number =>
    assets.valueOf<Texture>(assets.code(image, 'image'))?.id ?? 0;
  return buildMaterial({ ...recipe, options }, textureOf);
}

/** Drops the changes that a material's present shading has no use for, and refuses those whose image is gone. */
export function reconcileMaterials(world: World, load: Load): void {
  const { assets } = world;
  for (const [name, changes] of world.resource(MaterialChanges).byName) {
    const shading = assets.has(name) && assets.valueOf<MaterialRecipe>(assets.code(name))?.shading;
    if (!shading) continue;
    for (const [key, value] of Object.entries(changes)) {
      const isUsed = optionNames(shading).includes(key);
      const isLost = isUsed && key.endsWith('Map') && value && !assets.has(value as string);
      if (isLost) load.refuse(`the image "${value}" for the material "${name}"`);
      if (isLost || !isUsed) delete changes[key as keyof MaterialOptions];
    }
  }
}
