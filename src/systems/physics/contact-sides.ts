import type { AnyComponent } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';

/** A contact as one of its two entities sees it. */
export interface ContactSides {
  readonly entity: Entity;
  readonly other: Entity;
}

/** The entities that have a component, or one entity. */
export type ContactFilter = AnyComponent | Entity;
