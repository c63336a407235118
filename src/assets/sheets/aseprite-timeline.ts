// Tags and slices count the frames of a sprite's timeline. An export may leave frames out, repeat them for each layer
// or tag, or join several sprites, and it does not adjust those counts.
import { groupBy } from '../../math/group-by';
import type { Fields } from '../files/fields';
import {
  type FrameName,
  NameFinder,
  type TagRange,
  hasDefaultFormat,
  parseFrameNames,
} from './aseprite-names';

export interface TimelineFrame {
  /** In the file's list. */
  readonly index: number;
  /** In the timeline, from 0. */
  readonly number: number;
  readonly layer: string;
  /** The tag that its name has. */
  readonly tag: string | undefined;
}

/** The exported frames of one sprite. */
export interface Timeline<Tag extends TagRange = TagRange> {
  /** Empty if the file has only one. */
  readonly title: string;
  readonly frames: readonly TimelineFrame[];
  readonly tags: Tag[];
}

/** Why the names do not settle where the frames belong. */
interface Ambiguity {
  readonly tag: TagRange;
  readonly problem: string;
}

const REMEDY =
  'Export it with the item filename {title} ({layer}) #{tag} {tagframe}, ' +
  'or export all frames of one sprite without Ignore Empty, or leave the tags out.';

const greatest = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), -1);
const lastFrame = ({ frames }: Timeline): number => greatest(frames.map(({ number }) => number));
const lastTagged = (tags: readonly TagRange[]): number => greatest(tags.map(({ to }) => to));
const isAmbiguity = (result: object): result is Ambiguity => 'problem' in result;

/** Works out the sprite and the timeline frame of each name. Refuses a file that can be read in several ways. */
export function readTimelines<Tag extends TagRange & { readonly place: Fields }>(
  names: readonly string[],
  tags: Tag[],
  layers: readonly string[],
): Timeline<Tag>[] {
  const isDefault = names.every(hasDefaultFormat);
  let parsed = parseFrameNames(names, tags, layers);
  let result = parsed.some(({ tag }) => tag !== undefined) ? placeByTags(parsed, tags) : undefined;
  // What looked like a tag may be a word of the title.
  if (!result) {
    parsed = parseFrameNames(names, [], layers);
    result = hasRenamedFrames(parsed) ? [asListed(names, tags)] : placeByNumbers(parsed, tags, isDefault);
  }
  if (!isAmbiguity(result)) return result as Timeline<Tag>[];

  // The list is the timeline if nothing is split or skipped, and the tags cover it exactly or its names count nothing.
  const last = lastTagged(tags);
  const hasSeries = new Set(parsed.map(({ title }) => title)).size < names.length;
  const isWhole = parsed.every(
    ({ title, layer, number = 0 }, i) =>
      !layer && (title !== parsed[i - 1]?.title || number <= (parsed[i - 1].number ?? 0) + 1),
  );
  if (isWhole && (last === names.length - 1 || (last < names.length && !hasSeries)))
    return [asListed(names, tags)];
  return (result.tag as Tag).place.fail(result.problem, REMEDY);
}

/** Whether names without a number stand exactly where one sprite's numbers are missing. */
function hasRenamedFrames(parsed: readonly FrameName[]): boolean {
  const last = parsed.findLastIndex(({ number }) => number !== undefined);
  return (
    parsed.some(({ number }, i) => number === undefined && i < last) &&
    parsed.every(
      ({ title, number }, i) => number === undefined || (number === i && title === parsed[last].title),
    )
  );
}

/** Takes the file's list for the timeline. */
export function asListed<Tag extends TagRange>(names: readonly string[], tags: Tag[]): Timeline<Tag> {
  const frames = names.map((_, index) => ({ index, number: index, layer: '', tag: undefined }));
  return { title: '', frames, tags };
}

/** A timeline for each title, with the numbers as the names have them. A name that comes again starts another. */
function splitByTitle(parsed: readonly FrameName[]): Timeline[] {
  const seen = new Map<string, number>();
  const frames = parsed.map(({ title, layer, tag, number }, index) => {
    const key = JSON.stringify([title, layer, tag, number]);
    const repeats = seen.get(key) ?? 0;
    seen.set(key, repeats + 1);
    if (number === undefined) return { title, index, layer, tag, number: repeats };
    return { title: repeats ? `${title} ${repeats + 1}`.trim() : title, index, layer, tag, number };
  });
  const titles = groupBy(frames, ({ title }) => title);
  return [...titles].map(([title, own]) => ({ title: titles.size > 1 ? title : '', frames: own, tags: [] }));
}

/** For names that have their tag. Undefined if the numbers do not agree with those tags. */
function placeByTags(parsed: readonly FrameName[], tags: TagRange[]): Timeline[] | Ambiguity | undefined {
  const timelines = splitByTitle(parsed);
  const ambiguity = shareOutTags(timelines, tags);
  if (ambiguity) return ambiguity;
  // A number counts from its tag's start or from the timeline's, and from 0 or from 1.
  for (const base of [0, 1]) {
    for (const countsFromTag of [true, false]) {
      let fits = true;
      const placed = timelines.map((timeline) => {
        const byName = groupBy(timeline.tags, ({ name }): string | undefined => name);
        const frames = timeline.frames.map((frame) => {
          const [tag] = byName.get(frame.tag) ?? [];
          const isCounted = parsed[frame.index].number !== undefined;
          const start = tag && (countsFromTag || !isCounted) ? tag.from : 0;
          const number = start + frame.number - (isCounted ? base : 0);
          fits &&= !tag || (number >= tag.from && number <= tag.to);
          return { ...frame, number };
        });
        return { ...timeline, frames };
      });
      if (fits) return placed;
    }
  }
  return undefined;
}

