import type { ModelPartData } from '../../../assets/model-parts';
import { peekColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import type { World } from '../../core/world';
import { Mesh } from './mesh';

/** The weights of a mesh's morph targets, by name. A target that is not listed has the weight that its file gives. */
export const Morph = component(
  'tandem:Morph',
  { weights: data<Record<string, number>>({}) },
  { with: [Mesh] },
);

/** The weight that one of a mesh's targets has now. */
export function weightOf(
  world: World,
  mesh: Entity,
  { names, weights }: NonNullable<ModelPartData['morph']>,
  target: number,
): number {
  const own = world.has(mesh, Morph) ? peekColumns(world, Morph).weights[mesh][names[target]] : undefined;
  return Number.isFinite(own) ? own! : weights[target];
}
