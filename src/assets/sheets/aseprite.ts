import type { Rect } from '../../frame/camera';
import { groupBy } from '../../math/group-by';
import type { Point } from '../../math/point';
import type { Fields } from '../files/fields';
import { NameFinder, type TagRange } from './aseprite-names';
import { type Timeline, asListed, readTimelines, splitIntoRuns } from './aseprite-timeline';
import { type ClipOptions, DIRECTIONS, MAX_CLIP_FRAMES } from './clips';
import { MAX_FRAMES, type SheetFrame } from './sheet-data';
import { bordersAround, readRect } from './texel-rects';

const MAX_SLICE_FRAMES = 1_000_000;
/** The versions that moved the tags to make up for Ignore Empty: 1.2.16 to 1.2.34, and the betas of their time. */
const MOVES_TAGS = /^v?1\.(2\.(1[6-9]|2\d|3[0-4])|3-beta([1-9]|1[0-4]))(?!\d)/;

interface Tag extends TagRange {
  readonly place: Fields;
}

/**
 * Applies a file's tags and slices to its frames, which start at `first` in the sheet. Returns those frames followed by
 * the ones that it adds, and the clips. Of clips with one name, the first counts.
 */
export function readAseprite(
  meta: Fields,
  listed: readonly SheetFrame[],
  first: number,
): { frames: SheetFrame[]; clips: [name: string, clip: ClipOptions][] } {
  if (!listed.length) return { frames: [], clips: [] };
  const names = listed.map(({ name }) => name);
  const layers = meta.list('layers').map((layer) => layer.text('name', ''));
  const movesTags = MOVES_TAGS.test(meta.text('version', ''));
  const tags = meta.list('frameTags').map((place): Tag => {
    const from = place.integer('from', undefined, 0, MAX_FRAMES);
    // A tag that was moved ends before its start if all its frames were empty.
    const to = place.integer('to', undefined, movesTags ? from - 1 : from, MAX_FRAMES);
    return { name: place.text('name'), from, to, place };
  });
  const untagged = readTimelines<Tag>(names, [], layers);
  const areMoved =
    movesTags &&
    untagged.length === 1 &&
    untagged[0].frames.every(({ layer }) => !layer) &&
    tags.every(({ to }) => to < names.length);
  const timelines = areMoved ? [asListed(names, tags)] : readTimelines(names, tags, layers);

  const frames = applySlices(meta, listed, areMoved ? untagged : timelines);
  const clips = listClips(meta, timelines, frames, first);
  return { frames, clips: [...clips, ['all', { from: first, to: first + listed.length - 1 }]] };
}

/** A clip for each tag, and where there are several sprites or layers, for each of those. Adds blanks to `frames`. */
function listClips(
  meta: Fields,
  timelines: readonly Timeline<Tag>[],
  frames: SheetFrame[],
  first: number,
): [name: string, clip: ClipOptions][] {
  const clips: [string, ClipOptions][] = [];
  // A layer's empty frame keeps its time, so that the layers stay in step.
  const blanks = new Map<number, number>();
  const blankLike = (index: number): number => {
    const kept = { x: 0, y: 0, width: 0, height: 0 };
    if (!blanks.has(index)) blanks.set(index, frames.push({ ...frames[index], name: '', kept }) - 1);
    return blanks.get(index)!;
  };
  let total = 0;
  for (const { title, frames: own, tags } of timelines) {
    const layers = new Set(own.map(({ layer }) => layer));
    const byNumber = groupBy(own, ({ number }) => number);
    const runs = splitIntoRuns(tags);
    for (const run of runs) {
      const neighbours = new Set<string | undefined>(run.map(({ name }) => name));
      for (const tag of run) {
        if ((total += (tag.to - tag.from + 1) * layers.size) > MAX_CLIP_FRAMES)
          meta.fail(`the clips pass the limit of ${MAX_CLIP_FRAMES} frames`, 'Split the sheet.');
        // For each frame of the tag that was exported, its pictures by layer. One that names the tag comes first.
        const steps: Map<string, number>[] = [];
        for (let number = tag.from; number <= tag.to; number++) {
          const all = byNumber.get(number) ?? [];
          const named = all.filter((frame) => frame.tag === tag.name);
          const found = named.length
            ? named
            : all.filter((frame) => frame.tag === undefined || neighbours.has(frame.tag));
          if (found.length) steps.push(new Map(found.map(({ layer, index }) => [layer, index])));
        }
        if (!steps.length) continue;
        for (const layer of layers) {
          const indices = steps.map((step) => step.get(layer) ?? blankLike(step.values().next().value!));
          const clip = clipOf(
            tag,
            indices.map((index) => first + index),
          );
          const path = [title, layers.size > 1 ? layer : '', tag.name].filter(Boolean).join('/');
          clips.push([tag.name, clip], [path, clip]);
        }
      }
    }
  }
  return clips;
}

