import type { GLTF } from '@gltf-transform/core';
import { quat, vec3 } from 'gl-matrix';
import { describe, unknownName } from '../../../errors';
import type { Rgb } from '../../../math/linear-color';
import type { Quat, Vec3 } from '../../../math/rotation';
import { clamp, hypot } from '../../../math/scalar';
import { checkLimit } from '../limits';
import { AT_ORIGIN, type ModelCamera, type ModelLight, type NodePose } from '../model-data';
import { damaged, extensionOf, item, number, numbers } from './fields';
import type { GltfFile } from './gltf-file';

export const IDENTITY_MATRIX = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export interface ListedNode {
  /** In the file. */
  readonly index: number;
  /** In the list, or -1. */
  readonly parent: number;
  readonly depth: number;
  /** False for one outside the scene, which is here only because a skin needs it. */
  readonly shown: boolean;
}

export function chooseScene(json: GLTF.IGLTF, wanted: string | number | undefined): GLTF.IScene | undefined {
  const { scenes = [] } = json;
  const chosen = scenes.find(({ name }, index) => index === wanted || (name && name === wanted));
  if (wanted !== undefined && !chosen)
    throw unknownName(
      'scene',
      wanted,
      scenes.map(({ name }, index) => name || String(index)),
    );
  return chosen ?? (scenes.length ? item(scenes, json.scene ?? 0, 'scene') : undefined);
}

/** A scene's nodes, each followed by its descendants. */
export function listNodes(json: GLTF.IGLTF, wanted: string | number | undefined): ListedNode[] {
  const { nodes = [] } = json;
  checkLimit('nodes', nodes.length);
  const parents = new Map<number, number>();
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      item(nodes, child, 'node');
      if (parents.has(child)) throw damaged(`its node ${child} has two parents`);
      parents.set(child, parent);
    }
  });

  const listed: ListedNode[] = [];
  const seen = new Set<number>();
  const visit = (index: number, parent: number, depth: number, shown: boolean): void => {
    if (seen.has(index)) return;
    checkLimit('levels of nodes', depth);
    seen.add(index);
    const at = listed.push({ index, parent, depth, shown }) - 1;
    for (const child of nodes[index].children ?? []) visit(child, at, depth + 1, shown);
  };
  const visitTreeOf = (index: number, shown: boolean): void => {
    item(nodes, index, 'node');
    if (seen.has(index)) return;
    let root = index;
    for (let steps = 0; parents.has(root); root = parents.get(root)!)
      if (++steps > nodes.length) throw damaged(`its node ${root} is its own ancestor`);
    visit(root, -1, 1, shown);
  };

  const scene = chooseScene(json, wanted);
  for (const index of scene ? (scene.nodes ?? []) : nodes.keys()) visitTreeOf(index, true);
  for (const skin of new Set(listed.map(({ index }) => nodes[index].skin)))
    if (skin !== undefined)
      for (const joint of item(json.skins, skin, 'skin').joints) visitTreeOf(joint, false);
  return listed;
}

export function readPose({ matrix, translation, rotation, scale }: GLTF.INode): NodePose {
  if (matrix) return decompose(numbers(matrix, IDENTITY_MATRIX, "node's matrix"));
  return {
    position: numbers(translation, AT_ORIGIN.position, "node's translation"),
    rotation: numbers(rotation, AT_ORIGIN.rotation, "node's rotation"),
    scale: numbers(scale, AT_ORIGIN.scale, "node's scale"),
  };
}

/** The libraries' own versions call Math.hypot, which differs between engines, and fail on a scale of 0. */
function decompose(matrix: number[]): NodePose {
  const axes = [0, 4, 8].map((at) => matrix.slice(at, at + 3) as Vec3);
  const scale = axes.map((axis) => hypot(...axis)) as Vec3;
  if (vec3.dot(axes[0], vec3.cross([0, 0, 0], axes[1], axes[2])) < 0) scale[0] *= -1;
  axes.forEach((axis, i) => scale[i] && vec3.scale(axis, axis, 1 / scale[i]));
  axes.forEach((axis, i) => scale[i] || vec3.cross(axis, axes[(i + 1) % 3], axes[(i + 2) % 3]));
  const rotation: Quat = [0, 0, 0, 1];
  quat.normalize(rotation, quat.fromMat3(rotation, axes.flat()));
  return { position: matrix.slice(12, 15) as Vec3, rotation, scale };
}

