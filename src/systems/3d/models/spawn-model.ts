import type { ModelData, ModelLight, ModelNode, NodePose } from '../../../assets/models/model-data';
import { peekColumns } from '../../../ecs/borrow';
import type { ComponentInit } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { childOf } from '../../../ecs/hierarchy';
import type { SpawnPart } from '../../../ecs/lifecycle';
import { unknownName } from '../../../errors';
import { toSrgb } from '../../../math/linear-color';
import { clamp } from '../../../math/scalar';
import type { AssetRef } from '../../core/assets/assets';
import { Camera } from '../../core/camera/camera';
import { DirectionalLight, PointLight, SpotLight } from '../lights/lights';
import { ModelPart, Skin } from '../meshes/mesh';
import { Orientation } from '../space/orientation';
import { Visibility } from '../../core/transform/appearance';
import { type Pose, Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { Model, dataOf } from './model';
import { ModelOutlines, outlineOf } from './outline';
import { fileMaterialOf } from './resolve-look';

/** Spawns an entity with the given parts, and the model's nodes as its descendants. */
export function spawnModel(world: World, asset: AssetRef<'model', ModelData>, ...parts: SpawnPart[]): Entity {
  world.assets.code(asset, 'model');
  const model = world.assets.get(asset);
  const root = world.spawn(Model({ asset }));
  try {
    spawnNodes(world, root, asset, model);
    // Last, so that the hooks of the game's own components find the nodes in place.
    world.add(root, ...parts);
  } catch (error) {
    world.despawn(root);
    throw error;
  }
  return root;
}

function spawnNodes(world: World, root: Entity, asset: AssetRef<'model'>, model: ModelData): void {
  const entities: Entity[] = [];
  for (const node of model.nodes) entities.push(spawnNode(world, node, entities[node.parent] ?? root));
  world.set(root, Model, { nodes: entities.map((entity) => world.ref(entity)) });
  entities.forEach((entity, index) => giveParts(world, root, entity, model.nodes[index]));
  const { byAsset } = world.resource(ModelOutlines);
  const name = world.assets.nameOf(world.assets.code(asset))!;
  if (!byAsset.has(name)) byAsset.set(name, outlineOf(model));
}

export function transformOf({
  position: [x, y, z],
  scale: [scaleX, scaleY, scaleZ],
}: NodePose): Partial<Pose> {
  return { x, y, z, scaleX, scaleY, scaleZ };
}

export function orientationOf({ rotation: [x, y, z, w] }: NodePose): Record<'x' | 'y' | 'z' | 'w', number> {
  return { x, y, z, w };
}

export function spawnNode(world: World, node: ModelNode, parent: Entity): Entity {
  const entity = world.spawn(childOf(parent), Transform(transformOf(node)), Orientation(orientationOf(node)));
  if (node.hidden) world.add(entity, Visibility({ visible: false }));
  if (node.light) world.add(entity, lightComponent(node.light));
  if (node.camera) world.add(entity, Camera({ ...node.camera, active: false }));
  return entity;
}

/** Makes a node's entity draw its one part, or a child for each of several. `spare` are such children from before. */
export function giveParts(
  world: World,
  root: Entity,
  entity: Entity,
  { parts, skin }: ModelNode,
  spare: Entity[] = [],
): void {
  const { asset, nodes } = world.get(root, Model);
  for (const part of parts) {
    const holder = parts.length === 1 ? entity : (spare.shift() ?? world.spawn(childOf(entity)));
    world.add(holder, ModelPart({ model: asset, part }));
    if (skin === undefined) world.remove(holder, Skin);
    else
      world.add(
        holder,
        Skin({ skin, joints: dataOf(world, root).skins[skin].joints.map((joint) => nodes[joint]) }),
      );
  }
}

export function lightComponent({
  type,
  color,
  intensity,
  range,
  innerAngle,
  outerAngle,
}: ModelLight): ComponentInit {
  // A component's colour has eight bits a channel, so its brightness goes into the intensity.
  const peak = Math.max(...color);
  const bytes = color.map((part) => Math.round(255 * toSrgb(clamp(part / peak || 0, 0, 1))));
  const glow = { color: (bytes[0] << 16) | (bytes[1] << 8) | bytes[2], intensity: intensity * peak };
  if (type === 'directional') return DirectionalLight(glow);
  const lamp = { ...glow, constant: 0, linear: 0, quadratic: 1, range };
  return type === 'point' ? PointLight(lamp) : SpotLight({ ...lamp, innerAngle, outerAngle });
}

/** The entity of a spawned model's first node with this name. */
export function findNode(world: World, model: Entity, name: string): Entity {
  const { nodes } = dataOf(world, model);
  const refs = world.columns(Model).nodes[model];
  for (let index = 0; index < nodes.length; index++) {
    const entity = nodes[index].name === name && world.deref(refs[index]);
    if (entity) return entity;
  }
  const names = [
    ...new Set(nodes.filter((node, index) => node.name && world.deref(refs[index])).map((node) => node.name)),
  ];
  throw unknownName('node', name, names.length > 100 ? [...names.slice(0, 100), '…'] : names);
}

/** The nodes of a spawned model that have glTF `extras`, such as Blender's custom properties, with their entities. */
export function nodeExtras<Extras = unknown>(
  world: World,
  model: Entity,
): { entity: Entity; extras: Extras }[] {
  const refs = world.columns(Model).nodes[model];
  return dataOf(world, model).nodes.flatMap(({ extras }, index) => {
    const entity = extras !== undefined && world.deref(refs[index]);
    return entity ? { entity, extras: extras as Extras } : [];
  });
}

/**
 * The entities that have a spawned model's `Mesh` components, to tint them or change their material. Given the name
 * of one of the file's materials, only those that have it.
 */
export function modelMeshes(world: World, model: Entity, material?: string): Entity[] {
  const { nodes, materials } = dataOf(world, model);
  if (material !== undefined) {
    if (!materials.has(material)) throw unknownName('material', material, materials.keys());
    return modelMeshes(world, model).filter((mesh) => fileMaterialOf(world, mesh)?.materialName === material);
  }
  return world.columns(Model).nodes[model].flatMap((ref, index) => {
    const entity = world.deref(ref);
    const count = nodes[index]?.parts.length;
    if (!entity || !count) return [];
    return (count === 1 ? [entity] : world.children(entity)).filter(
      (candidate) =>
        world.has(candidate, ModelPart) &&
        nodes[index].parts.includes(peekColumns(world, ModelPart).part[candidate]),
    );
  });
}
