import type { Component } from '../../ecs/component';
import { describe } from '../../errors';
import type { World } from '../core/world';
import { type Coverage, DEFAULT_COVERAGE, lackedBy, listCharacters } from './coverage';
import type { Font } from './font';
import type { textSchema } from './schema';

/** By font: the characters that have been looked for, so that a text which keeps changing is named once. */
const lookedFor = (): Map<string | null, Set<string>> => new Map();

/** Names the characters that texts show as boxes. */
export function* adviseOnCharacters(world: World, Text: Component<typeof textSchema>): Iterable<string> {
  const { text, spans, font } = world.columns(Text);
  const seen = world.local(lookedFor);
  for (const entity of world.query(Text)) {
    for (const piece of [
      { text: text[entity], font: undefined },
      ...spans[entity].filter(({ icon }) => !icon),
    ]) {
      const name = piece.font ?? world.assets.nameOf(font[entity]);
      const words = String(piece.text ?? '');
      const known = seen.get(name) ?? seen.set(name, new Set()).get(name)!;
      if ([...words].every((character) => known.has(character))) continue;
      const fonts = fontsOf(world, name);
      if (!fonts) continue;
      const lacked = lackedBy(fonts, words).filter((grapheme) =>
        [...grapheme].some((one) => !known.has(one)),
      );
      for (const character of words) known.add(character);
      if (!lacked.length) continue;
      const remedy = name
        ? 'Add a font that has them to its `fallbacks`.'
        : 'Give the Text, or the Theme of the UI, a `font` that has them.';
      yield `The ${name ? `font "${name}"` : 'default font'} lacks ${listCharacters(lacked)}, so ${describe(words)} is drawn with boxes. ${remedy}`;
    }
  }
}

/** A font and its fallbacks, unless one of them has yet to load. */
function fontsOf({ assets }: World, name: string | null): Coverage[] | undefined {
  if (!name) return [DEFAULT_COVERAGE];
  const font = assets.valueOf<Font>(assets.code(name));
  const fonts = [font, ...(font?.fallbacks ?? []).map((other) => assets.valueOf<Font>(assets.code(other)))];
  return fonts.every((one) => one !== undefined) ? fonts.map(({ face }) => face) : undefined;
}
