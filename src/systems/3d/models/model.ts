import type { ModelData } from '../../../assets/models/model-data';
import { component } from '../../../ecs/component';
import type { Entity, EntityRef } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import { usageError } from '../../../errors';
import { asset } from '../../core/assets/assets';
import { Orientation } from '../space/orientation';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';

/** On the entity that `spawnModel` returns. `nodes` holds the entity of each of the asset's nodes. */
export const Model = component(
  'tandem:Model',
  { asset: asset('model'), nodes: data<EntityRef[]>([]) },
  { with: [Transform, Orientation], plugin: 'meshes' },
);

/** What a spawned model was made from. */
export function dataOf(world: World, entity: Entity): ModelData {
  world.expectAlive(entity, 'use the model of');
  const name = world.has(entity, Model) && world.assets.nameOf(world.columns(Model).asset[entity]);
  if (name) return world.assets.get<ModelData>(name);
  throw usageError(`Entity ${entity} is not a model. Give the entity that spawnModel() returned.`);
}
