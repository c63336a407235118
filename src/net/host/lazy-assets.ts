import type { InputEvent } from '../../frame/input';
import type { Simulation } from '../../simulation/simulation';
import { ASSET_SECONDS } from '../limits';
import type { Guest } from './guest';

/** Chooses the tick at which a lazy asset is ready: when everybody has it, or the slowest has had their time. */
export class LazyAssets {
  /** By name, the tick since which the server has had it. */
  private readonly loadedAt = new Map<string, number>();
  /** A tick of the world after which no asset was loading. That holds until the world runs again. */
  private idleAt = -1;

  constructor(private readonly simulation: Simulation) {}

  /** `onOtherFile` hears of a client whose copy is not the server's. */
  takeArrivals(guests: readonly Guest[], onOtherFile: (guest: Guest) => void): InputEvent[] {
    const { simulation, loadedAt } = this;
    const { world, library } = simulation;
    if (world.tick === this.idleAt) return [];
    if (!simulation.assetsThatAre('loading').length) {
      this.idleAt = world.tick;
      return [];
    }
    return simulation.pollAssets().flatMap(({ name, error }): InputEvent[] => {
      if (!loadedAt.has(name)) loadedAt.set(name, world.tick);
      const isOverdue = world.tick - loadedAt.get(name)! >= ASSET_SECONDS * world.tickRate;
      if (!error && !isOverdue && !guests.every(({ assets }) => assets.has(name))) return [];
      const { fingerprint } = library.peek(world.assets.declared[world.assets.code(name) - 1][1])!;
      loadedAt.delete(name);
      for (const guest of guests) {
        if (!error && (guest.assets.get(name) ?? fingerprint) !== fingerprint) onOtherFile(guest);
        guest.assets.delete(name);
      }
      return [{ type: 'asset', name, failed: !!error }];
    });
  }
}
