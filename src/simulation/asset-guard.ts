import { type LibraryEntry, hashBytes } from '../assets/library';
import { usageError } from '../errors';
import type { Simulation } from './simulation';

/** Bytes that may be hashed for each tick. A larger asset is checked less often. */
const BYTES_PER_TICK = 16_384;

interface Watched {
  readonly hash: string;
  /** Ticks between two checks. */
  readonly interval: number;
}

function hashArrays({ arrays = [] }: LibraryEntry): string {
  return arrays
    .map((view) => hashBytes(new Uint8Array(view.buffer, view.byteOffset, view.byteLength)))
    .join();
}

/** Stops a game that writes to a typed array in the value that `world.assets.get` gave it. */
export function guardAssets(simulation: Simulation): void {
  const { world, library, watch } = simulation;
  const { assets } = world;
  const watched = new Map<LibraryEntry, Watched & { readonly name: string }>();
  const get = assets.get.bind(assets);
  assets.get = (asset) => {
    const value = get(asset);
    const [name, source] = assets.declared[assets.code(asset) - 1];
    const entry = library.peek(source);
    if (entry?.arrays?.length && !watched.has(entry)) {
      const bytes = entry.arrays.reduce((sum, view) => sum + view.byteLength, 1);
      watched.set(entry, { name, hash: hashArrays(entry), interval: Math.ceil(bytes / BYTES_PER_TICK) });
    }
    return value;
  };
  simulation.watch = (work) => {
    watch(work);
    for (const [entry, { name, hash, interval }] of watched) {
      if (entry.life.signal.aborted) watched.delete(entry);
      else if (world.tick % interval === 0 && hashArrays(entry) !== hash) {
        throw usageError(
          `By tick ${world.tick}, the game has written to a typed array in the asset "${name}", which no restore can undo. ` +
            'Copy the array into a component or a resource, and change that.',
        );
      }
    }
  };
}
