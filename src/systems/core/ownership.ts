import type { Entity } from '../../ecs/entity';
import type { World } from './world';

/** For `world.local`: a plugin that clears entities away, as scenes do, puts its own `spawnFor` here. */
export const ownerSlot = (): { spawnFor?(owner: Entity | null, work: () => void): void } => ({});

/**
 * For a plugin's `reconcile`: runs `work`, whose new entities and timers belong to the same scene as `owner`, or with null to none.
 * They would otherwise end with the scene that is running, which may be a pause menu.
 */
export function spawnFor(world: World, owner: Entity | null, work: () => void): void {
  const slot = world.local(ownerSlot);
  if (slot.spawnFor) slot.spawnFor(owner, work);
  else work();
}
