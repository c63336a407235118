import type { GLTF } from '@gltf-transform/core';
import { allInOrder } from '../../files/all-in-order';
import type { ModelPartData, NamedMaterial } from '../../model-parts';
import { drawnPrimitives } from './check-counts';
import { extensionOf, item } from './fields';
import type { GltfFile } from './gltf-file';
import { readMaterial } from './materials';
import { readMorph } from './morph-targets';
import { readPrimitive } from './primitives';

const VARIANTS = 'KHR_materials_variants';

export function variantNames(json: GLTF.IGLTF): string[] {
  const { variants = [] } = extensionOf<{ variants?: { name?: string }[] }>(json, VARIANTS) ?? {};
  return variants.map(({ name }, index) => String(name || index));
}

/** An unnamed material is called by its number. */
export function materialName(json: GLTF.IGLTF, index: number | undefined): string {
  return index === undefined ? 'default' : String(json.materials![index].name || index);
}

function mappingsOf(primitive: GLTF.IMeshPrimitive): { material: number; variants: number[] }[] {
  return extensionOf<{ mappings?: [] }>(primitive, VARIANTS)?.mappings ?? [];
}

/** Makes a part of each primitive. */
export async function readMeshes(
  file: GltfFile,
  meshes: ReadonlySet<number>,
): Promise<{ parts: ModelPartData[]; partsOfMesh: Map<number, number[]> }> {
  const { json } = file;
  const primitives = [...meshes].flatMap((mesh) =>
    drawnPrimitives(json, mesh).map((primitive) => ({ mesh, primitive })),
  );
  await file.decodeAccessors(primitives.map(({ primitive }) => primitive));
  const used = new Set(
    primitives.flatMap(({ primitive }) =>
      [primitive, ...mappingsOf(primitive)].map(({ material }) => material),
    ),
  );
  const materials = new Map(
    await allInOrder([...used].map(async (index) => [index, await readMaterial(file, index)] as const)),
  );
  const named = (index: number | undefined): NamedMaterial => ({
    material: materials.get(index)!.material,
    materialName: materialName(json, index),
  });
  const names = variantNames(json);
  const morphs = new Map([...meshes].map((mesh) => [mesh, readMorph(json.meshes![mesh])]));
  const partsOfMesh = new Map([...meshes].map((mesh) => [mesh, [] as number[]]));
  const parts = primitives.map(({ mesh, primitive }, part): ModelPartData => {
    const { uvSets } = materials.get(primitive.material)!;
    const geometry = readPrimitive(file, primitive, uvSets);
    const variants = new Map<string, NamedMaterial>();
    for (const { material, variants: listed } of mappingsOf(primitive)) {
      if (String(materials.get(material)!.uvSets) === String(uvSets))
        for (const variant of listed) variants.set(item(names, variant, 'variant'), named(material));
      else file.files.warn("Variants that need a third UV set keep the mesh's usual material.");
    }
    partsOfMesh.get(mesh)!.push(part);
    return {
      geometry,
      ...named(primitive.material),
      ...(variants.size ? { variants } : {}),
      ...(geometry.targets && { morph: morphs.get(mesh) }),
    };
  });
  return { parts, partsOfMesh };
}
