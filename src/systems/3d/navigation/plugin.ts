import { or } from '../../../ecs/query-terms';
import { type Plugin, onAdded, onRemoved } from '../../core/plugin';
import type { World } from '../../core/world';
import { meshes } from '../meshes/plugin';
import { worldPosition } from '../space/aiming';
import { Chase3D, NavAgent, WalkTo3D } from './agents';
import { levelOf } from './level';
import { halt, navMeshes, steerAgents } from './steering';

function* advise(world: World): Iterable<string> {
  const agents = world.query(or(Chase3D, WalkTo3D));
  if (!agents.length) return;
  const surfaces = navMeshes(world).map((e) => levelOf(world, e).surface);
  if (!surfaces.length)
    yield "An entity has Chase3D or WalkTo3D, but there is nothing to find a path on. Add a NavMesh to the entity that holds the level's meshes.";
  else if (surfaces.every(({ mesh }) => !mesh.nodes.length))
    yield 'A NavMesh has no ground to walk on. It takes only the meshes at and under its entity, so make the floor a child of that.';
  else if (agents.every((e) => surfaces.every((surface) => !surface.locate(worldPosition(world, e)))))
    yield 'No entity with Chase3D or WalkTo3D is near a NavMesh, so none moves. Place them on the ground, as with nearestNavPoint().';
}

/** Makes `Chase3D` and `WalkTo3D` work. `findPath3D` and the other queries need no plugin but `meshes()`. */
export function navigation(): Plugin {
  return {
    name: 'navigation',
    side: 'both',
    plugins: [meshes()],
    hooks: [
      onAdded(WalkTo3D, (world, e) => world.set(e, NavAgent, { plan: null })),
      onRemoved(Chase3D, halt),
      onRemoved(WalkTo3D, halt),
    ],
    advise: process.env.NODE_ENV !== 'production' ? advise : undefined,
    // After the game's systems have given their orders, and before anything is moved.
    stages: [{ name: 'navigation', before: 'physics' }],
    systems: [{ name: 'steerAgents', run: steerAgents, stage: 'navigation' }],
  };
}
