import { TandemError, messageOf } from '../errors';
import type { MediaIds } from '../frame/media-ids';
import type { LoadProgress, MediaHost } from '../frame/media';
import { Hasher } from '../math/hasher';
import { refuseWebPage } from './download';
import type { AssetSource, LoadContext } from './source';

/** The outside world, as assets need it. */
export interface AssetHost extends MediaHost {
  /** The full address of a URL as the game wrote it. */
  resolve(url: string | URL): URL;
  read(url: URL, onProgress: (fraction: number) => void): Promise<Uint8Array>;
}

export interface LibraryEntry {
  /** Never rejects. */
  done: Promise<void>;
  settled: boolean;
  fraction: number;
  value?: unknown;
  error?: TandemError;
  readonly media: number[];
  /** The files that it was read from. */
  readonly urls: URL[];
  /** A 32-bit hash of the bytes that it was made from. */
  fingerprint: number;
}

/** What is loaded in this process. What the game may use of it is state, and lives in the world. */
export class AssetLibrary {
  readonly entries = new Map<AssetSource, LibraryEntry>();

  constructor(
    private readonly host: AssetHost,
    readonly ids: MediaIds,
  ) {}

  peek(source: AssetSource): LibraryEntry | undefined {
    return this.entries.get(source);
  }

  has(source: AssetSource): boolean {
    const entry = this.entries.get(source);
    return !!entry?.settled && !entry.error;
  }

  /** Starts to load an asset, unless it is already here or on its way. */
  request(name: string, source: AssetSource, onProgress?: () => void): LibraryEntry {
    const existing = this.entries.get(source);
    if (existing) return existing;
    const entry: LibraryEntry = {
      done: Promise.resolve(),
      settled: false,
      fraction: 0,
      media: [],
      urls: [],
      fingerprint: 0,
    };
    entry.done = this.load(name, source, entry, onProgress);
    this.entries.set(source, entry);
    return entry;
  }

  /** Loads all of these, and rejects with the first failure. */
  async require(
    assets: readonly (readonly [string, AssetSource])[],
    onProgress?: (progress: LoadProgress) => void,
  ): Promise<void> {
    const report = (): void => {
      const loaded = entries.filter((entry) => entry.settled).length;
      const sum = entries.reduce((total, entry) => total + entry.fraction, 0);
      onProgress?.({ loaded, total: entries.length, fraction: entries.length ? sum / entries.length : 1 });
    };
    const entries = assets.map(([name, source]) => this.request(name, source, report));
    report();
    await Promise.all(
      entries.map(async (entry, index) => {
        await entry.done;
        if (!entry.error) return report();
        // The next call tries again.
        this.release(assets[index][1]);
        throw entry.error;
      }),
    );
  }

  release(source: AssetSource): void {
    const entry = this.entries.get(source);
    if (!entry) return;
    this.entries.delete(source);
    const free = (): void => entry.media.forEach((id) => this.ids.release(id));
    if (entry.settled) free();
    else void entry.done.then(free);
  }

  private async load(
    name: string,
    source: AssetSource,
    entry: LibraryEntry,
    onProgress?: () => void,
  ): Promise<void> {
    const { host } = this;
    const newId = (): number => entry.media[entry.media.push(this.ids.allocate()) - 1];
    // Fetching is most of the wait, but not all of it.
    const noteProgress = (fraction: number): void => {
      entry.fraction = Math.max(entry.fraction, fraction * 0.9);
      onProgress?.();
    };
    // A sum, because an asset's files may arrive in any order.
    const fingerprint = <Bytes extends ArrayLike<number>>(bytes: Bytes): Bytes => {
      entry.fingerprint = (entry.fingerprint + hashBytes(bytes)) >>> 0;
      return bytes;
    };
    const context: LoadContext = {
      name,
      fingerprint,
      async fetch(url, base) {
        const address = base === undefined ? host.resolve(url) : new URL(url, host.resolve(base));
        entry.urls.push(address);
        try {
          return fingerprint(refuseWebPage(await host.read(address, noteProgress)));
        } catch (cause) {
          throw base === undefined
            ? cause
            : new Error(`it needs ${address.href}, but ${messageOf(cause)}`, { cause });
        }
      },
      async addTexture(request) {
        if (request.source.type === 'pixels') fingerprint(request.source.data);
        const id = newId();
        return { id, ...(await host.addImage(id, request)) };
      },
      async addSound(bytes) {
        const id = newId();
        await host.addSound(id, bytes);
        return id;
      },
    };
    try {
      entry.value = await source.load(context);
    } catch (cause) {
      const message = `Could not load the ${source.kind} "${name}" from ${source.origin}: ${messageOf(cause)}`;
      entry.error = new TandemError('asset', message, { cause });
    }
    entry.settled = true;
    entry.fraction = 1;
  }
}

function hashBytes(bytes: ArrayLike<number>): number {
  const hasher = new Hasher().word(bytes.length);
  for (let i = 0; i < bytes.length; i += 4) {
    hasher.word(bytes[i] | (bytes[i + 1] << 8) | (bytes[i + 2] << 16) | (bytes[i + 3] << 24));
  }
  return hasher.words()[0];
}
