import { describe, usageError } from '../errors';
import type { ImageRequest, Size, SoundFile } from '../frame/media';

export interface Texture extends Size {
  readonly id: number;
}

/** What a loader may use. Fetching and decoding are injected, so one loader serves the worker and Node. */
export interface LoadContext {
  readonly name: string;
  /** A file's bytes; `url` counts from the page, or from `base` if given. */
  fetch(url: string | URL, base?: string | URL): Promise<Uint8Array>;
  /** Another asset's value. That is loaded once for all who use it, and stays for as long as this asset does. */
  use<Value>(asset: AssetSource<string, Value>): Promise<Value>;
  /** These are released with the asset. */
  addTexture(request: ImageRequest): Promise<Texture>;
  /** The device's WebGL extensions, by which to choose a texture's format. Missing where nothing is drawn. */
  gpuExtensions?(): Promise<readonly string[]>;
  /** Has a sound file decoded, and returns its media id. */
  addSound(file: SoundFile): Promise<number>;
  /** Counts bytes that were not fetched towards the fingerprint that replays keep of the asset. */
  fingerprint?(bytes: Uint8Array): void;
}

/** An asset as a game declares it. `Value` must depend on nothing but the asset's bytes. */
export interface AssetSource<Kind extends string = string, Value = unknown> {
  readonly kind: Kind;
  /** Where it comes from, for messages. */
  readonly origin: string;
  readonly lazy: boolean;
  /** The plugin without which it is of no use, for messages. */
  readonly plugin?: string;
  /** Makes the asset's value, reading any files through the context. */
  load(context: LoadContext): Promise<Value>;
}

/** The options that every asset takes. */
export interface AssetOptions {
  /** Waits for `world.assets.load()` instead of loading before the game starts. */
  readonly lazy?: boolean;
}

/** A URL, or the file's bytes. */
export type FileSource = string | URL | Uint8Array;

/** Declares an asset that is made from one file. */
export function fileAsset<Kind extends string, Value>(
  kind: Kind,
  file: FileSource,
  { lazy = false }: AssetOptions,
  parse: (bytes: Uint8Array, context: LoadContext) => Promise<Value>,
): AssetSource<Kind, Value> {
  const isBytes = file instanceof Uint8Array;
  if (!isBytes && !(file instanceof URL) && !(typeof file === 'string' && file)) {
    throw usageError(`The ${kind}'s file is ${describe(file)}. Give a URL, or its bytes as a Uint8Array.`);
  }
  return {
    kind,
    lazy,
    origin: isBytes ? `${file.length} bytes` : String(file).replace(/^(data:.{0,30}).*/s, '$1…'),
    async load(context) {
      if (isBytes) context.fingerprint?.(file);
      return parse(isBytes ? file : await context.fetch(file), context);
    },
  };
}
