import { type Tag, component, tag } from '../../../ecs/component';
import { bool, f32, numericField } from '../../../ecs/fields';
import { checkOptions, choose, unknownName, usageError } from '../../../errors';

/** Hides or fades an entity together with its descendants. Opacities multiply. */
export const Visibility = component(
  'tandem:Visibility',
  { visible: bool(true), opacity: f32(1) },
  { traits: ['placing'] },
);

/** An entry of a game's `layers`. */
export interface LayerOptions {
  /** A `screen` layer ignores the camera's place and zoom; its origin is the picture's centre. */
  readonly space?: 'world' | 'screen';
  /** What is drawn last: the nearest to the camera (the default), the highest `z` or the lowest `y`. */
  readonly sort?: 'depth' | 'z' | 'y';
}

export type LayerInfo = Required<LayerOptions> & { readonly name: string };

/** The layer of an entity that has no `Layer` at or above it. */
export const DEFAULT_LAYER = 'world';
const MAX_LAYERS = 256;

/** The game's layers in drawing order. `world` comes first and `ui` last, unless the game places them. */
export function resolveLayers(declared: Readonly<Record<string, LayerOptions>> = {}): LayerInfo[] {
  const entries = Object.entries(declared);
  if (!(DEFAULT_LAYER in declared)) entries.unshift([DEFAULT_LAYER, {}]);
  if (!('ui' in declared)) entries.push(['ui', {}]);
  if (entries.length > MAX_LAYERS) {
    throw usageError(
      `The game has ${entries.length} layers, and the limit is ${MAX_LAYERS}. Order things by z instead.`,
    );
  }
  return entries.map(([name, options]) => {
    checkOptions('layer', options, ['space', 'sort']);
    const { space = name === 'ui' ? 'screen' : 'world', sort = 'depth' } = options;
    return {
      name,
      space: choose('layer space', space, ['world', 'screen']),
      sort: choose('layer sort', sort, ['depth', 'z', 'y']),
    };
  });
}

/** A layer's place in the drawing order, or an error that lists the layers. */
export function layerIndex(layers: readonly LayerInfo[], name: string): number {
  for (let index = 0; index < layers.length; index++) if (layers[index].name === name) return index;
  throw unknownName(
    'layer',
    name,
    layers.map((layer) => layer.name),
  );
}

const layersOf = (world: object): readonly LayerInfo[] => (world as { layers: readonly LayerInfo[] }).layers;

/** Puts an entity, and those of its descendants that have no `Layer` themselves, on a layer. */
export const Layer = component(
  'tandem:Layer',
  {
    name: numericField<string, string, Uint8Array>(
      'layer',
      DEFAULT_LAYER,
      Uint8Array,
      (name, world) => layerIndex(layersOf(world), name),
      (index, world) => layersOf(world)[index].name,
    ),
  },
  { traits: ['placing'] },
);

/** Sorts an entity and its descendants as one, so that nothing else is drawn between them. */
export const SortGroup: Tag = tag('tandem:SortGroup', { traits: ['placing'] });

/** Takes an entity and its descendants out of the `SortGroup`s and `ClipRect`s above it, as what is dragged needs. */
export const Floating: Tag = tag('tandem:Floating', { traits: ['placing'] });
