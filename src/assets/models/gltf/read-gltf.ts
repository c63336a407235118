import { messageOf } from '../../../errors';
import type { Geometry } from '../../../frame/features/geometry';
import { allInOrder } from '../../files/all-in-order';
import type { ModelContent, ModelNode } from '../model-data';
import type { ModelFiles } from '../model-files';
import { readAnimations } from './animations';
import { checkCounts, drawnPrimitives } from './check-counts';
import { damaged, item } from './fields';
import { GltfFile } from './gltf-file';
import { readMaterial } from './materials';
import { IDENTITY_MATRIX, listNodes, readCamera, readInstances, readLight, readPose } from './nodes';
import { readPrimitive } from './primitives';

export async function readGltf(
  bytes: Uint8Array,
  files: ModelFiles,
  scene?: string | number,
): Promise<ModelContent> {
  try {
    return await readScene(await GltfFile.open(bytes, files), scene);
  } catch (error) {
    // What comes of a missing list, or of text where an object belongs.
    const isMisshapen = error instanceof TypeError || error instanceof RangeError;
    throw isMisshapen ? damaged(`it is not valid glTF (${messageOf(error)})`) : error;
  }
}

async function readScene(file: GltfFile, scene: string | number | undefined): Promise<ModelContent> {
  const { json } = file;
  const listed = listNodes(json, scene);
  checkCounts(json, listed);
  await file.decodeAccessors();
  const places = new Map(listed.map(({ index }, place) => [index, place]));
  const meshes = listed.flatMap(({ index, shown }) => (shown ? (json.nodes![index].mesh ?? []) : []));
  const { parts, partsOfMesh } = await readMeshes(file, new Set(meshes));

  const skins: ModelContent['skins'][number][] = [];
  const skinNumbers = new Map<number, number>();
  const jointsNeeded = parts.map(({ geometry }) => countJoints(geometry));
  const useSkin = (index: number, own: readonly number[]): number => {
    if (!skinNumbers.has(index)) skinNumbers.set(index, skins.push(readSkin(file, index, places)) - 1);
    const { length } = skins[skinNumbers.get(index)!].joints;
    if (own.some((part) => jointsNeeded[part] > length))
      throw damaged(`one of its meshes uses more joints than the ${length} of skin ${index}`);
    return skinNumbers.get(index)!;
  };

  const copies: ModelNode[] = [];
  const nodes = listed.map(({ index, parent, shown }, place): ModelNode => {
    const source = json.nodes![index];
    const node = {
      name: String(source.name ?? ''),
      parent,
      ...readPose(source),
      parts: [],
      extras: source.extras,
    };
    if (!shown) return node;
    const own = partsOfMesh.get(source.mesh!) ?? [];
    const instances = own.length ? readInstances(file, source) : undefined;
    for (const pose of instances ?? []) copies.push({ name: '', parent: place, ...pose, parts: own });
    return {
      ...node,
      parts: instances ? [] : own,
      skin: source.skin === undefined ? undefined : useSkin(source.skin, own),
      light: readLight(json, source),
      camera: readCamera(json, source),
    };
  });
  return { parts, skins, nodes: nodes.concat(copies), animations: readAnimations(file, places) };
}

async function readMeshes(
  file: GltfFile,
  meshes: ReadonlySet<number>,
): Promise<{ parts: ModelContent['parts']; partsOfMesh: Map<number, number[]> }> {
  const primitives = [...meshes].flatMap((mesh) =>
    drawnPrimitives(file.json, mesh).map((primitive) => ({ mesh, primitive })),
  );
  const used = [...new Set(primitives.map(({ primitive }) => primitive.material))];
  const materials = new Map(
    await allInOrder(used.map(async (index) => [index, await readMaterial(file, index)] as const)),
  );
  const partsOfMesh = new Map([...meshes].map((mesh) => [mesh, [] as number[]]));
  const parts = primitives.map(({ mesh, primitive }, part) => {
    const { material, uvSets } = materials.get(primitive.material)!;
    const geometry = readPrimitive(file, primitive, uvSets);
    partsOfMesh.get(mesh)!.push(part);
    return { geometry, material };
  });
  return { parts, partsOfMesh };
}

function readSkin(
  file: GltfFile,
  index: number,
  places: ReadonlyMap<number, number>,
): ModelContent['skins'][number] {
  const { joints, inverseBindMatrices: accessor } = item(file.json.skins, index, 'skin');
  const inverseBindMatrices =
    accessor === undefined
      ? new Float32Array(joints.flatMap(() => IDENTITY_MATRIX))
      : file.read(accessor, 'inverse bind matrices', 16).values;
  if (inverseBindMatrices.length < joints.length * 16)
    throw damaged(`its skin ${index} has fewer matrices than joints`);
  if (!inverseBindMatrices.every(Number.isFinite))
    throw damaged(`its skin ${index} has a matrix that is not numbers`);
  return { inverseBindMatrices, joints: joints.map((joint) => places.get(joint)!) };
}

function countJoints({ joints, weights }: Geometry): number {
  return joints?.reduce((count, joint, i) => (weights![i] ? Math.max(count, joint + 1) : count), 0) ?? 0;
}
