import type { Entity } from '../../ecs/entity';
import { describe, usageError } from '../../errors';
import type { TextMetrics } from '../../text/layout/layout';
import { wrap } from '../../text/layout/wrap';
import type { World } from '../core/world';
import type { Font } from './font';
import { StandaloneText, type TextOptions } from './standalone-text';
import { Text } from './text';
import type { Supplies } from './typesetter';

/** How many texts' layouts are kept. */
const REMEMBERED = 1024;

function createRuler(world: World): StandaloneText {
  // Nothing here may depend on what happens to have arrived: fonts go by their status, which is state.
  const supplies: Supplies = {
    font: (code) => world.assets.get<Font>(world.assets.nameOf(code)!),
    wrap: () => wrap,
    nonFinite(fault) {
      throw usageError(`Text.${fault}. Give a finite number.`);
    },
    unlistedDefaultFont() {
      throw usageError(
        'measureText() needs the default font to be loaded before the game starts. ' +
          "Import defaultFont from 'tandem-engine' and add it to the game's `assets`, or give a `font`.",
      );
    },
  };
  return new StandaloneText(world, supplies, REMEMBERED);
}

/**
 * The size and the lines of an entity's `Text`, or of a text with these fields, before any scaling. The answer
 * depends on the fonts' bytes alone, so it is the same in every browser and in `simulate()`.
 */
export function measureText(world: World, text: Entity | TextOptions): TextMetrics {
  const options = typeof text === 'number' ? world.get(text, Text) : text;
  if (typeof options !== 'object' || options === null) {
    throw usageError(
      `measureText() got ${describe(text)}. Give an entity, or fields such as { text: 'Hello' }.`,
    );
  }
  const ruler = world.local(createRuler);
  const { metrics } = ruler.typesetter.layoutOf(ruler.store(options))!;
  // The same object is handed out again, so a change to it would make answers depend on the cache.
  if (!Object.isFrozen(metrics)) [metrics, metrics.lines, ...metrics.lines].forEach(Object.freeze);
  return metrics;
}
