import { type Tag, tag } from '../../ecs/component';
import { sceneries } from '../extraction/scene';
import { StaticScenery } from './scenery';

/**
 * Promises that an entity's place and look are never changed through columns, so that it can be packed once and
 * then cost next to nothing. Changes through `world.set` and the like still show at once.
 */
export const Static: Tag = withScenery(tag('tandem:Static'));

function withScenery(marker: Tag): Tag {
  sceneries.set(marker, (scene) => new StaticScenery(scene, marker));
  return marker;
}
