import { type Tag, tag } from '../../ecs/component';

/** Keeps an entity, with its descendants, when the scene that spawned it exits. */
export const Persistent: Tag = tag('tandem:Persistent');
