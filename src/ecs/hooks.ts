import type { AnyComponent } from './component';
import type { Entity } from './entity';

export interface Hook<W> {
  readonly on: 'added' | 'removed';
  readonly component: AnyComponent;
  run(world: W, entity: Entity): void;
}

/** Runs a world's hooks in the order in which they were declared. */
export class HookRunner<W> {
  private readonly added: readonly Hook<W>[];
  private readonly removed: readonly Hook<W>[];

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
      if (only && !only.some(({ name }) => name === hook.component.name)) continue;
      if (this.world.has(entity, hook.component)) hook.run(this.world, entity);
    }
  }

  watches(on: Hook<W>['on'], component: AnyComponent): boolean {
    for (const hook of this[on]) if (hook.component.name === component.name) return true;
    return false;
  }
}
