import { describe, messageOf } from '../../errors';
import type { Fields } from '../files/fields';

/** Where a world puts a map, as Tiled counts: y runs down. A size of 0 is the map's own. */
export interface WorldEntry {
  readonly path: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly place: Fields;
}

const MAX_PATTERNS = 64;
/** The time that a match can take grows as a power of these. */
const MAX_REPEATS = 6;
const MAX_CHOICES = 6;
const MAX_POSITION = 1e9;

function compile(pattern: Fields): RegExp {
  const source = pattern.text('regexp');
  const refuse = (problem: string, remedy: string): never =>
    pattern.fail(`the pattern ${describe(source)} ${problem}`, remedy);
  const bare = source.replace(/\\.|\[(\\.|[^\]\\])*\]/gs, 'x').replace(/\(\?/g, '(');
  const count = (sign: RegExp): number => bare.match(sign)?.length ?? 0;
  if (/\)[*+{]/.test(bare) || count(/[*+]|\{\d*,/g) > MAX_REPEATS || count(/\||[^*+}]\?/g) > MAX_CHOICES) {
    refuse(
      'could take too long to match',
      `Repeat no group, and keep to ${MAX_REPEATS} of * and +, and ${MAX_CHOICES} of ? and |.`,
    );
  }
  let regexp: RegExp;
  try {
    regexp = new RegExp(source);
  } catch (cause) {
    return refuse(`is not a regular expression (${messageOf(cause)})`, 'Correct it.');
  }
  const groups = new RegExp(`${source}|`).exec('')!.length - 1;
  return groups === 2 ? regexp : refuse(`captures ${groups} groups`, 'Capture two numbers: x, and then y.');
}

/** The maps that a world's patterns find among these file names. */
export function matchPatterns(world: Fields, names: readonly string[]): WorldEntry[] {
  const patterns = world.list('patterns');
  if (patterns.length > MAX_PATTERNS)
    world.fail(`the world passes the limit of ${MAX_PATTERNS} patterns`, 'List its maps instead.');
  return patterns.flatMap((place) => {
    const regexp = compile(place);
    const [stepX, stepY] = ['multiplierX', 'multiplierY'].map(
      (key) => place.number(key, 1) || place.fail(`"${key}" is 0`, 'Give the distance between maps.'),
    );
    const width = place.number('mapWidth', Math.abs(stepX), 1);
    const height = place.number('mapHeight', Math.abs(stepY), 1);
    return names.flatMap((path) => {
      const match = regexp.exec(path);
      if (!match) return [];
      const x = Number(match[1]) * stepX + place.number('offsetX', 0);
      const y = Number(match[2]) * stepY + place.number('offsetY', 0);
      if (!(Math.abs(x) <= MAX_POSITION && Math.abs(y) <= MAX_POSITION))
        place.fail(
          `${path} would lie at ${x}, ${y}`,
          `Capture numbers that keep it within ${MAX_POSITION} pixels.`,
        );
      return { path, x, y, width, height, place };
    });
  });
}
