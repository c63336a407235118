import type { AssetLibrary } from '../../../assets/library';
import type { AssetSource } from '../../../assets/source';
import { type Field, data, numericField } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { EcsWorld } from '../../../ecs/world';
import { type TandemError, describe, unknownName, usageError } from '../../../errors';

/** How far an asset has come. */
export type AssetStatus = 'unloaded' | 'loading' | 'ready' | 'failed';

/** An asset's declaration, which TypeScript can check, or its name. */
export type AssetRef<Kind extends string = string, Value = unknown> = AssetSource<Kind, Value> | string;

/** Only where an asset's status differs from the one it started with. */
export const AssetStatuses = resource('tandem:AssetStatuses', {
  changed: data(new Map<string, AssetStatus>()),
});

/** A game's assets, as its systems see them. */
export class Assets {
  /** Every asset, by name. Its code in a column is its index here plus one. */
  readonly declared: readonly (readonly [name: string, source: AssetSource])[];
  private readonly codes = new Map<AssetRef, number>();

  /** @internal */
  constructor(
    private readonly world: EcsWorld & { readonly shared: { readonly assets: Assets } },
    sources: Readonly<Record<string, AssetSource>>,
    /** @internal */
    readonly library: AssetLibrary,
  ) {
    this.declared = Object.entries(sources).sort(([a], [b]) => (a < b ? -1 : 1));
    this.declared.forEach(([name, source], index) => {
      if (typeof source?.load !== 'function') {
        throw usageError(
          `The asset "${name}" is ${describe(source)}. Declare it with image(url), sound(url) or the like.`,
        );
      }
      // Two names for one declaration are one asset, or releasing either would take the other's data.
      const code = this.codes.get(source) ?? index + 1;
      this.codes.set(name, code).set(source, code);
    });
  }

  /** Whether the game declares an asset of this name. */
  has(name: string): boolean {
    return this.codes.has(name);
  }

  /** Whether an asset is unloaded, loading, ready or failed. */
  status(asset: AssetRef): AssetStatus {
    const shared = this.world.shared.assets;
    // The local part draws the shared part's entities, so it has whatever that has.
    return shared !== this && shared.status(asset) === 'ready' ? 'ready' : this.ownStatus(asset);
  }

  private ownStatus(asset: AssetRef): AssetStatus {
    // Taken apart as an object, since an array's pattern allocates an iterator and sprites ask in loops.
    const {
      0: name,
      1: { lazy },
    } = this.declared[this.code(asset) - 1];
    return this.world.resource(AssetStatuses).changed.get(name) ?? (lazy ? 'unloaded' : 'ready');
  }

  /** Starts loading. Each asset becomes ready, or fails, in some later tick. */
  load(...assets: AssetRef[]): void {
    const missing = assets.filter((asset) => this.ownStatus(asset) !== 'ready');
    for (const asset of missing) this.setStatus(asset, 'loading');
  }

  /** For a plugin's `reconcile`: the load waits for these assets, and they are ready from the first tick after it. */
  require(...assets: AssetRef[]): void {
    for (const asset of assets) if (this.status(asset) !== 'ready') this.setStatus(asset, 'ready');
  }

  /** Frees the assets' memory. Whatever still uses one is neither drawn nor heard until it is loaded again. */
  release(...assets: AssetRef[]): void {
    // An unknown name must be refused before any is released.
    for (const asset of assets) this.code(asset);
    for (const asset of assets) this.setStatus(asset, 'unloaded');
  }

  /** The share of these assets that is ready, from 0 to 1. */
  progress(...assets: AssetRef[]): number {
    return assets.length
      ? assets.filter((asset) => this.status(asset) === 'ready').length / assets.length
      : 1;
  }

  /** What a ready asset's loader made of it, such as an image's `width` and `height`. */
  get<Value>(asset: AssetRef<string, Value>): Value {
    if (this.status(asset) === 'ready') return this.valueOf(this.code(asset)) as Value;
    throw usageError(
      `The asset "${this.nameOf(this.code(asset))}" is ${this.status(asset)}. ` +
        "Call world.assets.load(), and wait until its status is 'ready'.",
    );
  }

  /** The number that stands for an asset in a column. */
  code(asset: AssetRef, kind?: string): number {
    const code = this.codes.get(asset);
    const source = code && this.declared[code - 1][1];
    if (source && (!kind || source.kind === kind)) return code;
    return this.refuse(asset, code, kind);
  }

  private refuse(asset: AssetRef, code: number | undefined, kind?: string): never {
    if (!code && typeof asset === 'object' && asset?.kind) {
      throw usageError(
        `The ${asset.kind} from ${asset.origin} is not among the game's assets. Add it to \`assets\`.`,
      );
    }
    const names = this.declared.filter(([, other]) => !kind || other.kind === kind).map(([name]) => name);
    throw unknownName(kind ?? 'asset', code ? this.nameOf(code) : asset, names);
  }

  /** The name behind a column's code, or null for 0. */
  nameOf(code: number): string | null {
    return code ? this.declared[code - 1][0] : null;
  }

  /** The value behind a column's code, if that asset is ready. */
  valueOf<Value>(code: number): Value | undefined {
    const source = this.declared[code - 1]?.[1];
    return source && this.status(source) === 'ready'
      ? (this.library.peek(source)?.value as Value)
      : undefined;
  }

  /**
   * For an extractor: loads an asset that the game does not list, and gives its value or its error once there is one.
   * When that is differs from run to run, so no system may ask. `name` is for messages.
   */
  requestUnlisted(
    name: string,
    source: AssetSource,
  ): { readonly value?: unknown; readonly error?: TandemError } {
    return this.library.request(name, source);
  }

  /** @internal */
  setStatus(asset: AssetRef, status: AssetStatus): void {
    this.world.resource(AssetStatuses).changed.set(this.nameOf(this.code(asset))!, status);
  }
}

/** A field that names an asset of one kind, or none. It reads back as the name. */
export function asset<Kind extends string>(
  kind: Kind,
  initial: string | null = null,
): Field<AssetRef<Kind> | null, string | null, Uint16Array> {
  const assetsOf = (world: object): Assets => (world as { assets: Assets }).assets;
  return numericField<AssetRef<Kind> | null, string | null, Uint16Array>(
    `asset(${kind})`,
    initial,
    Uint16Array,
    (value, world) => (value === null ? 0 : assetsOf(world).code(value, kind)),
    (code, world) => assetsOf(world).nameOf(code),
  );
}
