import { type Field, numericField } from '../../ecs/fields';
import type { EcsWorld } from '../../ecs/world';
import { describe, unknownName, usageError } from '../../errors';

/** One layer's name, several, or `'all'`. */
export type LayerFilter = string | readonly string[];

export const MAX_LAYERS = 32;
const ALL = 0xffffffff;

export interface Settings {
  layers: readonly string[];
  contactLimit: number;
}

/** The plugin's options: part of the game's definition, so not state. */
export const settings = (): Settings => ({ layers: ['default'], contactLimit: 8 });

export function resolveLayerNames(given: readonly string[]): string[] {
  if (!Array.isArray(given)) {
    throw usageError(`The collision layers are ${describe(given)}. Give an array of names.`);
  }
  for (const name of given) {
    if (typeof name === 'string' && name && name !== 'all') continue;
    throw usageError(`A collision layer cannot be named ${describe(name)}. Give a string other than "all".`);
  }
  const names = [...new Set(['default', ...given])];
  if (names.length <= MAX_LAYERS) return names;
  throw usageError(
    `There are ${names.length} collision layers, counting "default". Merge some: the limit is ${MAX_LAYERS}.`,
  );
}

const namesIn = (world: object): readonly string[] => (world as EcsWorld).local(settings).layers;

function layerCode(name: string, world: object): number {
  const code = namesIn(world).indexOf(name);
  if (code >= 0) return code;
  const error = unknownName('collision layer', name, namesIn(world));
  error.message += ' Layers are declared in collisions({ layers }).';
  throw error;
}

/** A bit for each layer that the filter names. */
export function layerMask(filter: LayerFilter, world: object): number {
  if (filter === 'all') return ALL;
  if (!Array.isArray(filter)) return (1 << layerCode(filter as string, world)) >>> 0;
  let mask = 0;
  for (const name of filter) mask |= layerMask(name, world);
  return mask >>> 0;
}

export function layerField(): Field<string, string, Uint8Array> {
  return numericField('layer', 'default', Uint8Array, layerCode, (code, world) => namesIn(world)[code]);
}

export function layerFilterField(): Field<LayerFilter, string[], Uint32Array> {
  const decode = (mask: number, world: object): string[] =>
    namesIn(world).filter((_, code) => mask & (1 << code));
  return numericField<LayerFilter, string[], Uint32Array>('layers', 'all', Uint32Array, layerMask, decode);
}
