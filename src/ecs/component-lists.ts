import { $internal, type ComponentRef, type InternalWorld, hasComponent } from 'bitecs';

/** One entity's components, read from the membership masks, which bitECS updates beside every call here. */
class ComponentList {
  constructor(
    private readonly world: InternalWorld,
    private readonly entity: number,
  ) {}

  add(): void {}

  delete(): void {}

  [Symbol.iterator](): Iterator<ComponentRef> {
    const { world, entity } = this;
    const registered = [...world[$internal].componentMap.keys()];
    return registered.filter((component) => hasComponent(world, entity, component)).values();
  }
}

/**
 * bitECS keeps a Set of components for each entity, which repeats its masks at 200 bytes an entity. This
 * answers `getAllEntities` and `getEntityComponents` from the masks instead. It has just the methods that
 * bitECS 0.4.0 calls, which is one reason why that version is pinned.
 */
export function deriveComponentLists(world: object): void {
  const registry = (world as InternalWorld)[$internal];
  const index = registry.entityIndex;
  registry.entityComponents = {
    get: (entity: number) => new ComponentList(world as InternalWorld, entity),
    keys: () => index.dense.slice(0, index.aliveCount).values(),
    set() {},
    delete() {},
  } as unknown as typeof registry.entityComponents;
}
