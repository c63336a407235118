import { messageOf } from '../../errors';
import type { Rect } from '../../frame/camera';
import { Fields } from '../files/fields';
import type { LinkedFiles } from '../files/linked-files';
import { fileNameIn, fileNameOf } from '../files/paths';
import { linkedPath } from '../files/paths';
import { decodeText, decodeXml, isXml, parseJson } from '../files/text';
import { imageSettings } from '../image';
import type { Texture } from '../source';
import { readAseprite } from './aseprite';
import { inFrameOrder } from './aseprite-names';
import { type ClipOptions, assembleSheet, inNameOrder } from './clips';
import type { SheetOptions } from './sheet';
import { type Borders, DEFAULT_DURATION, MAX_FRAMES, type SheetData, type SheetFrame } from './sheet-data';
import { bordersAround, checkInside, readLength, readRect } from './texel-rects';

const MAX_PACKS = 256;

/** Reads the JSON of Aseprite or TexturePacker, with every pack that it leads to; or Starling's XML. */
export async function readAtlas(
  bytes: Uint8Array,
  files: LinkedFiles,
  options: SheetOptions,
): Promise<SheetData> {
  if (isXml(bytes)) return (await import('./read-starling')).readStarling(decodeXml(bytes), files, options);
  const ownName = fileNameIn(files.own);
  const packs = [new Fields(parseJson(decodeText(bytes)))];
  const seen = new Set([ownName]);
  const images = new Set<string>();
  let frames: SheetFrame[] = [];
  const clips = new Map<string, ClipOptions>();
  const animations: Fields[] = [];

  for (const pack of packs) {
    if (!pack.has('frames') && !pack.has('textures')) {
      pack.fail('"frames" is missing', 'Export a sprite sheet as JSON, hash or array.');
    }
    const meta = pack.optional('meta') ?? new Fields({});
    const isAseprite = /aseprite|libresprite/i.test(meta.text('app', '')) || meta.has('frameTags');
    const { filter = isAseprite ? 'nearest' : 'linear', mipmaps } = options;
    const first = frames.length;
    for (const page of pack.has('frames') ? [pack] : pack.list('textures')) {
      const about = page === pack ? meta : page;
      const namesake = fileNameOf(pack.file || ownName).replace(/\.json$/i, '.png');
      const path = linkedPath(
        about.text('image', namesake.endsWith('.png') ? namesake : undefined),
        pack.file,
      );
      // A pack may lead back to the first under a name that a bundler has since changed.
      if (page === pack && images.has(path)) continue;
      images.add(path);
      const entries = listEntries(page, MAX_FRAMES - frames.length, isAseprite);
      const texture = await files.texture(path, imageSettings({ filter, mipmaps }));
      const scale = about.number('scale', 1, 0.001, 1000);
      for (const [name, entry] of entries) frames.push(readFrame(name, entry, texture, scale));
    }
    if (pack.file && frames.length === first) continue;
    if (isAseprite) {
      const own = readAseprite(meta, frames.slice(first), first);
      for (const [name, clip] of own.clips) if (!clips.has(name)) clips.set(name, clip);
      frames = frames.slice(0, first).concat(own.frames);
    }
    if (pack.has('animations')) animations.push(pack.child('animations'));
    for (const written of meta.array('related_multi_packs')) {
      if (typeof written !== 'string') meta.fail('"related_multi_packs" must be a list of file names');
      const path = linkedPath(written as string, pack.file);
      if (seen.has(path)) continue;
      if (seen.add(path).size > MAX_PACKS) meta.fail(`there are more packs than the limit of ${MAX_PACKS}`);
      packs.push(parsePack(await files.read(path), path));
    }
  }
  if (!frames.length) packs[0].fail('there are no frames');
  addAnimations(clips, animations, new Set(frames.map(({ name }) => name)));
  return assembleSheet(frames, clips, options.clips);
}

function parsePack(bytes: Uint8Array, path: string): Fields {
  try {
    return new Fields(parseJson(decodeText(bytes)), path);
  } catch (cause) {
    throw new Error(`it needs ${path}, but ${messageOf(cause)}`, { cause });
  }
}

function listEntries(page: Fields, room: number, isAseprite: boolean): [name: string, entry: Fields][] {
  const hash = Array.isArray(page.raw.frames) ? undefined : page.child('frames');
  const keys = Object.keys(page.raw.frames as object);
  if (keys.length > room)
    page.fail(`there are more frames than the limit of ${MAX_FRAMES}`, 'Split the sheet.');
  return hash
    ? (isAseprite ? inFrameOrder(keys) : inNameOrder(keys)).map((name) => [name, hash.child(name)])
    : page.list('frames').map((entry, index) => [entry.text('filename', String(index)), entry]);
}

function readFrame(name: string, entry: Fields, texture: Texture, scale: number): SheetFrame {
  const packed = readRect(entry.child('frame'));
  const rotated = entry.flag('rotated');
  const [across, down] = rotated ? [packed.height, packed.width] : [packed.width, packed.height];
  checkInside(entry, { ...packed, width: across, height: down }, texture, 'JSON');
  const trim = entry.optional('spriteSourceSize');
  const kept: Rect = { ...packed, x: trim?.number('x') ?? 0, y: trim?.number('y') ?? 0 };
  const source = entry.optional('sourceSize');
  // Aseprite's inner padding makes a frame larger than its source.
  const padX = Math.max(0, packed.width - (trim?.number('w', packed.width) ?? packed.width)) / 2;
  const padY = Math.max(0, packed.height - (trim?.number('h', packed.height) ?? packed.height)) / 2;
  const width = source ? readLength(source, 'w') : packed.width;
  const height = source ? readLength(source, 'h') : packed.height;
  const pivot = entry.optional('pivot') ?? entry.optional('anchor');
  return {
    name,
    texture,
    width,
    height,
    kept: { ...kept, x: kept.x - padX, y: kept.y - padY },
    x: packed.x,
    y: packed.y,
    rotated,
    scale,
    anchorX: pivot?.number('x') ?? 0.5,
    anchorY: 1 - (pivot?.number('y') ?? 0.5),
    duration: Math.max(1, entry.number('duration', DEFAULT_DURATION * 1000, 0)) / 1000,
    borders: readBorders(entry, width, height),
  };
}

function readBorders(entry: Fields, width: number, height: number): Borders | undefined {
  if (entry.has('scale9Borders'))
    return bordersAround(readRect(entry.child('scale9Borders')), { width, height });
  const borders = entry.optional('borders');
  if (!borders) return undefined;
  const [left, top, right, bottom] = ['left', 'top', 'right', 'bottom'].map((side) =>
    borders.number(side, 0, 0),
  );
  return { left, top, right, bottom };
}

/** An animation may use frames of any pack, and each pack may list its own part of it. */
function addAnimations(clips: Map<string, ClipOptions>, tables: Fields[], known: Set<unknown>): void {
  const found = new Map<string, string[]>();
  for (const table of tables) {
    for (const name of Object.keys(table.raw)) {
      const names = table.array(name);
      const stray = names.findIndex((frame) => !known.has(frame));
      if (stray >= 0) table.fail(`item ${stray} of "${name}" is not the name of a frame`);
      const earlier = new Set<unknown>(found.get(name));
      found.set(
        name,
        (found.get(name) ?? []).concat(names.filter((frame) => !earlier.has(frame)) as string[]),
      );
    }
  }
  for (const [name, frames] of found) if (frames.length) clips.set(name, { frames });
}
