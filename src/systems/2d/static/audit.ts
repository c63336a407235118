import type { Entity } from '../../../ecs/entity';
import { TableWatch } from '../../../ecs/table-watch';
import type { ComponentView } from '../../../ecs/views';
import type { World } from '../../core/world';
import { affectsPicture } from './rules';
import type { StaticCache } from './static-cache';

/** Seconds in which every entity is looked at once. It leaves a frame or two of half a second for the picture. */
const LAP = 0.4;

/** Nested data, such as a polygon's points, can be changed in place by anyone who has read it. */
const needsWatch = ({ isExposed, fields }: ComponentView): boolean =>
  isExposed || fields.some(({ type }) => type === 'data');

/** Finds the cached entities that were changed through columns, of which the world hears nothing. */
export class Audit {
  private readonly watches = new Map<ComponentView, TableWatch>();
  /** Nobody has had the columns of these yet, so they need no watch. */
  private unexposed: ComponentView[] = [];
  private ticksIntoLap = 0;

  constructor(
    private readonly world: World,
    private readonly cache: StaticCache,
  ) {}

  /** Whether somebody has since had columns that are not watched. */
  get isOutdated(): boolean {
    return this.unexposed.some((table) => table.isExposed);
  }

  /** Takes the cached entities' values as they are now. */
  begin(): void {
    const { entities } = this.cache.cached;
    const tables = this.world.tables.filter(
      (table) => affectsPicture(table.definition) && table.count && entities.some((e) => table.has(e)),
    );
    this.unexposed = tables.filter((table) => !needsWatch(table));
    for (const watch of this.watches.values()) watch.clear();
    for (const table of tables.filter(needsWatch)) {
      const watch = this.watches.get(table) ?? new TableWatch(table);
      this.watches.set(table, watch);
      for (let i = 0; i < entities.length; i++) if (table.has(entities[i])) watch.add(entities[i]);
      watch.compare(() => {});
    }
  }

  /** Goes on by the share of a lap that these ticks make up. */
  check(ticks: number): void {
    const { entities } = this.cache.cached;
    const ticksPerLap = Math.max(1, Math.floor(LAP * this.world.tickRate));
    const share = Math.ceil(entities.length / ticksPerLap);
    for (let i = 0; i < Math.min(ticks, ticksPerLap); i++) {
      this.ticksIntoLap = (this.ticksIntoLap + 1) % ticksPerLap;
      const first = this.ticksIntoLap * share;
      if (first >= entities.length) continue;
      for (const watch of this.watches.values())
        watch.compare(this.markDirty, entities[first], entities[first + share]);
    }
  }

  private readonly markDirty = (entity: Entity): void => this.cache.markDirty(entity);
}
