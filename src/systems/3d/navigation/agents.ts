import { component } from '../../../ecs/component';
import { bool, checked, data, entity, f32, oneOf } from '../../../ecs/fields';
import { lengthField, maxCostField } from '../../agents/agents';
import { Transform } from '../../core/transform/transform';

/** What an agent last worked out. It is replaced and never changed, so snapshots share it. */
export interface Plan {
  /** Of the navigation mesh. Equal digests mean equal meshes, with the same numbers for their polygons. */
  readonly digest: string;
  /** The polygons that lead to the goal. Empty if there is no way. */
  readonly corridor: readonly number[];
  /** The same polygons, by names that outlast changes to other tiles. */
  readonly names: readonly string[];
  /** Whether the corridor ends at the goal, and not just as near as it can. */
  readonly reached: boolean;
  /** The goal and the options for which it was made. */
  readonly asked: readonly number[];
  /** Whether it has been mended since, and so may no longer be the best way. */
  readonly mended: boolean;
}

const options = { plugin: 'navigation' };

/** Something that other agents steer round. `Chase3D` and `WalkTo3D` bring it. Its entity's place is at its feet. */
export const NavAgent = component(
  'tandem:NavAgent',
  {
    /** The room that it takes among other agents. At 0, that is its navigation mesh's radius. */
    radius: lengthField(),
    /** Radians a second at which it turns its -z to where it goes. At 0, its rotation is left to you. */
    turnSpeed: lengthField(10),
    /** With false it only works out `vx` and `vz`, for you to give to a body. */
    moves: bool(true),
    /** An entity with a `NavMesh`. By default, the first that it stands on. */
    navMesh: entity(),
    /** To read: the velocity that it has chosen, along the world's axes. */
    vx: f32(),
    vz: f32(),
    /** The plugin keeps it. */
    plan: data<Plan | null>(null, { copy: (plan) => plan }),
  },
  { ...options, with: [Transform], traits: ['animated'] },
);

export const orderFields = {
  /** Units a second. */
  speed: lengthField(3),
  /** It stops when the rest of its way is this short. */
  stopDistance: lengthField(),
  /** It does not set out on a way that costs more than this. */
  maxCost: maxCostField,
  /** If the goal cannot be reached, it goes to the nearest place that can. */
  closest: bool(),
  /** While true the entity is left to you, as for an attack or a knock-back. */
  paused: bool(),
};

/** Makes an entity go after another over a `NavMesh`, round walls and other agents. */
export const Chase3D = component(
  'tandem:Chase3D',
  {
    /** Without one, it goes after whichever `ChaseTarget` is cheapest to reach. */
    target: entity(),
    ...orderFields,
    stopDistance: lengthField(1),
    /** To read. It is `lost` while it has no target or no way, also once `closest` has brought it as near as it gets. */
    state: oneOf(['lost', 'moving', 'arrived']),
    /** To read: the entity that it is after. */
    quarry: entity(),
  },
  { ...options, with: [NavAgent] },
);

const coordinate = checked(f32(), Number.isFinite, 'a finite number');

/** Makes an entity walk over a `NavMesh` to a point in the world. There it loses this component, and `Arrived` is emitted. */
export const WalkTo3D = component(
  'tandem:WalkTo3D',
  {
    x: coordinate,
    y: coordinate,
    z: coordinate,
    ...orderFields,
    /** To read: whether it is waiting for a way to open. */
    blocked: bool(),
  },
  { ...options, with: [NavAgent] },
);
