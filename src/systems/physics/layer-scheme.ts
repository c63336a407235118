import { type Field, numericField } from '../../ecs/fields';
import type { EcsWorld } from '../../ecs/world';
import { describe, unknownName, usageError } from '../../errors';

/** One layer's name, several, or `'all'`. */
export type LayerFilter = string | readonly string[];

/** The layers that decide what meets what. Collision and physics each have their own. */
export interface LayerScheme {
  /** For messages: the kind of layer, and the plugin that declares them. */
  readonly kind: string;
  readonly plugin: string;
  /** At most 32. */
  readonly limit: number;
  /** For `world.local`. */
  readonly settings: () => { readonly layers: readonly string[] };
}

export function resolveLayerNames({ kind, limit }: LayerScheme, given: readonly string[]): string[] {
  if (!Array.isArray(given)) {
    throw usageError(`The ${kind} layers are ${describe(given)}. Give an array of names.`);
  }
  for (const name of given) {
    if (typeof name === 'string' && name && name !== 'all') continue;
    throw usageError(`A ${kind} layer cannot be named ${describe(name)}. Give a string other than "all".`);
  }
  const names = [...new Set(['default', ...given])];
  if (names.length <= limit) return names;
  throw usageError(
    `There are ${names.length} ${kind} layers, counting "default". Merge some: the limit is ${limit}.`,
  );
}

const namesIn = ({ settings }: LayerScheme, world: object): readonly string[] =>
  (world as EcsWorld).local(settings).layers;

function layerCode(scheme: LayerScheme, name: string, world: object): number {
  const code = namesIn(scheme, world).indexOf(name);
  if (code >= 0) return code;
  const error = unknownName(`${scheme.kind} layer`, name, namesIn(scheme, world));
  error.message += ` Layers are declared in ${scheme.plugin}({ layers }).`;
  throw error;
}

/** A bit for each layer that the filter names. */
export function layerMask(scheme: LayerScheme, filter: LayerFilter, world: object): number {
  if (filter === 'all') return 0xffffffff >>> (32 - scheme.limit);
  if (!Array.isArray(filter)) return (1 << layerCode(scheme, filter as string, world)) >>> 0;
  let mask = 0;
  for (const name of filter) mask |= layerMask(scheme, name, world);
  return mask >>> 0;
}

export function layerField(scheme: LayerScheme): Field<string, string, Uint8Array> {
  const encode = (name: string, world: object): number => layerCode(scheme, name, world);
  return numericField('layer', 'default', Uint8Array, encode, (code, world) => namesIn(scheme, world)[code]);
}

export function layerFilterField(scheme: LayerScheme): Field<LayerFilter, string[], Uint32Array> {
  return numericField<LayerFilter, string[], Uint32Array>(
    'layers',
    'all',
    Uint32Array,
    (filter, world) => layerMask(scheme, filter, world),
    (mask, world) => namesIn(scheme, world).filter((_, code) => mask & (1 << code)),
  );
}