function clipOf({ place }: Tag, frames: number[]): ClipOptions {
  const direction = place.choice('direction', DIRECTIONS);
  // Aseprite counts each way of a ping-pong as one play.
  const playsPerCycle = direction.startsWith('pingpong') && frames.length > 1 ? 2 : 1;
  return { frames, direction, repeat: place.integer('repeat', 0) / playsPerCycle || Infinity };
}

/** Gives frames their slices and the first pivot among them, and adds each slice as a frame of its own. */
function applySlices(
  meta: Fields,
  frames: readonly SheetFrame[],
  timelines: readonly Timeline[],
): SheetFrame[] {
  const slices = meta.list('slices');
  if (slices.length * frames.length > MAX_SLICE_FRAMES) {
    meta.fail(`slices times frames pass the limit of ${MAX_SLICE_FRAMES}`, 'Split the sheet.');
  }
  const titles = new NameFinder(timelines.map(({ title }) => title));
  const ownerOf = (slice: Fields, name: string): Timeline => {
    const title = timelines.length > 1 ? titles.find(name)?.name : '';
    return (
      timelines.find((timeline) => timeline.title === title) ??
      slice.fail(
        `the sheet joins several sprites, and "${name}" does not tell whose slice it is`,
        "Put the sprite's title in the slice's name, or export one sprite with its list of layers.",
      )
    );
  };
  const rects = frames.map((): [string, Rect][] => []);
  const pivots: (Point | undefined)[] = [];
  const cuts: SheetFrame[] = [];
  for (const slice of slices) {
    const name = slice.text('name');
    const keys = slice
      .list('keys')
      .map((key) => ({ key, start: key.integer('frame'), bounds: readRect(key.child('bounds')) }))
      .sort((a, b) => a.start - b.start);
    let at = -1;
    for (const { index, number } of ownerOf(slice, name).frames.toSorted((a, b) => a.number - b.number)) {
      while (keys[at + 1]?.start <= number) at++;
      if (at < 0) continue;
      const { key, bounds } = keys[at];
      if (!bounds.width || !bounds.height) continue;
      const pivot = key.optional('pivot');
      rects[index].push([name, bounds]);
      pivots[index] ??= pivot && { x: bounds.x + pivot.number('x'), y: bounds.y + pivot.number('y') };
      if (cuts.at(-1)?.name !== name) cuts.push(cut(frames[index], name, bounds, key));
    }
  }
  const sliced = frames.map((frame, i) => {
    const pivot = pivots[i];
    const anchor = pivot && {
      anchorX: pivot.x / (frame.width || 1),
      anchorY: 1 - pivot.y / (frame.height || 1),
    };
    return rects[i].length ? { ...frame, ...anchor, slices: Object.fromEntries(rects[i]) } : frame;
  });
  return sliced.concat(cuts);
}

/** What lies outside a frame's size is not drawn, so a part of one needs only another origin. */
function cut(frame: SheetFrame, name: string, bounds: Rect, key: Fields): SheetFrame {
  const { width, height } = bounds;
  const pivot = key.optional('pivot');
  return {
    ...frame,
    name,
    width,
    height,
    kept: { ...frame.kept, x: frame.kept.x - bounds.x, y: frame.kept.y - bounds.y },
    anchorX: pivot ? pivot.number('x') / width : 0.5,
    anchorY: pivot ? 1 - pivot.number('y') / height : 0.5,
    borders: key.has('center') ? bordersAround(readRect(key.child('center')), bounds) : undefined,
  };
}
