import { type Tag, tag } from '../../../ecs/component';
import { withRetainer } from '../../core/extraction/scene';
import { StaticScenery } from './scenery';

/**
 * Marks an entity that seldom changes, so that it can be packed once and then cost next to nothing. Changes through
 * `world.set` and the like show at once, and writes to columns within half a second.
 */
export const Static: Tag = withRetainer(
  tag('tandem:Static', { traits: ['placing'] }),
  (scene) => new StaticScenery(scene, Static),
);
