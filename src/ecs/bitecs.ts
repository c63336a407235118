// All of Tandem's reach into bitECS's internals, for which its version is pinned. Its public functions cannot bring back
// an entity under its old id, which a restore needs, and its hasComponent is too slow for a query's inner loop.
import {
  $internal,
  type ComponentRef,
  type InternalWorld,
  addEntity,
  createWorld,
  hasComponent,
  registerComponent,
} from 'bitecs';

const registryOf = (world: object): InternalWorld[typeof $internal] => (world as InternalWorld)[$internal];

/**
 * Makes an object a bitECS world. bitECS would keep a Set of components for each entity, which repeats its masks at
 * 200 bytes an entity. In its place goes an object that answers from the masks, with just the methods that bitECS calls.
 */
export function becomeWorld(world: object): void {
  const registry = registryOf(createWorld(world));
  const index = registry.entityIndex;
  registry.entityComponents = {
    get: (entity: number) => new ComponentList(world, entity),
    keys: () => index.dense.slice(0, index.aliveCount).values(),
    set() {},
    delete() {},
  } as unknown as typeof registry.entityComponents;
}

class ComponentList {
  constructor(
    private readonly world: object,
    private readonly entity: number,
  ) {}

  add(): void {}

  delete(): void {}

  [Symbol.iterator](): Iterator<ComponentRef> {
    const { world, entity } = this;
    const registered = [...registryOf(world).componentMap.keys()];
    return registered.filter((component) => hasComponent(world, entity, component)).values();
  }
}

/** Makes bitECS add this very id, by putting it where its index looks next. */
export function addEntityWithId(world: object, id: number): void {
  const index = registryOf(world).entityIndex;
  const { dense, sparse, aliveCount } = index;
  while (index.maxId < id) sparse[++index.maxId] = dense.push(index.maxId) - 1;
  const displaced = dense[aliveCount];
  dense[sparse[id]] = displaced;
  sparse[displaced] = sparse[id];
  dense[aliveCount] = id;
  addEntity(world);
}

/** bitECS's own membership words, by entity, and a component's bit in them. */
export function membershipOf(world: object, component: ComponentRef): { masks: number[]; bit: number } {
  const registry = registryOf(world);
  const { generationId, bitflag } =
    registry.componentMap.get(component) ?? registerComponent(world, component);
  return { masks: registry.entityMasks[generationId], bit: bitflag };
}
