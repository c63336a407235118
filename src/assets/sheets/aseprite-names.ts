// Aseprite's JSON tells where a frame came from only through its name, whose format the artist chooses.
// The default is `{title} ({layer}) #{tag} {frame}.{extension}`, with the layer and the tag only where they apply.
import { groupBy } from '../../math/group-by';
import { MAX_FRAMES } from './sheet-data';

export interface TagRange {
  readonly name: string;
  /** Frames of the timeline, from 0. */
  readonly from: number;
  readonly to: number;
}

export interface FrameName {
  /** What is left without the other parts, which is the sprite's title as a rule. */
  readonly title: string;
  readonly layer: string;
  readonly tag: string | undefined;
  readonly number: number | undefined;
}

const EXTENSION = /\.(aseprite|ase|png|gif|webp|bmp|jpe?g)$/i;
const LAST_NUMBER = /(?<!\d)\d+(?=\D*$)/;
const WORD = /[\p{L}\p{N}]+/gu;
/** These two bound the search of a name. */
const MAX_WORDS = 16;
const MAX_LENGTH = 512;

export const hasDefaultFormat = (name: string): boolean => / (0|[1-9]\d*)\.ase(prite)?$/.test(name);

/** Finds known names within a text, as whole words and whatever the punctuation between those. */
export class NameFinder {
  private readonly byWords: Map<string, string[]>;

  constructor(names: Iterable<string>) {
    this.byWords = groupBy(new Set(names), (name) => name.match(WORD)?.join(' ') ?? '');
  }

  /** The name that ends last, the longest of those, and the text without it. */
  find(text: string): { name: string; rest: string } | undefined {
    if (!this.byWords.size) return undefined;
    const words = [...text.matchAll(WORD)].slice(-MAX_WORDS);
    for (let last = words.length - 1; last >= 0; last--) {
      let found;
      for (let first = last, key = ''; first >= 0; first--) {
        key = key ? `${words[first][0]} ${key}` : words[first][0];
        const names = this.byWords.get(key) ?? [];
        const name = names.length > 1 ? names.find((name) => text.includes(name)) : names[0];
        if (name === undefined) continue;
        const end = words[last].index + words[last][0].length;
        found = { name, rest: text.slice(0, words[first].index) + text.slice(end) };
      }
      if (found) return found;
    }
    return undefined;
  }
}

export function parseFrameNames(
  names: readonly string[],
  tags: readonly TagRange[],
  layers: readonly string[],
): FrameName[] {
  const knownLayers = new Set(layers);
  const tagFinder = new NameFinder(tags.map(({ name }) => name));
  const stills = new Set(tags.filter(({ from, to }) => from === to).map(({ name }) => name));
  const stems = names.map((name) => name.slice(-MAX_LENGTH).replace(EXTENSION, ''));

  // A word that only happens to be a layer's name, as a title or a tag may be, does not split the sheet.
  const layerFinder = new NameFinder(layers.length > 1 ? layers : []);
  const layerMatches = stems.map((stem) => layerFinder.find(stem));
  const allHaveLayers =
    layerMatches.every(Boolean) && new Set(layerMatches.map((found) => found!.name)).size > 1;

  const findLayer = (stem: string, index: number): { name: string; rest: string } => {
    const [, before, name, after = ''] = /^(.*?) \((.*)\)( #.*| \d+)?$/.exec(stem) ?? [];
    if (name !== undefined && (!layers.length || knownLayers.has(name)))
      return { name, rest: before + after };
    return allHaveLayers ? layerMatches[index]! : { name: '', rest: stem };
  };

  return stems.map((stem, index) => {
    const { name: layer, rest } = findLayer(stem, index);
    // A tag of one frame is exported without a number, and may end in one of its own.
    const still = stills.size ? tagFinder.find(rest) : undefined;
    if (still && stills.has(still.name) && rest.endsWith(still.name))
      return { title: tidy(still.rest), layer, tag: still.name, number: undefined };
    const number = Number(LAST_NUMBER.exec(rest)?.[0]);
    const isNumbered = number <= MAX_FRAMES;
    const text = isNumbered ? rest.replace(LAST_NUMBER, '') : rest;
    const tag = tagFinder.find(text);
    return { title: tidy(tag?.rest ?? text), layer, tag: tag?.name, number: isNumbered ? number : undefined };
  });
}

function tidy(text: string): string {
  return /[\p{L}\p{N}](.*[\p{L}\p{N}])?/su.exec(text)?.[0] ?? '';
}

/** A tool that sorts a hash's keys puts frame 10 before frame 2. The numbers in the names bring the order back. */
export function inFrameOrder(names: string[]): string[] {
  const numbers = new Map(names.map((name) => [name, Number(LAST_NUMBER.exec(name)?.[0])]));
  const byNumber = (a: string, b: string): number => numbers.get(a)! - numbers.get(b)!;
  const sorted = Float64Array.from(numbers.values()).sort();
  if (sorted[0] <= 1 && sorted.every((number, i) => number === sorted[0] + i))
    return names.toSorted(byNumber);
  // Names that differ only in their number change places among themselves.
  const stemOf = (name: string): string => name.replace(LAST_NUMBER, '0');
  const series = groupBy(names, stemOf);
  for (const members of series.values()) members.sort(byNumber).reverse();
  return names.map((name) => series.get(stemOf(name))!.pop()!);
}
