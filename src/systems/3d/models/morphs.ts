import type { Entity } from '../../../ecs/entity';
import { describe, unknownName, usageError } from '../../../errors';
import type { World } from '../../core/world';
import { Mesh } from '../meshes/mesh';
import { partOf } from '../meshes/mesh-geometry';
import { Morph, weightOf } from '../meshes/morph';
import { Model } from './model';

/** The meshes at or below an entity that have morph targets, but for those of other models that hang there. */
function morphedMeshes(world: World, entity: Entity, found: Entity[] = []): Entity[] {
  if (world.has(entity, Mesh) && partOf(world, entity)?.morph) found.push(entity);
  for (const child of world.children(entity))
    if (!world.has(child, Model)) morphedMeshes(world, child, found);
  return found;
}

/** The weight of each morph target of a spawned model, or of one of its nodes, by name. */
export function morphWeights(world: World, entity: Entity): Record<string, number> {
  world.expectAlive(entity, 'use the morph targets of');
  const weights: Record<string, number> = {};
  for (const mesh of morphedMeshes(world, entity)) {
    const morph = partOf(world, mesh)!.morph!;
    morph.names.forEach((name, target) => (weights[name] ??= weightOf(world, mesh, morph, target)));
  }
  return weights;
}

/** Sets the weights of morph targets by name, in every mesh of a spawned model or of a node that has them. */
export function setMorphWeights(
  world: World,
  entity: Entity,
  weights: Readonly<Record<string, number>>,
): void {
  const known = morphWeights(world, entity);
  for (const [name, weight] of Object.entries(weights)) {
    if (!Object.hasOwn(known, name)) throw unknownName('morph target', name, Object.keys(known));
    if (!Number.isFinite(weight))
      throw usageError(`The weight of "${name}" is ${describe(weight)}. Give a number, usually from 0 to 1.`);
  }
  for (const mesh of morphedMeshes(world, entity)) {
    const { names } = partOf(world, mesh)!.morph!;
    const changed = Object.entries(weights).filter(([name]) => names.includes(name));
    const before = world.has(mesh, Morph) ? world.get(mesh, Morph).weights : {};
    if (changed.length) world.add(mesh, Morph({ weights: { ...before, ...Object.fromEntries(changed) } }));
  }
}

/** A mesh's positions with its morph targets applied. */
export function morphedPositions(world: World, mesh: Entity): Float32Array | undefined {
  const { geometry, morph } = partOf(world, mesh) ?? {};
  if (!morph || !geometry?.targets) return undefined;
  const { offsets, reaches } = geometry.targets;
  const positions = geometry.positions.slice();
  for (let target = 0; target < reaches.length; target++) {
    const weight = weightOf(world, mesh, morph, target);
    const first = (target * offsets.length) / reaches.length;
    if (weight) for (let i = 0; i < positions.length; i++) positions[i] += offsets[first + i] * weight;
  }
  return positions;
}
