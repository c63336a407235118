import type { Entity, EntityRef } from '../../../ecs/entity';
import type { Viewport } from '../../../frame/input';
import type { Revision } from '../../../frame/recording';
import type { GameServer } from '../../../workers/game-server';
import type { World } from '../../../systems/core/world';
import { type Change, Editor } from './editor';
import { type TableView, describeTables } from './fields';
import { type Marks, markWorld } from './marks';
import { type MeshNames, nameMedia, nameMesh } from './names';
import { type Hit, watchDrawing } from './picking';
import { SystemTimer, type Timings } from './timer';
import { type EntityPage, type ListRequest, listEntities } from './tree';

/** The inspector's half in the worker. Only `edit` and `undo` change the world. */
export class Probe {
  private timer: SystemTimer | undefined;
  private lastEditor: Editor | undefined;
  private endPick: (() => Hit[]) | undefined;

  constructor(private readonly server: GameServer) {}

  private get world(): World {
    return this.server.simulation.shown;
  }

  /** A load, a replay and a hot reload each bring a new timeline. */
  private get editor(): Editor {
    const { timeline } = this.server;
    if (this.lastEditor?.timeline !== timeline) this.lastEditor = new Editor(timeline);
    return this.lastEditor;
  }

  list(request: ListRequest): EntityPage {
    return listEntities(this.world, request);
  }

  describe(ref: EntityRef | null): TableView[] | undefined {
    return describeTables(this.world, ref);
  }

  edit(change: Change): Revision | undefined {
    return this.editor.edit(change);
  }

  undo(): Promise<Revision | undefined> {
    return this.editor.undo();
  }

  lastEdit(): string | undefined {
    return this.editor.describeLast();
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

  mediaNames(): Map<number, string> {
    return nameMedia(this.world);
  }

  meshNames(entities: readonly number[]): (MeshNames | undefined)[] {
    return entities.map((entity) => nameMesh(this.world, entity as Entity));
  }
}
