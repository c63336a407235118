import { type Field, numericField } from '../../ecs/fields';
import type { EcsWorld } from '../../ecs/world';
import { unknownName } from '../../errors';

/** Rapier keeps a shape's layers and those that it hits in 16 bits each. */
export const MAX_LAYERS = 16;
const EVERY_LAYER = 0xffff;

/** The plugin's options: part of the game's definition, so not state. */
export const settings = (): { scale: number; layers: readonly string[] } => ({
  scale: 50,
  layers: ['default'],
});

const layersOf = (world: object): readonly string[] => (world as EcsWorld).local(settings).layers;

function indexOfLayer(name: string, world: object): number {
  const layers = layersOf(world);
  if (layers.includes(name)) return layers.indexOf(name);
  const error = unknownName('physics layer', name, layers);
  error.message += ' Layers are declared in physics({ layers }).';
  throw error;
}

export function maskOf(names: string | readonly string[], world: object): number {
  if (names === 'all') return EVERY_LAYER;
  return [names].flat().reduce((mask, name) => mask | (1 << indexOfLayer(name, world)), 0);
}

export function groupsOf(memberships: number, hits: number): number {
  return ((memberships << 16) | hits) >>> 0;
}

export const layerField: Field<string, string, Uint8Array> = numericField(
  'physicsLayer',
  'default',
  Uint8Array,
  indexOfLayer,
  (index, world) => layersOf(world)[index],
);

export const hitsField = numericField<string | readonly string[], string[], Uint16Array>(
  'physicsLayers',
  'all',
  Uint16Array,
  maskOf,
  (mask, world) => layersOf(world).filter((_, index) => (mask >> index) & 1),
);
