import { checkOptions, choose, describe, unknownName, usageError } from '../../errors';
import type { SheetClip, SheetData, SheetFrame } from './sheet-data';

export const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'] as const;
export const MAX_CLIP_FRAMES = 1_000_000;

/** A new clip, or changes to one of the file's. */
export interface ClipOptions {
  /** Names or numbers; or the start of a name, for all such frames in the order of their numbers. */
  readonly frames?: readonly (string | number)[] | string;
  /** In place of `frames`: the numbers of the first and the last. */
  readonly from?: number;
  readonly to?: number;
  /** In place of the frames' own durations. */
  readonly fps?: number;
  /** Seconds for each frame. */
  readonly durations?: readonly number[];
  readonly direction?: (typeof DIRECTIONS)[number];
  /** How often it plays; by default for ever. */
  readonly repeat?: number;
}

export type ClipTable = Readonly<Record<string, ClipOptions>>;

/** Puts a sheet together from its frames, the file's clips, and the game's. */
export function assembleSheet(
  frames: readonly SheetFrame[],
  ownClips: ReadonlyMap<string, ClipOptions>,
  given: ClipTable = {},
): SheetData {
  const names = new Map<string, number>();
  frames.forEach(({ name }, index) => names.has(name) || names.set(name, index));
  const clips = new Map<string, SheetClip>();
  let total = 0;
  for (const name of new Set([...ownClips.keys(), ...Object.keys(given)])) {
    const changes = Object.hasOwn(given, name) ? given[name] : {};
    checkOptions('clip', changes, ['frames', 'from', 'to', 'fps', 'durations', 'direction', 'repeat']);
    const hasFrames = (changes.frames ?? changes.from ?? changes.to) !== undefined;
    if (!hasFrames && !ownClips.has(name)) throw unknownName('clip', name, ownClips.keys());
    const options = hasFrames ? changes : { ...ownClips.get(name), ...changes };
    const indices = listFrames({ frames, names }, options);
    if ((total += indices.length) > MAX_CLIP_FRAMES) {
      throw usageError(
        `At the clip "${name}", the clips pass the limit of ${MAX_CLIP_FRAMES} frames. Split the sheet.`,
      );
    }
    clips.set(name, makeClip(name, indices, frames, options));
  }
  return { frames, names, clips };
}

export function frameIndex({ frames, names }: Omit<SheetData, 'clips'>, frame: string | number): number {
  const index = typeof frame === 'number' ? frame : names.get(frame);
  if (index === undefined) throw unknownName('frame', frame, names.keys());
  if (frames[index]) return index;
  throw usageError(`There is no frame ${frame}. Give a whole number from 0 to ${frames.length - 1}.`);
}

/** Numbers within names go by their value, so that `run2` comes before `run10`. */
export function inNameOrder(names: readonly string[]): string[] {
  return names
    .map((name) => ({ name, key: name.replace(/\d+/g, (digits) => digits.padStart(12, '0')) + `\0${name}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ name }) => name);
}

function listFrames(sheet: Omit<SheetData, 'clips'>, { frames, from = 0, to }: ClipOptions): number[] {
  if (typeof frames === 'string') {
    const matches = [...sheet.names.keys()].filter((name) => name.startsWith(frames));
    if (!matches.length) throw unknownName('frame', `${frames}…`, sheet.names.keys());
    return inNameOrder(matches).map((name) => sheet.names.get(name)!);
  }
  if (frames) return frames.map((frame) => frameIndex(sheet, frame));
  const [first, last] = [from, to ?? sheet.frames.length - 1].map((frame) => frameIndex(sheet, frame));
  return Array.from({ length: Math.abs(last - first) + 1 }, (_, i) => (last < first ? first - i : first + i));
}

function makeClip(
  name: string,
  indices: number[],
  frames: readonly SheetFrame[],
  options: ClipOptions,
): SheetClip {
  const { fps, direction = 'forward', repeat = Infinity } = options;
  const refuse = (problem: string): never => {
    throw usageError(`The clip "${name}" has ${problem}.`);
  };
  choose('clip direction', direction, DIRECTIONS);
  if (!indices.length) refuse('no frames. Give at least one');
  if (!(repeat > 0)) refuse(`a repeat of ${describe(repeat)}. Give a number above 0, or Infinity`);
  const durations =
    options.durations ?? indices.map((i) => (fps === undefined ? frames[i].duration : 1 / fps));
  if (durations.length !== indices.length) {
    refuse(`${durations.length} durations for ${indices.length} frames. Give one for each`);
  }
  if (!durations.every((seconds) => Number.isFinite(seconds) && seconds > 0)) {
    refuse('a frame that lasts no time, or for ever. Give an fps, or durations, above 0');
  }
  let order = indices.map((_, i) => i);
  if (direction.endsWith('reverse')) order.reverse();
  const pingPong = direction.startsWith('pingpong') && order.length > 1;
  if (pingPong) order = order.concat(order.slice(1, -1).reverse());
  let end = 0;
  return {
    frames: order.map((i) => indices[i]),
    ends: order.map((i) => (end += durations[i])),
    pingPong,
    repeat,
  };
}
