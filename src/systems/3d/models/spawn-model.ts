import type { ModelData } from '../../../assets/models/model-data';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { childOf } from '../../../ecs/hierarchy';
import type { SpawnPart } from '../../../ecs/lifecycle';
import { unknownName } from '../../../errors';
import type { AssetRef } from '../../core/assets/assets';
import type { World } from '../../core/world';
import { ModelPart } from '../meshes/mesh';
import { Model, dataOf } from './model';
import { ModelOutlines, noteOutline, outlineOf, tracksOf } from './outline';
import { reconcileLateModels } from './reconcile';
import { fileMaterialOf } from './resolve-look';
import { givePart, spawnNode } from './spawn-node';

/** Spawns an entity with the given parts, and the model's nodes as its descendants. */
export function spawnModel(world: World, asset: AssetRef<'model', ModelData>, ...parts: SpawnPart[]): Entity {
  world.assets.code(asset, 'model');
  const model = world.assets.get(asset);
  reconcileLateModels(world);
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
  model.nodes.forEach((node, index) => {
    const entity = entities[index];
    for (const part of node.parts)
      givePart(world, root, node.parts.length === 1 ? entity : world.spawn(childOf(entity)), part, node);
  });
  const name = world.assets.nameOf(world.assets.code(asset))!;
  if (!world.resource(ModelOutlines).byAsset.has(name))
    noteOutline(world, name, outlineOf(model), tracksOf(model));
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
