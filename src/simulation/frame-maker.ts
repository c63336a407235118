import { hashData } from '../ecs/plain-data';
import type { Frame } from '../frame/frame';
import { currentLoops, currentMix } from '../systems/core/audio/looping-sound';
import { type ExtractOptions, Extraction } from '../systems/core/extraction/extraction';
import type { BufferSource } from '../systems/core/extraction/scene';
import { pluginsOf } from './game';
import type { Simulation } from './simulation';

/** Gathers what the page needs from a simulation. */
export class FrameMaker {
  /** The renderers that the page must have. */
  readonly renderers: readonly string[];
  readonly extraction: Extraction;
  private viewHash = '';

  constructor(
    private readonly simulation: Simulation,
    buffers: BufferSource,
  ) {
    const types = pluginsOf(simulation.game.game).flatMap((plugin) => plugin.extractors ?? []);
    this.renderers = [...new Set(types.flatMap((type) => type.renderer ?? []))];
    this.extraction = new Extraction(simulation.shown, types, simulation.library.ids, buffers);
  }

  /** `pageTick` is what the page calls the present tick. */
  make(options: ExtractOptions, pageTick = this.simulation.world.tick): Frame {
    const { simulation, extraction } = this;
    const world = simulation.shown;
    const view = simulation.view();
    const viewHash = hashData(view, 'view').digest();
    const viewChanged = viewHash !== this.viewHash;
    this.viewHash = viewHash;
    // A local part counts its own ticks.
    const lead = world.tick - pageTick;
    const onPage = <T extends { tick: number }>(item: T): T =>
      lead ? { ...item, tick: item.tick - lead } : item;
    const describe = (): Frame => ({
      picture: extraction.extract(options),
      previousTick: extraction.previousTick - lead,
      tick: extraction.tick - lead,
      sounds: world.outbox.sounds.splice(0).map(onPage),
      messages: world.outbox.messages.splice(0).map(onPage),
      loops: currentLoops(world),
      mix: currentMix(world),
      wantsPointerLock: world.input.wantsPointerLock,
      readsWheel: world.input.readsWheel,
      boundControls: world.input.boundControls,
      cursor: world.input.cursor,
      view: viewChanged ? { value: view } : undefined,
      entities: world.entityCount,
    });
    return simulation.run('drawing', describe, world);
  }
}
