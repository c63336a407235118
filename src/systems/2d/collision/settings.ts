import type { LayerScheme } from '../../physics/layer-scheme';

export const MAX_LAYERS = 32;

/** The plugin's options: part of the game's definition, so not state. */
export const settings = (): { layers: readonly string[]; contactLimit: number } => ({
  layers: ['default'],
  contactLimit: 8,
});

export const COLLISION_LAYERS: LayerScheme = {
  kind: 'collision',
  plugin: 'collisions',
  limit: MAX_LAYERS,
  settings,
};
