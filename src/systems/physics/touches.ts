import type { AnyComponent } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { event } from '../../frame/event-type';
import type { World } from '../world';
import { engineOf } from './engine';

/** Where two shapes touch. */
export interface TouchPoint {
  readonly x: number;
  readonly y: number;
  readonly normalX: number;
  readonly normalY: number;
  /** How hard the two met, in kilogram units a second. 0 for a sensor. */
  readonly impulse: number;
}

/** `a` and `b` are the entities of two shapes, and the normal points towards `a`. */
export const TouchBegan = event<{ a: Entity; b: Entity } & TouchPoint>('TouchBegan');
/** Either entity may be gone by now. */
export const TouchEnded = event<{ a: Entity; b: Entity }>('TouchEnded');

/** The entities that have a component, or one entity. */
export type TouchFilter = AnyComponent | Entity;

/** The two entities of a touch. */
export interface TouchSides {
  readonly entity: Entity;
  readonly other: Entity;
}

/** The shape's entity if it fits the filter, or else its body if that does. */
function sideOf(world: World, shape: Entity, filter: TouchFilter | undefined): Entity | undefined {
  if (filter === undefined) return shape;
  const fits = (entity: Entity): boolean =>
    typeof filter === 'number' ? entity === filter : world.has(entity, filter);
  if (fits(shape)) return shape;
  const body = engineOf(world).books.shapes.get(shape)?.body;
  return body && fits(body) ? body : undefined;
}

function sidesOf(
  world: World,
  a: Entity,
  b: Entity,
  own: TouchFilter,
  others?: TouchFilter,
): TouchSides | null {
  const entity = sideOf(world, a, own);
  const other = entity && sideOf(world, b, others);
  return entity && other ? { entity, other } : null;
}

/**
 * The touches that began since this system last ran. The normal points towards `entity`: up, if it landed on
 * `other`. Despawned entities are passed over, even those despawned earlier in the same loop.
 */
export function* touchesBegun(
  world: World,
  own: TouchFilter,
  others?: TouchFilter,
): Generator<TouchSides & TouchPoint, void> {
  for (const { a, b, ...point } of world.events(TouchBegan)) {
    for (const sign of [1, -1]) {
      if (!world.isAlive(a) || !world.isAlive(b)) break;
      const sides = sign > 0 ? sidesOf(world, a, b, own, others) : sidesOf(world, b, a, own, others);
      if (sides)
        yield { ...sides, ...point, normalX: point.normalX * sign + 0, normalY: point.normalY * sign + 0 };
    }
  }
}

/** The touches that ended since this system last ran. A despawned entity has no components to match. */
export function* touchesEnded(
  world: World,
  own: TouchFilter,
  others?: TouchFilter,
): Generator<TouchSides, void> {
  for (const { a, b } of world.events(TouchEnded)) {
    for (const sides of [sidesOf(world, a, b, own, others), sidesOf(world, b, a, own, others)]) {
      if (sides) yield sides;
    }
  }
}

/** What a shape, or any shape of a body, touched in the last step. */
export function touching(world: World, entity: Entity, others?: TouchFilter): Entity[] {
  const found = new Set<Entity>();
  for (const { a, b } of engineOf(world).books.touches.values()) {
    const sides = sidesOf(world, a, b, entity, others) ?? sidesOf(world, b, a, entity, others);
    if (sides && world.isAlive(sides.other)) found.add(sides.other);
  }
  return [...found].sort((a, b) => a - b);
}