function placeByNumbers(parsed: FrameName[], tags: TagRange[], isDefault: boolean): Timeline[] | Ambiguity {
  const numbers = new Set(parsed.map(({ number }) => number ?? 0));
  const sorted = Float64Array.from(numbers).sort();
  const [first, last] = [sorted[0], sorted.at(-1)!];
  const tagged = lastTagged(tags);
  const tag = tags.find(({ to }) => to === tagged)!;

  // A first number of 1 comes of the format {frame1}, or of an empty first frame.
  const mayCountFromOne = first === 1 && last !== tagged;
  if (mayCountFromOne && isDefault && tag && last > tagged + 1)
    return { tag, problem: 'the names start at 1, which may be the first frame or the second' };
  const base = mayCountFromOne && (!isDefault || last === tagged + 1) ? 1 : 0;
  const timelines = splitByTitle(
    parsed.map((name) => ({ ...name, number: name.number && name.number - base })),
  );
  if (!tag) return timelines;
  if (first - base > tagged && !isDefault)
    return { tag, problem: `the tags end at frame ${tagged}, but the names start at ${first}` };

  const length = last - base + 1;
  if (
    timelines.length === 1 &&
    first === base &&
    tagged >= length &&
    !startsTimeline(tags, length, numbers.size)
  ) {
    const problem = `"to" is ${tagged}, but the names end at frame ${length - 1} and do not tell which frames were left out`;
    return { tag, problem };
  }
  return shareOutTags(timelines, tags) ?? timelines;
}

/** Aseprite numbers a tag or a range from 0 wherever it starts, so a short export need not be the timeline's start. */
function startsTimeline(tags: readonly TagRange[], length: number, exported: number): boolean {
  const lengthOf = ({ from, to }: TagRange): number => to - from + 1;
  // Gaps show that empty frames were left out, which also explains the end, unless a later tag could hold it all.
  if (exported < length) return !tags.some((tag) => tag.from > 0 && lengthOf(tag) >= length);
  const alike = tags.filter((tag) => lengthOf(tag) === length);
  return alike.length > 0 && alike.every(({ from }) => from === 0);
}

/** Gives each timeline its tags, which the file lists sprite after sprite without saying whose they are. */
function shareOutTags(timelines: Timeline[], tags: readonly TagRange[]): Ambiguity | undefined {
  const byTitle = new Map(timelines.map((timeline) => [timeline.title, timeline]));
  const titles = new NameFinder(byTitle.keys());
  const uses = timelines.flatMap((timeline) =>
    [...new Set(timeline.frames.map(({ tag }) => tag))].map((name) => ({ name, timeline })),
  );
  const users = groupBy(uses, ({ name }) => name);
  const namesakes = groupBy(tags, ({ name }) => name);
  let byOrder: Map<TagRange, Timeline[]> | undefined;

  const ownersOf = (tag: TagRange): Timeline[] | undefined => {
    if (timelines.length === 1) return timelines;
    const named = users.get(tag.name)?.map(({ timeline }) => timeline) ?? [];
    const alike = namesakes.get(tag.name)!;
    if (named.length && alike.length === 1) return named;
    if (named.length === alike.length) return [named[alike.indexOf(tag)]];
    const title = titles.find(tag.name);
    if (title) return [byTitle.get(title.name)!];
    return (byOrder ??= matchInOrder(timelines, tags)).get(tag);
  };

  for (const tag of tags) {
    const owners = ownersOf(tag);
    if (!owners)
      return {
        tag,
        problem: `the sheet joins several sprites, and "${tag.name}" does not tell whose tag it is`,
      };
    for (const owner of owners) owner.tags.push(tag);
  }
  return undefined;
}

/** Aseprite sorts each sprite's tags by their start, the longest first. So a step back begins another sprite's. */
export function splitIntoRuns<Tag extends TagRange>(tags: readonly Tag[]): Tag[][] {
  const runs: Tag[][] = [];
  tags.forEach((tag, i) => {
    const before = tags[i - 1];
    if (!before || tag.from < before.from || (tag.from === before.from && tag.to > before.to)) runs.push([]);
    runs.at(-1)!.push(tag);
  });
  return runs;
}

/** Empty unless there is just one way to lay the tags on the timelines. */
function matchInOrder(timelines: Timeline[], tags: readonly TagRange[]): Map<TagRange, Timeline[]> {
  const ends = timelines.map(lastFrame);
  if (tags.length === ends.length && tags.every(({ from, to }, i) => from === 0 && to === ends[i]))
    return new Map(tags.map((tag, i) => [tag, [timelines[i]]]));
  const runs = splitIntoRuns(tags);
  const needs = runs.map(lastTagged);
  // Layers, under names that do not mark them as such.
  if (runs.length === 1 && ends.every((end) => end === ends[0] && end >= needs[0]))
    return new Map(tags.map((tag) => [tag, timelines]));

  const fit = (wanted: number[], rooms: number[]): number[] => {
    let at = 0;
    return wanted.map((need) => {
      while (rooms[at] < need) at++;
      return at++;
    });
  };
  const earliest = fit(needs, ends);
  const latest = fit(needs.toReversed(), ends.toReversed()).reverse();
  if (!earliest.every((at, i) => at < ends.length && at === ends.length - 1 - latest[i])) return new Map();
  return new Map(runs.flatMap((run, i) => run.map((tag) => [tag, [timelines[earliest[i]]]])));
}
