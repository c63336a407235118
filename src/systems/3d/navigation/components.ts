import { type Tag, component, tag } from '../../../ecs/component';
import { checked, entity, f32 } from '../../../ecs/fields';
import { radians } from '../../../math/scalar';
import { lengthField } from '../../agents/agents';
import { Transform } from '../../core/transform/transform';

const isAboveZero = (value: number): boolean => value > 0 && value < Infinity;

/** The ground on which agents of one size can walk. It follows the meshes at and under its entity. The defaults are a `Walker`'s. */
export const NavMesh = component('tandem:NavMesh', {
  /** How far agents keep from walls and edges. */
  radius: checked(f32(0.3), isAboveZero, 'a finite number above 0'),
  /** The room that they need overhead. */
  height: checked(f32(1.8), isAboveZero, 'a finite number above 0'),
  stepHeight: lengthField(0.35),
  maxSlope: checked(f32(radians(46)), (value) => value >= 0 && value <= 1.4, 'radians, from 0 to 1.4'),
  /** How finely the level is sampled. At 0, it is half the radius. */
  cellSize: lengthField(),
  /** Another entity to take the meshes from, so that one level can have a mesh for each size of agent. */
  level: entity(),
});

/** Leaves the meshes at and under an entity out of every `NavMesh`, as for a fan that keeps turning. */
export const NavIgnored: Tag = tag('tandem:NavIgnored');

/** Blocks the ground that it stands on, as a door does. Without a size, it has that of the meshes at and under its entity. */
export const PathObstacle3D = component(
  'tandem:PathObstacle3D',
  {
    /** A box about its entity, in the entity's own units. */
    width: lengthField(),
    height: lengthField(),
    depth: lengthField(),
    /** With a finite cost the ground can be crossed, and each unit of the way there counts so many times. */
    cost: checked(
      f32(Infinity, { infinite: true }),
      (cost) => (cost >= 1 && cost <= 1_000_000) || cost === Infinity,
      'a cost from 1 to 1000000, or Infinity for a wall',
    ),
  },
  { with: [Transform] },
);
