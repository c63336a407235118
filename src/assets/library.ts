import { TandemError, messageOf } from '../errors';
import type { MediaIds } from '../frame/media-ids';
import { type LoadProgress, type MediaHost, isPackable } from '../frame/media';
import { Hasher } from '../math/hasher';
import { refuseWebPage } from './download';
import { freezeData } from './freeze';
import { Semaphore } from './semaphore';
import type { AssetSource, LoadContext } from './source';

/** Enough to fill a fast connection. Chrome fails requests outright when over a thousand are waiting. */
const MAX_READS = 32;

/** The outside world, as assets need it. */
export interface AssetHost extends MediaHost {
  /** The full address of a URL as the game wrote it. */
  resolve(url: string | URL): URL;
  read(url: URL, onProgress: (fraction: number) => void, signal: AbortSignal): Promise<Uint8Array>;
}

export interface LibraryEntry {
  /** Never rejects. */
  done: Promise<void>;
  settled: boolean;
  fraction: number;
  value?: unknown;
  /** The typed arrays in the value, which is otherwise frozen. */
  arrays?: readonly ArrayBufferView[];
  error?: TandemError;
  readonly media: number[];
  /** The files that it was read from. */
  readonly urls: URL[];
  /** A 32-bit hash of the bytes that it was made from. */
  fingerprint: number;
  /** Aborted when it is released. */
  readonly life: AbortController;
  /** The calls of `require` that are waiting with it. */
  holders: number;
  /** Images and sounds that the page is still decoding. */
  decoding: number;
  /** False while it is here only for the assets that use it. */
  requested: boolean;
  readonly uses: Map<AssetSource, LibraryEntry>;
  readonly usedBy: Set<LibraryEntry>;
}

/** What is loaded in this process. What the game may use of it is state, and lives in the world. */
export class AssetLibrary {
  readonly entries = new Map<AssetSource, LibraryEntry>();
  private readonly reads = new Semaphore(MAX_READS);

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
    return Object.assign(this.begin(name, source, onProgress), { requested: true });
  }

  private begin(name: string, source: AssetSource, onProgress?: () => void): LibraryEntry {
    const existing = this.entries.get(source);
    if (existing) return existing;
    const entry: LibraryEntry = {
      done: Promise.resolve(),
      settled: false,
      fraction: 0,
      media: [],
      urls: [],
      fingerprint: 0,
      life: new AbortController(),
      holders: 0,
      decoding: 0,
      requested: false,
      uses: new Map(),
      usedBy: new Set(),
    };
    this.entries.set(source, entry);
    entry.done = this.load(name, source, entry, onProgress);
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
    for (const entry of entries) entry.holders++;
    try {
      report();
      await Promise.all(
        entries.map(async (entry) => {
          await entry.done;
          if (entry.life.signal.aborted) return;
          if (entry.error) throw entry.error;
          report();
        }),
      );
    } finally {
      for (const entry of entries) entry.holders--;
      // After a failure the other downloads end too, and the next call tries again.
      for (const [, source] of assets) if (!this.has(source)) this.release(source);
    }
  }

  /** Frees an asset, or ends its loading. One stays while `require` is waiting with it, or another asset uses it. */
  release(source: AssetSource): void {
    const entry = this.entries.get(source);
    if (!entry || entry.holders) return;
    entry.requested = false;
    if (entry.usedBy.size) return;
    this.entries.delete(source);
    entry.life.abort(new Error('it was released while it was loading.'));
    this.freeMedia(entry);
    for (const [usedSource, used] of entry.uses) {
      used.usedBy.delete(entry);
      if (!used.requested) this.release(usedSource);
    }
  }

  private async use(name: string, user: LibraryEntry, source: AssetSource): Promise<unknown> {
    user.life.signal.throwIfAborted();
    const used = this.begin(name, source);
    const leadsBack = (entry: LibraryEntry): boolean =>
      entry === user || [...entry.uses.values()].some(leadsBack);
    if (leadsBack(used)) throw new Error(`it and ${source.origin} each need the other. Break the circle.`);
    user.uses.set(source, used);
    used.usedBy.add(user);
    await used.done;
    if (used.error) throw used.error;
    user.urls.push(...used.urls);
    user.fingerprint = (user.fingerprint + used.fingerprint) >>> 0;
    return used.value;
  }

  /** The page would keep for ever what it finished decoding after it was told to free it. */
  private freeMedia({ life, decoding, media }: LibraryEntry): void {
    if (life.signal.aborted && !decoding) for (const id of media.splice(0)) this.ids.release(id);
  }

  private async load(
    name: string,
    source: AssetSource,
    entry: LibraryEntry,
    onProgress?: () => void,
  ): Promise<void> {
    const { host, ids, reads } = this;
    const { signal } = entry.life;
    const addMedia = async <T>(decode: (id: number) => Promise<T>): Promise<T> => {
      signal.throwIfAborted();
      const id = ids.allocate();
      entry.media.push(id);
      entry.decoding++;
      try {
        return await decode(id);
      } finally {
        entry.decoding--;
        this.freeMedia(entry);
      }
    };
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
      use: <Value>(other: AssetSource<string, Value>) => this.use(name, entry, other) as Promise<Value>,
      async fetch(url, base) {
        const address = base === undefined ? host.resolve(url) : new URL(url, host.resolve(base));
        entry.urls.push(address);
        try {
          return fingerprint(refuseWebPage(await reads.run(() => host.read(address, noteProgress, signal))));
        } catch (cause) {
          throw base === undefined
            ? cause
            : new Error(`it needs ${address.href}, but ${messageOf(cause)}`, { cause });
        }
      },
      async addTexture(request) {
        if (request.source.type === 'pixels') fingerprint(request.source.data);
        const texture = await addMedia(async (id) => ({ id, ...(await host.addImage(id, request)) }));
        if (isPackable(texture, request)) ids.markPackable(texture.id);
        return texture;
      },
      gpuExtensions: host.gpuExtensions?.bind(host),
      addSound: (bytes) => addMedia((id) => host.addSound(id, bytes).then(() => id)),
    };
    try {
      entry.value = await source.load(context);
      entry.arrays = freezeData(entry.value);
    } catch (cause) {
      const message = `Could not load the ${source.kind} "${name}" from ${source.origin}: ${messageOf(cause)}`;
      entry.error = new TandemError('asset', message, { cause });
    }
    entry.settled = true;
    entry.fraction = 1;
  }
}

export function hashBytes(bytes: ArrayLike<number>): number {
  const hasher = new Hasher().word(bytes.length);
  for (let i = 0; i < bytes.length; i += 4) {
    hasher.word(bytes[i] | (bytes[i + 1] << 8) | (bytes[i + 2] << 16) | (bytes[i + 3] << 24));
  }
  return hasher.words()[0];
}
