import { messageOf } from '../../../errors';
import type { Geometry } from '../../../frame/features/geometry';
import type { ModelContent, ModelNode } from '../model-data';
import type { ModelFiles } from '../model-files';
import { readAnimations } from './animations';
import { checkCounts } from './check-counts';
import { readExtras } from './extras';
import { damaged, extensionOf, item } from './fields';
import { GltfFile } from './gltf-file';
import { readMeshes, variantNames } from './meshes';
import { readMorph } from './morph-targets';
import {
  IDENTITY_MATRIX,
  chooseScene,
  listNodes,
  readCamera,
  readInstances,
  readLight,
  readPose,
} from './nodes';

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
      ...(extensionOf<{ visible?: boolean }>(source, 'KHR_node_visibility')?.visible === false && {
        hidden: true,
      }),
    };
    if (!shown) return node;
    const usual = partsOfMesh.get(source.mesh!) ?? [];
    // A node with morph weights of its own gets parts of its own, which share their geometry.
    const morph = usual.length && source.weights && readMorph(json.meshes![source.mesh!], source.weights);
    const own = usual.map((part) =>
      morph && parts[part].morph ? parts.push({ ...parts[part], morph }) - 1 : part,
    );
    const instances = own.length ? readInstances(file, source) : undefined;
    for (const pose of instances ?? []) copies.push({ name: '', parent: place, ...pose, parts: own });
    return {
      ...node,
      parts: instances ? [] : own,
      skin: source.skin === undefined ? undefined : useSkin(source.skin, usual),
      light: readLight(json, source),
      camera: readCamera(json, source),
    };
  });
  return {
    parts,
    skins,
    nodes: nodes.concat(copies),
    animations: readAnimations(file, places),
    variants: variantNames(json),
    extras: readExtras(json, chooseScene(json, scene)),
  };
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
