// What the agents of 2D paths and of 3D navigation share.
import { type Tag, tag } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { type Field, checked, f32 } from '../../ecs/fields';
import { type EventType, event } from '../../frame/event-type';
import { Transform } from '../core/transform/transform';

export const lengthField = (initial = 0): Field<number, number, Float32Array> =>
  checked(f32(initial), (value) => value >= 0 && value < Infinity, 'a finite number, 0 or above');

export const maxCostField = checked(f32(Infinity, { infinite: true }), (value) => value >= 0, '0 or more');

/** Marks the entities, such as the players' heroes, that a `Chase` without a target goes after. */
export const ChaseTarget: Tag = tag('tandem:ChaseTarget', { with: [Transform] });

/** An entity has ended its `WalkTo`. `reached` is false if `closest` made it stop short. */
export const Arrived: EventType<{ readonly entity: Entity; readonly reached: boolean }> =
  event('tandem:Arrived');
