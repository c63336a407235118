import { component } from '../../../ecs/component';
import { bool, checked, data, entity, f32, oneOf } from '../../../ecs/fields';
import { lengthField, maxCostField } from '../../agents/agents';
import { Transform } from '../../core/transform/transform';
import { Velocity } from '../../core/transform/velocity';
import type { Spot } from './lattice';

export const agentFields = {
  /** Units a second. */
  speed: lengthField(100),
  /** How far it keeps from walls. At 0, that follows from its `Collider`. */
  radius: lengthField(),
  /** It stops when the rest of its way is this short. */
  stopDistance: lengthField(),
  /** It does not set out on a way that costs more than this. */
  maxCost: maxCostField,
  /** A map or a `PathGrid`. By default, the one that it is on. */
  grid: entity(),
  /** While true its `Velocity` is left alone, as for a knock-back. */
  paused: bool(),
};

const agentOptions = { with: [Transform, Velocity], plugin: 'paths' };

/** Sets an entity's `Velocity` so that it goes after another, round walls. All that chase one target share one search. */
export const Chase = component(
  'tandem:Chase',
  {
    /** Without one, it goes after whichever `ChaseTarget` is cheapest to reach. */
    target: entity(),
    ...agentFields,
    /** To read. It is `lost` while it has no target, or no way within `maxCost`. */
    state: oneOf(['lost', 'moving', 'arrived']),
  },
  agentOptions,
);

/** A walker's path, in cells. */
export interface Plan {
  /** The grid's costs, and the numbers that the search was given. */
  readonly digest: string;
  readonly asked: readonly number[];
  /** Empty if there is no way. */
  readonly spots: readonly Spot[];
  readonly reached: boolean;
  next: number;
  /** Where the walker was last seen, or where it was when it found no way. */
  u: number;
  v: number;
}

/** Sets an entity's `Velocity` so that it walks to a point in the world. There it loses this component, and `Arrived` is emitted. */
export const WalkTo = component(
  'tandem:WalkTo',
  {
    x: checked(f32(), Number.isFinite, 'a finite number'),
    y: checked(f32(), Number.isFinite, 'a finite number'),
    ...agentFields,
    /** If the point cannot be reached, it walks to the nearest place that can. */
    closest: bool(),
    /** To read: whether it is waiting for a way to open. */
    blocked: bool(),
    /** The plugin keeps it. */
    plan: data<Plan | null>(null, { copy: (plan) => plan && { ...plan } }),
  },
  agentOptions,
);
