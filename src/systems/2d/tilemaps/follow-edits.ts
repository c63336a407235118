// Merges three things: what an object's function makes of the old file, what it makes of the new, and the game's state.
import type { ObjectData } from '../../../assets/tiled/map-data';
import type { Entity, EntityRef } from '../../../ecs/entity';
import { childOf } from '../../../ecs/hierarchy';
import { followFile } from '../../core/merge';
import { pairUp } from '../../core/pairing';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { DESPAWNED, type SpawnedObject } from './outline';
import { despawnOwn, partsOf } from './own-parts';
import { Made, type Trials, tryObjects } from './trial';

/** `edits` has each edited object's old data, or null for a new one whose function threw. Returns all the objects. */
export function followEdits(
  trials: Trials,
  edits: ReadonlyMap<SpawnedObject, ObjectData | null>,
): SpawnedObject[] {
  const { world, objects } = trials;
  const befores = tryObjects(
    trials,
    new Map([...edits].filter((edit) => edit[1]) as [SpawnedObject, ObjectData][]),
  );
  const afters = tryObjects(trials, new Map([...edits.keys()].map((object) => [object, object.source!])));
  const merger = new Merger(world);
  const merges = [...afters].flatMap(([object, after]) => {
    const before = befores.get(object);
    // A function that throws on the old data too has no quarrel with the edit, and its entity stays as it is.
    if ('error' in after && !(before && 'error' in before)) throw after.error;
    if (!after.made) return [];
    // Today's function may need a property that the old object lacked.
    if (before?.made) merger.pair(before.made, after.made);
    else if (!before) for (const member of after.made.family.slice(1)) member.real = undefined;
    return { object, made: after.made };
  });
  const parts = new Map<SpawnedObject, EntityRef[]>();
  for (const { object, made } of merges) {
    const old = partsOf(world, object);
    merger.merge(made);
    const now = made.family.slice(1).map(({ real }) => real ?? null);
    const others = old.filter((e) => e && world.isAlive(e) && !now.includes(e));
    parts.set(
      object,
      [...now, ...others].map((e) => (e && world.isAlive(e) ? world.ref(e) : DESPAWNED)),
    );
  }
  return objects.map((object) => (parts.has(object) ? { ...object, parts: parts.get(object) } : object));
}

const kindOf = ({ components }: Made): string =>
  Array.from(components.keys(), ({ id }) => id)
    .sort()
    .join();

class Merger {
  private readonly befores = new Map<Made, Made>();

  constructor(private readonly world: World) {}

  /** Tells which entity each of `after` is, and despawns the children that the function no longer makes. */
  pair(before: Made, after: Made): void {
    after.real = before.real;
    this.befores.set(after, before);
    const pairs = pairUp(before.children, after.children, [kindOf, () => true]);
    for (const lost of before.children.filter((child) => !pairs.includes(child)))
      despawnOwn(
        this.world,
        lost.real ?? null,
        lost.family.map(({ real }) => real ?? null),
      );
    after.children.forEach((child, i) => {
      if (pairs[i]) this.pair(pairs[i], child);
      else for (const member of child.family) member.real = undefined;
    });
  }

  merge(after: Made): void {
    const { world } = this;
    const entity = this.realOf(after);
    if (!entity) return;
    const before = this.befores.get(after)?.components;
    const added = [...after.components]
      .filter(([component]) => !before?.has(component) && !world.has(entity, component))
      .map(([component, values]) => ({ component, values: this.resolve(values) }));
    for (const [component, old] of before ?? []) {
      const values = after.components.get(component);
      if (!values) world.remove(entity, component);
      const [from, to] = values ? [old, values].map((all) => this.resolve(all)) : [];
      for (const key in to) {
        // A position counts as one value.
        const keys =
          (component as unknown) === Transform && (key === 'x' || key === 'y') ? ['x', 'y'] : [key];
        const pick = (all: typeof to): typeof to => Object.fromEntries(keys.map((one) => [one, all[one]]));
        if (keys.every((one) => one in from)) followFile(world, entity, component, pick(from), pick(to));
      }
    }
    const { spawned, spawnOrder } = world.entities;
    if (world.isAlive(entity)) world.add(entity, ...added);
    // The children that a hook has just spawned must not be spawned a second time.
    const byHooks = world.children(entity).filter((child) => spawnOrder[child] >= spawned);
    for (const child of after.children) if (child.real === undefined) child.real = byHooks.shift();
    for (const child of after.children) this.merge(child);
  }

  /** Spawns a new child when it is first needed. */
  private realOf(made: Made): Entity | null {
    const parent = made.real === undefined && made.parent && this.realOf(made.parent);
    if (parent) made.real = this.world.spawn(childOf(parent));
    return made.real && this.world.isAlive(made.real) ? made.real : null;
  }

  /** With real entities in place of the trial's. A field that names one outside all objects is left out. */
  private resolve(values: Record<string, unknown>): Record<string, unknown> {
    const entries = Object.entries(values).flatMap(([key, value]) =>
      value instanceof Made ? (value.components.size ? [[key, this.realOf(value)]] : []) : [[key, value]],
    );
    return Object.fromEntries(entries) as Record<string, unknown>;
  }
}
