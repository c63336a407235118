import { component } from '../../../ecs/component';
import { checked, data, f32, i32 } from '../../../ecs/fields';
import { lengthField } from '../../agents/agents';
import { Transform } from '../../core/transform/transform';

const [LEAST_COST, GREATEST_COST] = [0.001, 1_000_000];

export const COST_WANTED = `a cost from ${LEAST_COST} to ${GREATEST_COST}, or Infinity for a wall`;

export const isCost = (cost: unknown): boolean =>
  typeof cost === 'number' && ((cost >= LEAST_COST && cost <= GREATEST_COST) || cost === Infinity);

const countField = checked(i32(), (value) => value >= 0, 'a whole number, 0 or above');

/** By chunk, the costs that the game has set, with 0 for none. It is replaced and never changed, so snapshots share it. */
export type OwnCosts = ReadonlyMap<number, Float32Array>;

/** Square cells on which paths are found. They count right and down from the entity, and take in the maps at or under it. */
export const PathGrid = component(
  'tandem:PathGrid',
  {
    /** At 0, the grid covers its maps. */
    columns: countField,
    rows: countField,
    /** The side of a cell. At 0, it follows from the maps' tiles. */
    cellSize: lengthField(),
    /** Kept by `setPathCost`. */
    costs: data<OwnCosts>(new Map(), { copy: (costs) => costs }),
  },
  { with: [Transform] },
);

/** On a tile or object layer of a map: what it costs to cross. Plain ground costs 1, and a wall `Infinity`. */
export const PathLayer = component('tandem:PathLayer', {
  /** For every tile or object. At 0, they leave the cost to the layers below. */
  cost: checked(f32(0, { infinite: true }), (cost) => cost === 0 || isCost(cost), `0, ${COST_WANTED}`),
  /** Other costs for these classes. They hold even for a class that collides, such as a door that enemies can open. */
  classes: checked(
    data<Record<string, number>>({}),
    (classes) => !!classes && Object.values(classes).every(isCost),
    `for each class ${COST_WANTED}`,
  ),
});

/** Makes paths go round an entity, such as a door or a crate. It takes every cell that its bounds reach into. */
export const PathObstacle = component(
  'tandem:PathObstacle',
  {
    /** With both at 0, it has the size of its `Collider`, or else takes the cell that it is in. */
    width: lengthField(),
    height: lengthField(),
    /** The least that its cells cost. */
    cost: checked(f32(Infinity, { infinite: true }), isCost, COST_WANTED),
  },
  { with: [Transform] },
);
