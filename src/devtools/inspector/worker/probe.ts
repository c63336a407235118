import type { EntityRef } from '../../../ecs/entity';
import type { Viewport } from '../../../frame/input';
import type { Recording } from '../../../frame/recording';
import { snapshotOf } from '../../../simulation/state';
import { rebase } from '../../../workers/game-files';
import type { GameServer } from '../../../workers/game-server';
import type { World } from '../../../systems/core/world';
import { type Edit, type TableView, describeTables, writeField } from './fields';
import { type Marks, markWorld } from './marks';
import { type Hit, watchDrawing } from './picking';
import { type EntityPage, listEntities } from './search';
import { SystemTimer, type Timings } from './timer';

/** The inspector's half in the worker. Only `edit` changes the world. */
export class Probe {
  private timer: SystemTimer | undefined;
  private endPick: (() => Hit[]) | undefined;

  constructor(private readonly server: GameServer) {}

  private get world(): World {
    return this.server.simulation.shown;
  }

  list(query: string, offset: number, count: number): EntityPage {
    return listEntities(this.world, query, offset, count);
  }

  /** An entity's components, or with null the resources. Undefined once the entity is gone. */
  describe(ref: EntityRef | null): TableView[] | undefined {
    return describeTables(this.world, ref);
  }

  edit(edit: Edit): Recording {
    // This refuses a world that stopped in mid-tick, before anything is written.
    const { world } = this;
    snapshotOf(this.server.simulation);
    writeField(world, edit);
    // The picture is kept by tick, and must be made anew.
    world.shared.storage.restores++;
    return rebase(this.server);
  }

  /** Watches the next frames being made, for what is drawn at this place in CSS pixels. */
  beginPick(viewport: Viewport, x: number, y: number): void {
    this.endPick?.();
    this.endPick = watchDrawing(this.server.frames.extraction, viewport, x, y);
  }

  finishPick(): Hit[] {
    const hits = this.endPick?.() ?? [];
    this.endPick = undefined;
    return hits;
  }

  marks(viewport: Viewport, colliders: boolean, selected: EntityRef | null): Marks {
    return markWorld(this.world, viewport, colliders, this.world.deref(selected));
  }

  /** Since the last call. The first starts the measuring. */
  timings(): Timings {
    const { simulation } = this.server;
    if (this.timer?.simulation !== simulation) this.timer = new SystemTimer(simulation);
    return this.timer.take();
  }

  stopTiming(): void {
    this.timer?.stop();
    this.timer = undefined;
  }

  /** The asset that each texture, or other thing that the page holds, belongs to. */
  mediaNames(): Map<number, string> {
    const { assets } = this.world;
    return new Map(
      assets.declared.flatMap(
        ([name, source]) => assets.library.peek(source)?.media.map((id) => [id, name] as const) ?? [],
      ),
    );
  }
}
