import type { Entity } from '../../ecs/entity';
import type { LayerScheme } from '../collision/layer-scheme';
import type { World } from '../world';

interface Settings {
  scale: number;
  layers: readonly string[];
  /** Set by `mapBodies`. Gives the same text for the shapes that form one surface where they adjoin, or else null. */
  surfaceOf(world: World, shape: Entity): string | null;
}

/** The plugin's options: part of the game's definition, so not state. */
export const settings = (): Settings => ({
  scale: 50,
  layers: ['default'],
  surfaceOf: () => null,
});

/** Rapier keeps a shape's layers and those that it hits in 16 bits each. */
export const PHYSICS_LAYERS: LayerScheme = { kind: 'physics', plugin: 'physics', limit: 16, settings };

export function groupsOf(memberships: number, hits: number): number {
  return ((memberships << 16) | hits) >>> 0;
}