const INSTANCE_ATTRIBUTES = ['TRANSLATION', 'ROTATION', 'SCALE'];

/** The accessors of the translations, rotations and scales with which a node's mesh is repeated. */
export function instanceAccessors(node: GLTF.INode): (number | undefined)[] {
  const { attributes = {} } =
    extensionOf<{ attributes?: Record<string, number> }>(node, 'EXT_mesh_gpu_instancing') ?? {};
  return INSTANCE_ATTRIBUTES.map((name) => attributes[name]);
}

/** Where a node's mesh is repeated, counted from the node, or undefined if it is not. */
export function readInstances(file: GltfFile, node: GLTF.INode): NodePose[] | undefined {
  const sizes = [3, 4, 3];
  const lists = instanceAccessors(node).map((accessor, i) =>
    accessor === undefined
      ? undefined
      : file.read(accessor, `an instance's ${INSTANCE_ATTRIBUTES[i]}`, sizes[i]).values,
  );
  const count = Math.max(...lists.map((list, i) => (list?.length ?? 0) / sizes[i]));
  if (!count) return undefined;
  return Array.from({ length: count }, (_, at) => {
    const [translation, rotation, scale] = lists.map(
      (list, i) => list && [...list.subarray(at * sizes[i], (at + 1) * sizes[i])],
    );
    return readPose({ translation, rotation, scale });
  });
}

export function readCamera(json: GLTF.IGLTF, { camera }: GLTF.INode): ModelCamera | undefined {
  if (camera === undefined) return undefined;
  const { perspective, orthographic } = item(json.cameras, camera, 'camera');
  const lens = perspective ?? orthographic;
  // An orthographic camera may start at 0, which a Camera cannot.
  const near = clamp(number(lens?.znear, 0.1, "camera's znear"), 1e-6, 1e30);
  const given = number(lens?.zfar, 0, "camera's zfar");
  const far = Math.fround(given) > Math.fround(near) ? given : Math.max(near * 1e5, 1e4);
  return orthographic && !perspective
    ? {
        projection: 'orthographic',
        height: 2 * Math.abs(number(orthographic.ymag, 1, "camera's ymag")),
        near,
        far,
      }
    : {
        projection: 'perspective',
        fov: clamp(number(perspective?.yfov, 1, "camera's yfov"), 1e-4, 3.14),
        near,
        far,
      };
}

interface PunctualLight extends Partial<Pick<ModelLight, 'type' | 'color' | 'intensity' | 'range'>> {
  readonly spot?: { readonly innerConeAngle?: number; readonly outerConeAngle?: number };
}

export function readLight(json: GLTF.IGLTF, node: GLTF.INode): ModelLight | undefined {
  const index = extensionOf<{ light?: number }>(node, 'KHR_lights_punctual')?.light;
  if (index === undefined) return undefined;
  const lights = extensionOf<{ lights?: PunctualLight[] }>(json, 'KHR_lights_punctual')?.lights;
  const { type, color, intensity, range, spot } = item(lights, index, 'light');
  if (type !== 'directional' && type !== 'point' && type !== 'spot')
    throw damaged(`its light ${index} has the unknown type ${describe(type)}`);
  return {
    type,
    color: numbers<Rgb>(color, [1, 1, 1], "light's color"),
    // It takes π lux to make a white matt surface look white.
    intensity: number(intensity, 1, "light's intensity") / Math.PI,
    range: number(range, 0, "light's range"),
    innerAngle: number(spot?.innerConeAngle, 0, "light's innerConeAngle"),
    outerAngle: number(spot?.outerConeAngle, Math.PI / 4, "light's outerConeAngle"),
  };
}
