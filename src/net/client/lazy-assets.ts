import type { AssetSource } from '../../assets/source';
import type { Simulation } from '../../simulation/simulation';
import type { EventCodec } from '../protocol';
import type { Connection } from './connection';

/** Loads what the rules ask for, tells the server so, and keeps it for as long as a rollback could need it. */
export class LazyAssets {
  private readonly told = new Set<string>();
  /** The last tick, run or yet to be, at which each was in use. */
  private readonly usedAt = new Map<AssetSource, number>();

  constructor(
    private readonly simulation: Simulation,
    private readonly codec: EventCodec,
    private readonly connection: Connection,
  ) {}

  /** For a new connection. */
  reset(): void {
    this.told.clear();
  }

  /** Whether these are here, which the server has made ready at a tick. It throws if one cannot be loaded. */
  areHere(names: readonly string[], tick: number): boolean {
    const { world, library } = this.simulation;
    const entries = names.map((name) => {
      const [, source] = world.assets.declared[world.assets.code(name) - 1];
      this.usedAt.set(source, tick);
      return library.request(name, source);
    });
    for (const { error } of entries) if (error) throw error;
    return entries.every(({ settled }) => settled);
  }

  /** The server has decided about this one, and will want to be told again if it is loaded anew. */
  noteDecided(name: string): void {
    this.told.delete(name);
  }

  update(oldestTick: number): void {
    const { simulation, told, usedAt } = this;
    const { world, library } = simulation;
    const used = simulation.assetsThatAre('loading', 'ready');
    for (const asset of world.assets.declared) {
      const [name, source] = asset;
      if (used.includes(asset)) usedAt.set(source, Math.max(usedAt.get(source) ?? 0, world.tick));
      else if ((usedAt.get(source) ?? -1) < oldestTick) library.release(source);
      if (world.assets.status(name) !== 'loading' || told.has(name)) continue;
      const { fingerprint } = library.request(name, source);
      if (!library.has(source)) continue;
      told.add(name);
      this.connection.send(['have', this.codec.indexOf('asset', name), fingerprint]);
    }
  }
}
