import { component } from '../../../ecs/component';
import { f64 } from '../../../ecs/fields';
import type { EcsWorld } from '../../../ecs/world';
import { TIME_TOLERANCE } from './timers';

/** Despawns its entity when `seconds` of game time have counted down. */
export const Lifetime = component('tandem:Lifetime', { seconds: f64(1, { infinite: true }) });

export function expireLifetimes(world: EcsWorld): void {
  const { seconds } = world.columns(Lifetime);
  const entities = world.query(Lifetime);
  for (let i = 0; i < entities.length; i++) {
    if ((seconds[entities[i]] -= world.dt) <= TIME_TOLERANCE) world.despawn(entities[i]);
  }
}
