import type { ModelData } from '../../../assets/models/model-data';
import type { Component } from '../../../ecs/component';
import type { Entity, EntityRef } from '../../../ecs/entity';
import type { Schema } from '../../../ecs/schema';
import { Camera } from '../../core/camera/camera';
import { followFile } from '../../core/merge';
import { Visibility } from '../../core/transform/appearance';
import { type Pose, Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { setWorldPosition, setWorldRotation } from '../space/aiming';
import { Orientation } from '../space/orientation';
import { worldPlacement } from '../space/placement';
import { Model } from './model';
import type { NodeOutline } from './outline';
import { matchParts, partsUnder } from './reconcile-parts';
import { lightComponent, orientationOf, spawnNode } from './spawn-node';

/** Stands for a node whose entity the game has despawned. */
const DESPAWNED = 0 as EntityRef;

/** Turns a spawned model's entities from the nodes `before` into those `after`. `pairs` is what `pairNodes` gave. */
export function matchNodes(
  world: World,
  root: Entity,
  model: ModelData,
  before: readonly NodeOutline[],
  after: readonly NodeOutline[],
  pairs: readonly number[],
): void {
  const oldRefs = world.get(root, Model).nodes;
  const oldEntities = before.map((_, index) => world.deref(oldRefs[index] ?? DESPAWNED));
  const entities: (Entity | null)[] = [];
  after.forEach((node, index) => {
    const parent = node.parent < 0 ? root : entities[node.parent];
    const [old, entity] = [before[pairs[index]], oldEntities[pairs[index]]];
    entities.push(old ? entity : parent && spawnNode(world, model.nodes[index], parent));
    if (!entity) return;
    const oldParent = old.parent < 0 ? root : oldEntities[old.parent];
    if (parent && world.parent(entity) === oldParent) world.setParent(entity, parent);
    followNode(world, entity, old, node);
  });
  world.set(root, Model, { nodes: entities.map((entity) => (entity ? world.ref(entity) : DESPAWNED)) });

  const nodes = new Set([...entities, ...oldEntities]);
  const kept = new Set(entities);
  const gone: Entity[] = [];
  entities.forEach((entity, index) => {
    if (!entity) return;
    const children = partsUnder(world, entity, nodes);
    gone.push(
      ...matchParts(world, root, entity, children, before[pairs[index]], after[index], model.nodes[index]),
    );
  });
  for (const entity of oldEntities)
    if (entity && !kept.has(entity)) gone.push(...partsUnder(world, entity, nodes), entity);
  for (const entity of gone) removeKeepingChildren(world, entity);
}

function followNode(world: World, entity: Entity, old: NodeOutline, node: NodeOutline): void {
  const positionOf = ({ position: [x, y, z] }: NodeOutline): Partial<Pose> => ({ x, y, z });
  const scaleOf = ({ scale: [scaleX, scaleY, scaleZ] }: NodeOutline): Partial<Pose> => ({
    scaleX,
    scaleY,
    scaleZ,
  });
  followFile(world, entity, Transform, positionOf(old), positionOf(node));
  followFile(world, entity, Transform, scaleOf(old), scaleOf(node));
  followFile(world, entity, Orientation, orientationOf(old), orientationOf(node));
  followLight(world, entity, old, node);
  // A camera that the file has lost stays, since the game may be looking through it.
  if (old.camera && node.camera) followFile(world, entity, Camera, old.camera, node.camera);
  else if (node.camera && !world.has(entity, Camera))
    world.add(entity, Camera({ ...node.camera, active: false }));
  // Whoever has changed it since has made it what the file now says.
  if (old.hidden !== node.hidden) world.add(entity, Visibility({ visible: !node.hidden }));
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
