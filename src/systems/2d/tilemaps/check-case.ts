import type { MapData } from '../../../assets/tiled/map-data';
import { describe, usageError } from '../../../errors';

/** Refuses a function that misses its objects by letter case alone. They would be left out in silence. */
export function checkCase(map: MapData, handlers: Readonly<Record<string, unknown>>): void {
  const byLowerCase = new Map(Object.keys(handlers).map((key) => [key.toLowerCase(), key]));
  if (!byLowerCase.size) return;
  for (const { objects } of map.layers) {
    for (const object of objects) {
      const key = object.class || object.name;
      const near = Object.hasOwn(handlers, key) ? undefined : byLowerCase.get(key.toLowerCase());
      if (near === undefined) continue;
      throw usageError(
        `The map has an object ${object.class ? 'of the class' : 'named'} ${describe(key)}, but the function in ` +
          `\`objects\` is for ${describe(near)}, which differs only by letter case. Spell both the same, or give each a function.`,
      );
    }
  }
}
