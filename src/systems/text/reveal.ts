import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { f32, f64, string } from '../../ecs/fields';
import { graphemeStarts } from '../../text/layout/graphemes';
import type { World } from '../core/world';
import { memoize } from '../../math/memoize';
import type { TypesetText } from './typesetter';

/** Shows a `Label` or a `Text` character by character. All of it is laid out from the start, so nothing moves. */
export const Reveal = component(
  'tandem:Reveal',
  {
    /** Characters a second. At 0, the game sets `shown` itself. */
    speed: f32(40),
    /** How many characters are drawn. A letter with its accents, an emoji and an icon each count as one. */
    shown: f64(0, { infinite: true }),
    /** Kept by the plugin: the text that `shown` counts in, by which it notices a new one. */
    of: string(),
  },
  { plugin: 'ui', traits: ['animated'] },
);

/** How many characters of an entity's text are drawn. A label's text is its child, so a parent's `Reveal` counts too. */
export function shownOf(world: World, entity: Entity): number {
  const reveals = world.table(Reveal);
  if (!reveals.count) return Infinity;
  const holder = reveals.has(entity) ? entity : world.hierarchy.parent[entity];
  return reveals.has(holder) ? Math.floor(world.columns(Reveal).shown[holder]) || 0 : Infinity;
}

/** For each glyph, the number of its character in reading order. */
export const ordinalsOf = memoize((text: TypesetText): Uint32Array => {
  const starts = graphemeStarts(text.pieces.map((piece) => piece.text).join(''));
  const byUnit = new Uint32Array(starts.at(-1)! + 1);
  for (let i = 1; i < starts.length; i++) byUnit.fill(i - 1, starts[i - 1], starts[i]);
  return Uint32Array.from(text.glyphs, ({ cluster }) => byUnit[cluster]);
});
