import type { AnyComponent } from './component';
import type { Entity } from './entity';

export interface Hook<W> {
  readonly on: 'added' | 'removed';
  readonly component: AnyComponent;
  run(world: W, entity: Entity): void;
}

/** A component that an entity is about to lose, and the hooks that have been told. */
interface Removal<W> {
  readonly entity: Entity;
  readonly id: string;
  readonly told: Set<Hook<W>>;
}

/** Runs a world's hooks in the order in which they were declared. */
export class HookRunner<W> {
  private readonly added: readonly Hook<W>[];
  private readonly removed: readonly Hook<W>[];
  private readonly removals: Removal<W>[] = [];

  constructor(
    hooks: readonly Hook<W>[],
    private readonly world: W & { has(entity: Entity, component: AnyComponent): boolean },
  ) {
    this.added = hooks.filter((hook) => hook.on === 'added');
    this.removed = hooks.filter((hook) => hook.on === 'removed');
  }

  /** Without `only`, runs the hooks of every component that the entity has. */
  run(on: Hook<W>['on'], entity: Entity, only?: readonly AnyComponent[]): void {
    for (const hook of this[on]) {
      if (only && !only.some(({ id }) => id === hook.component.id)) continue;
      if (!this.world.has(entity, hook.component)) continue;
      // A removal hook may despawn its entity, which must not call it a second time.
      const told = on === 'removed' ? this.removalOf(entity, hook.component)?.told : undefined;
      if (told?.has(hook)) continue;
      told?.add(hook);
      hook.run(this.world, entity);
    }
  }

  /** Runs one component's removal hooks. Returns false if they are running already. */
  announceRemoval(entity: Entity, component: AnyComponent): boolean {
    if (!this.watches('removed', component)) return true;
    if (this.removalOf(entity, component)) return false;
    this.removals.push({ entity, id: component.id, told: new Set() });
    try {
      this.run('removed', entity, [component]);
    } finally {
      this.removals.pop();
    }
    return true;
  }

  watches(on: Hook<W>['on'], component: AnyComponent): boolean {
    for (const hook of this[on]) if (hook.component.id === component.id) return true;
    return false;
  }

  private removalOf(entity: Entity, { id }: AnyComponent): Removal<W> | undefined {
    for (const removal of this.removals) if (removal.entity === entity && removal.id === id) return removal;
    return undefined;
  }
}
