import type { Entity } from '../../ecs/entity';
import { data } from '../../ecs/fields';
import { type Resource, resource } from '../../ecs/resource';
import type { World } from '../core/world';
import type { ContactFilter, ContactSides } from './contact-sides';
import type { RapierEngine } from './engine';
import type { ContactEntry } from './handle-maps';
import { type Kit, bodyAboveIn } from './kit';

interface Pair {
  readonly a: Entity;
  readonly b: Entity;
}

const removedSchema = {
  entities: data(new Map<Entity, { tick: number; body: Entity; components: string[] }>()),
};

/** Picks out the contacts that a game asks for, and turns each so that the side it named comes first. */
export class ContactReader {
  /** What lately removed shapes and bodies were, oldest first, for picking out their ends by component. */
  private readonly Removed: Resource<typeof removedSchema>;

  constructor(
    removedName: string,
    private readonly kit: Kit,
    private readonly engineOf: (world: World) => RapierEngine,
  ) {
    this.Removed = resource(removedName, removedSchema);
  }

  noteRemoval(world: World, entity: Entity): void {
    const { entities } = world.resource(this.Removed);
    const stores = world.tables.filter((store) => store.has(entity));
    // Sorted, because stores are made in order of first use.
    const components = stores.map((store) => store.definition.id).sort();
    entities.delete(entity);
    entities.set(entity, { tick: world.tick, body: bodyAboveIn(this.kit, world, entity), components });
  }

  /** Forgets those whose ends every system has seen. */
  forgetRemovals(world: World): void {
    const { entities } = world.resource(this.Removed);
    for (const [entity, { tick }] of entities) {
      if (world.tick - tick <= 2) break;
      entities.delete(entity);
    }
  }

  /** Gives each event's fitting sides, with a sign that is -1 if `entity` is its `b`. */
  *started<Event extends Pair>(
    world: World,
    events: readonly Event[],
    own: ContactFilter,
    others?: ContactFilter,
  ): Generator<[ContactSides, Event, number], void> {
    for (const event of events) {
      const { a, b } = event;
      for (const sign of [1, -1]) {
        if (!world.isAlive(a) || !world.isAlive(b)) break;
        const sides =
          sign > 0 ? this.sidesOf(world, a, b, own, others) : this.sidesOf(world, b, a, own, others);
        if (sides) yield [sides, event, sign];
      }
    }
  }

  *ended(
    world: World,
    events: readonly Pair[],
    own: ContactFilter,
    others?: ContactFilter,
  ): Generator<ContactSides, void> {
    for (const { a, b } of events) {
      for (const sides of [this.sidesOf(world, a, b, own, others), this.sidesOf(world, b, a, own, others)]) {
        if (sides) yield sides;
      }
    }
  }

  /** What a shape or a body touches, by ascending id. `measure` gets the two shapes, its own first. */
  current<Place>(
    world: World,
    entity: Entity,
    others: ContactFilter | undefined,
    measure: (own: Entity, touched: Entity) => Place,
  ): (ContactSides & Place)[] {
    const engine = this.engineOf(world);
    const found = new Map<Entity, ContactSides & Place>();
    for (const entry of engine.handles.contacts.values()) {
      const own = this.sideOf(world, entry.a, entity)
        ? entry.a
        : this.sideOf(world, entry.b, entity) && entry.b;
      if (!own || !remains(engine, entry)) continue;
      const touched = own === entry.a ? entry.b : entry.a;
      const other = this.sideOf(world, touched, others);
      // The shapes of one surface count once.
      const name = other && entry.surface?.shape === other ? entry.surface.reported : other;
      if (other && name && !found.has(name)) found.set(name, { entity, other, ...measure(own, touched) });
    }
    return [...found.values()].sort((a, b) => a.other - b.other);
  }

  private fits(world: World, entity: Entity, filter: ContactFilter): boolean {
    if (typeof filter === 'number') return entity === filter;
    if (world.isAlive(entity)) return world.has(entity, filter);
    return !!world.resource(this.Removed).entities.get(entity)?.components.includes(filter.id);
  }

  /** The shape's entity if it fits the filter, or else its body if that does. */
  private sideOf(world: World, shape: Entity, filter: ContactFilter | undefined): Entity | undefined {
    if (filter === undefined || this.fits(world, shape, filter)) return shape;
    // A local part hears of the shared part's contacts too.
    const owner = shape <= world.shared.capacity ? world.shared : world;
    const { body } =
      this.engineOf(owner).handles.shapes.get(shape) ??
      world.resource(this.Removed).entities.get(shape) ??
      {};
    return body && this.fits(world, body, filter) ? body : undefined;
  }

  private sidesOf(
    world: World,
    a: Entity,
    b: Entity,
    own: ContactFilter,
    others?: ContactFilter,
  ): ContactSides | null {
    const entity = this.sideOf(world, a, own);
    const other = entity && this.sideOf(world, b, others);
    return entity && other ? { entity, other } : null;
  }
}

function remains(engine: RapierEngine, { a, b }: ContactEntry): boolean {
  const { world, handles, kit } = engine;
  return [a, b].every(
    (e) => world.has(e, kit.BodyShape) && handles.shapes.get(e)!.birth === engine.birthOf(e),
  );
}
