import { type ComponentInit, component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { string } from '../../ecs/fields';
import type { Resource } from '../../ecs/resource';
import type { Schema } from '../../ecs/schema';
import { describe, unknownName, usageError } from '../../errors';
import { clamp } from '../../math/scalar';
import type { World } from '../core/world';
import { Changed, Pinned, Slider, Toggle, eventOf } from './widgets';

export const Bound = component('tandem:UiBound', { resource: string(), field: string() }, { plugin: 'ui' });

/** For `spawn`: makes a slider, a toggle or a pinned field show and change a resource's field. */
export function boundTo<S extends Schema>(resource: Resource<S>, field: keyof S & string): ComponentInit {
  if (resource?.kind !== 'resource') {
    throw usageError(
      `boundTo() got ${describe(resource)}. Give a resource, and the name of one of its fields.`,
    );
  }
  if (!Object.hasOwn(resource.fields, field)) {
    throw unknownName(`${resource.name} field`, field, Object.keys(resource.fields));
  }
  return Bound({ resource: resource.id, field });
}

function holderOf(world: World, entity: Entity): typeof Slider {
  const kind = [Slider, Toggle, Pinned].find((other) => world.has(entity, other));
  if (kind) return kind as typeof Slider;
  throw usageError(
    `Entity ${entity} has boundTo() and no value to bind. Give it a Slider, a Toggle or Pinned.`,
  );
}

function boundValues(world: World, entity: Entity): Record<string, unknown> {
  const name = world.columns(Bound).resource[entity];
  const definition = world.findDefinition('resource', name);
  if (!definition)
    throw usageError(`A widget is bound to the resource "${name}", which this game does not declare.`);
  return world.resource(definition as Resource<Schema>);
}

export function readBoundValues(world: World): void {
  const { field } = world.columns(Bound);
  for (const entity of world.query(Bound)) {
    world.set(entity, holderOf(world, entity), {
      value: boundValues(world, entity)[field[entity]] as number,
    });
  }
}

/** Makes the player's change to a widget's value. */
export function changeValue(world: World, entity: Entity, value: number | boolean | string): void {
  const holder = holderOf(world, entity);
  if (world.get(entity, holder).value === value) return;
  world.set(entity, holder, { value: value as number });
  if (world.has(entity, Bound)) boundValues(world, entity)[world.columns(Bound).field[entity]] = value;
  world.emit(Changed, { ...eventOf(world, entity), value });
}

/** Sets a slider to the nearest of its steps. */
export function slideTo(world: World, slider: Entity, value: number): void {
  const { min, max, step } = world.get(slider, Slider);
  const stepped = step > 0 && value < max ? min + Math.round((value - min) / step) * step : value;
  // Tenths would otherwise add up to 0.30000000000000004.
  if (Number.isFinite(stepped)) changeValue(world, slider, clamp(Number(stepped.toFixed(10)), min, max));
}
