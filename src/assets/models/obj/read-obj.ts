import { describe } from '../../../errors';
import type { Material } from '../../../frame/features/material';
import { allInOrder } from '../../files/all-in-order';
import { fileNameIn, fileNameOf, portablePath } from '../../files/paths';
import { checkLimit } from '../limits';
import { AT_ORIGIN, type ModelContent, type ModelNode } from '../model-data';
import type { ModelFiles } from '../model-files';
import { checkCounts } from './check-counts';
import { type MtlEntry, PLAIN_MATERIAL, buildMtlMaterial, parseMtl } from './mtl';
import { ObjGeometries } from './obj-geometry';
import { type ObjBatch, type ObjFile, parseObj } from './parse-obj';

export async function readObj(bytes: Uint8Array, files: ModelFiles): Promise<ModelContent> {
  if (bytes.subarray(0, 256).includes(0)) {
    throw new Error(
      'it is neither GLB nor text in UTF-8. Export it as glTF, GLB or OBJ, or save it as UTF-8.',
    );
  }
  checkCounts(bytes);
  const file = parseObj(new TextDecoder().decode(bytes));
  const curves = 'free-form curves and surfaces, which Tandem cannot draw. Export them as polygons.';
  if (!file.batches.length) {
    throw new Error(
      file.hasCurves
        ? `it has only ${curves}`
        : 'it is not glTF, and as OBJ it has no faces, lines or points to draw. Export it as glTF, GLB or OBJ.',
    );
  }
  if (file.hasCurves) files.warn(`It has ${curves}`);
  const geometries = new ObjGeometries(file, (message) => files.warn(message));
  const materials = await readMaterials(file, files);
  const parts = file.batches.map((batch) => ({
    geometry: geometries.build(batch),
    material: materials.get(batch.material) ?? PLAIN_MATERIAL,
    materialName: batch.material || 'default',
  }));
  if (!geometries.hasExtent)
    throw new Error(
      'it has nothing to draw: the corners of each of its faces lie on one line. Export it again.',
    );
  for (const { message } of file.faults.values()) files.warn(`Nothing uses it, but ${message}`);
  return { parts, nodes: listNodes(file.batches), skins: [], animations: new Map() };
}

/** A node for each object, and within it one for each group. */
function listNodes(batches: readonly ObjBatch[]): ModelNode[] {
  const nodes: (ModelNode & { parts: number[] })[] = [];
  const places = new Map<string, number>();
  const placeOf = (name: string, parent: number): number => {
    const key = `${parent} ${name}`;
    if (!places.has(key)) places.set(key, nodes.push({ ...AT_ORIGIN, name, parent, parts: [] }) - 1);
    return places.get(key)!;
  };
  batches.forEach(({ object, group }, part) => {
    const owner = object || !group ? placeOf(object, -1) : -1;
    nodes[group ? placeOf(group, owner) : owner].parts.push(part);
  });
  checkLimit('nodes', nodes.length);
  return nodes;
}

async function readMaterials(
  { batches, libraries }: ObjFile,
  files: ModelFiles,
): Promise<Map<string | undefined, Material>> {
  const names = [...new Set(batches.flatMap(({ material }) => material ?? []))];
  if (!names.length) return new Map();
  const entries = new Map<string, MtlEntry>();
  const read = async (path: string): Promise<void> => {
    const text = new TextDecoder().decode(await files.read(path, fileNameOf(path)));
    for (const [name, entry] of parseMtl(text, path)) if (!entries.has(name)) entries.set(name, entry);
  };
  const failures: unknown[] = [];
  for (const list of libraries) {
    for (const path of libraryPaths(list)) await read(path).catch((error: unknown) => failures.push(error));
  }

  // A model that was renamed along with its library still has the old name inside.
  const namesake = fileNameIn(files.linked.own).replace(/\.obj$/i, '.mtl');
  if (failures.length && !entries.size && namesake.endsWith('.mtl')) {
    await read(namesake).catch(() => {});
    if (entries.size) files.warn(`The material library that it names is missing, so ${namesake} is used.`);
  }

  const byNormalizedName = new Map([...entries].map(([name, entry]) => [normalizeName(name), entry]));
  const entryOf = (name: string): MtlEntry | undefined =>
    entries.get(name) ?? byNormalizedName.get(normalizeName(name));
  const unknown = names.filter((name) => !entryOf(name) && !/^(|\(null\)|default|none)$/i.test(name));
  if (unknown.length && failures.length) failures.forEach((failure) => files.lack(failure));
  else if (unknown.length)
    files.warn(
      `No material library defines ${unknown.slice(0, 8).map(describe).join(', ')}, so plain white is used.`,
    );
  const known = names.filter(entryOf);
  return new Map(
    await allInOrder(
      known.map(async (name) => [name, await buildMtlMaterial(entryOf(name)!, files)] as const),
    ),
  );
}

/** Without a comment, though 3ds Max's "Material #25" keeps its number. */
function normalizeName(name: string): string {
  return name
    .replace(/\s#\s.*/, '')
    .trim()
    .replace(/\s+/g, '_')
    .toLowerCase();
}

/** Spaces part the names in a list, but exporters also leave them in a name. So a name ends at its extension. */
function libraryPaths(list: string): string[] {
  const names = list.replace(/(\.mtl"?)\s+#.*/i, '$1').split(/(?<=\.mtl"?)\s+/i);
  return names.map((name) => portablePath(name.replaceAll('\\ ', ' ').replace(/^"(.*)"$/, '$1')));
}
