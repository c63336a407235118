import type { Entity } from '../../../ecs/entity';
import { or } from '../../../ecs/query-terms';
import { type Plugin, onRemoved } from '../../core/plugin';
import { Velocity } from '../../core/transform/velocity';
import type { World } from '../../core/world';
import { Chase, WalkTo } from './agents';
import { steerChasers } from './chase';
import { allGrids } from './grid-entity';
import { steerWalkers } from './walk';

function halt(world: World, entity: Entity): void {
  if (world.has(entity, Velocity)) world.set(entity, Velocity, { x: 0, y: 0 });
}

function* advise(world: World): Iterable<string> {
  if (world.query(or(Chase, WalkTo)).length && !allGrids(world).length)
    yield 'An entity has Chase or WalkTo, but there is nothing to find a path on. Spawn a map, or an entity with a PathGrid.';
}

/** Makes `Chase` and `WalkTo` work. `findPath` and `flowField` need no plugin. */
export function paths(): Plugin {
  return {
    name: 'paths',
    side: 'both',
    hooks: [onRemoved(Chase, halt), onRemoved(WalkTo, halt)],
    advise: process.env.NODE_ENV !== 'production' ? advise : undefined,
    // After the game's systems have given their orders, and before anything is moved.
    stages: [{ name: 'paths', before: 'physics' }],
    systems: [
      { name: 'steerChasers', run: steerChasers, stage: 'paths' },
      { name: 'steerWalkers', run: steerWalkers, stage: 'paths' },
    ],
  };
}
