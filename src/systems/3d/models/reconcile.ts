import type { ModelData } from '../../../assets/models/model-data';
import type { Component } from '../../../ecs/component';
import type { Entity, EntityRef } from '../../../ecs/entity';
import { isEqualData } from '../../../ecs/plain-data';
import type { Schema } from '../../../ecs/schema';
import type { Load } from '../../core/load';
import { followFile, holdsValues } from '../../core/merge';
import { pairUp } from '../../core/pairing';
import { Mesh, ModelPart, Skin } from '../meshes/mesh';
import { Morph } from '../meshes/morph';
import { setWorldPosition, setWorldRotation } from '../space/aiming';
import { Orientation } from '../space/orientation';
import { worldPlacement } from '../space/placement';
import { Visibility } from '../../core/transform/appearance';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { Model } from './model';
import { ModelOutlines, type NodeOutline, outlineOf } from './outline';
import { reconcileAnimator } from './reconcile-animator';
import { giveParts, lightComponent, orientationOf, spawnNode, transformOf } from './spawn-model';

/** Stands for a node whose entity the game has despawned. */
const DESPAWNED = 0 as EntityRef;

/** Brings spawned models into line with their files. */
export function reconcileModels(world: World, load: Load): void {
  const { byAsset } = world.resource(ModelOutlines);
  const saved = new Map(byAsset);
  for (const name of saved.keys()) if (!world.assets.has(name)) byAsset.delete(name);
  for (const [name, source] of world.assets.declared) {
    if (source.kind !== 'model' || world.assets.status(name) !== 'ready') continue;
    const model = world.assets.get<ModelData>(name);
    const outline = outlineOf(model);
    const roots = world.query(Model).filter((root) => world.get(root, Model).asset === name);
    for (const root of roots) {
      reconcileAnimator(world, root, model, load);
      const before = saved.get(name) ?? guessOutline(world, root, outline);
      if (!isEqualData(before, outline)) matchNodes(world, root, model, before, outline);
    }
    if (roots.length || saved.has(name)) byAsset.set(name, outline);
  }
}

function matchNodes(
  world: World,
  root: Entity,
  model: ModelData,
  before: readonly NodeOutline[],
  after: readonly NodeOutline[],
): void {
  const oldRefs = world.get(root, Model).nodes;
  const numbered = before.map((node, index) => ({ ...node, index }));
  const pairs = pairUp(numbered, after, [({ key }) => key, ({ path }) => path]);
  const oldEntity = (index: number): Entity | null =>
    index < 0 ? root : world.deref(oldRefs[index] ?? DESPAWNED);
  const entities: (Entity | null)[] = [];
  after.forEach((node, index) => {
    const parent = node.parent < 0 ? root : entities[node.parent];
    const oldIndex = pairs[index]?.index;
    if (oldIndex === undefined)
      return void entities.push(parent && spawnNode(world, model.nodes[index], parent));
    const [entity, old] = [oldEntity(oldIndex), before[oldIndex]];
    entities.push(entity);
    if (!entity) return;
    if (parent && world.parent(entity) === oldEntity(old.parent)) world.setParent(entity, parent);
    followFile(world, entity, Transform, transformOf(old), transformOf(node));
    followFile(world, entity, Orientation, orientationOf(old), orientationOf(node));
    followLight(world, entity, old, node);
    // Whoever has changed it since has made it what the file now says.
    if (old.hidden !== node.hidden) world.add(entity, Visibility({ visible: !node.hidden }));
  });

  const nodes = new Set([...entities, ...before.map((_, index) => oldEntity(index))]);
  const partsUnder = (entity: Entity): Entity[] =>
    world.children(entity).filter((child) => !nodes.has(child) && world.has(child, ModelPart));
  world.set(root, Model, { nodes: entities.map((entity) => (entity ? world.ref(entity) : DESPAWNED)) });
  entities.forEach((entity, index) => {
    if (!entity) return;
    const spare = partsUnder(entity);
    if (after[index].parts.length !== 1 && world.has(entity, ModelPart))
      world.remove(entity, Morph, Skin, ModelPart, Mesh);
    giveParts(world, root, entity, model.nodes[index], spare);
    for (const part of spare) removeKeepingChildren(world, part);
  });
  const kept = new Set(entities);
  for (const entity of nodes) {
    if (!entity || kept.has(entity)) continue;
    for (const part of partsUnder(entity)) removeKeepingChildren(world, part);
    removeKeepingChildren(world, entity);
  }
}

function followLight(world: World, entity: Entity, ...nodes: NodeOutline[]): void {
  const [before, after] = nodes.map(({ light }) => light && lightComponent(light));
  if (before && before.component === after?.component)
    return followFile(
      world,
      entity,
      before.component as Component<Schema>,
      { ...before.values },
      { ...after.values },
    );
  if (before) world.remove(entity, before.component);
  if (after) world.add(entity, after);
}

/** What the game has hung on a node goes to that node's parent, and stays where it is in the world. */
function removeKeepingChildren(world: World, entity: Entity): void {
  for (const child of world.children(entity)) {
    const { position, rotation } = worldPlacement(world, child);
    world.setParent(child, world.parent(entity));
    if (!world.has(child, Transform)) continue;
    setWorldPosition(world, child, position);
    setWorldRotation(world, child, rotation);
  }
  world.despawn(entity);
}

/**
 * Version 1 of saves holds no outline. The model is taken to be unchanged if it has as many nodes. Otherwise each saved
 * node is the first one in the file that has the same parent and is in the same place.
 */
function guessOutline(world: World, root: Entity, outline: readonly NodeOutline[]): readonly NodeOutline[] {
  const entities = world.get(root, Model).nodes.map((ref) => world.deref(ref));
  if (entities.length === outline.length) return outline;
  const free = new Set(outline);
  const guessed: NodeOutline[] = [];
  for (const entity of entities) {
    const parent = entity ? entities.indexOf(world.parent(entity)) : -1;
    const isIt = (node: NodeOutline): boolean =>
      outline[node.parent]?.key === guessed[parent]?.key &&
      holdsValues(world, entity!, Transform, transformOf(node)) &&
      world.has(entity!, ModelPart) === (node.parts.length === 1);
    const found = entity && [...free].find(isIt);
    if (found) free.delete(found);
    guessed.push({ ...(found || { ...outline[0], key: '', path: '' }), parent });
  }
  return guessed;
}
