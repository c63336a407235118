import type { LayerScheme } from '../../physics/layer-scheme';

/** The plugin's options: part of the game's definition, so not state. */
export const settings = (): { scale: number; layers: readonly string[] } => ({
  scale: 50,
  layers: ['default'],
});

/** Rapier keeps a shape's layers and those that it hits in 16 bits each. */
export const PHYSICS_LAYERS: LayerScheme = { kind: 'physics', plugin: 'physics', limit: 16, settings };
