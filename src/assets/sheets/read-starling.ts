import type { Fields } from '../files/fields';
import type { LinkedFiles } from '../files/linked-files';
import { fileNameIn, linkedPath } from '../files/paths';
import { XmlFile } from '../files/xml';
import { imageSettings } from '../image';
import type { Texture } from '../source';
import { type ClipOptions, assembleSheet, inNameOrder } from './clips';
import type { SheetOptions } from './sheet';
import { MAX_FRAMES, type SheetData, type SheetFrame, plainFrame } from './sheet-data';
import { checkInside, readLength } from './texel-rects';

/** Reads the XML atlas of Starling and Sparrow, which Adobe Animate, TexturePacker and Kenney's packs use too. */
export async function readStarling(
  text: string,
  files: LinkedFiles,
  options: SheetOptions,
): Promise<SheetData> {
  const xml = new XmlFile(text);
  const atlas = xml.fieldsOf(xml.root);
  if (xml.root.name.toLowerCase() !== 'textureatlas')
    atlas.fail('there is no <TextureAtlas>', 'Export a Starling or Sparrow atlas.');
  const entries = xml.elements().filter(({ name }) => name.toLowerCase() === 'subtexture');
  if (!entries.length) atlas.fail('there is no <SubTexture>', 'Export it in the Starling or Sparrow format.');
  if (entries.length > MAX_FRAMES)
    atlas.fail(`there are more frames than the limit of ${MAX_FRAMES}`, 'Split the sheet.');
  const texture = await loadImage(atlas, files, options);
  const scale = atlas.number('scale', 1, 0.001, 1000);

  const pivots = new Map<string, [number, number]>();
  const series = new Map<string, string[]>();
  const frames = entries.map((element) => {
    const entry = xml.fieldsOf(element);
    const frame = { ...readFrame(entry, texture), scale };
    const stem = stemOf(frame.name);
    // Animate writes a pivot only where it changes within an animation.
    if (entry.has('pivotX') || entry.has('pivotY'))
      pivots.set(stem ?? frame.name, [entry.number('pivotX', 0), entry.number('pivotY', 0)]);
    if (stem) (series.get(stem) ?? series.set(stem, []).get(stem)!).push(frame.name);
    const pivot = pivots.get(stem ?? frame.name);
    if (!pivot || !frame.width || !frame.height) return frame;
    return { ...frame, anchorX: pivot[0] / frame.width, anchorY: 1 - pivot[1] / frame.height };
  });
  const clips = new Map<string, ClipOptions>(
    [...series].map(([stem, names]) => [stem, { frames: inNameOrder(names) }]),
  );
  return assembleSheet(frames, clips, options.clips);
}

/** `run` for `run0001`, `run_2.png` and `run/3`; undefined for a name that does not end in a number. */
function stemOf(name: string): string | undefined {
  const bare = name.replace(/\.(png|jpe?g|webp|gif)$/i, '');
  const ending = /^\d+[ _./-]*/.exec([...bare].reverse().join(''));
  return ending ? bare.slice(0, -ending[0].length) : undefined;
}

/** Published atlases often name an image that has since been renamed along with them, so a namesake stands in. */
async function loadImage(
  atlas: Fields,
  files: LinkedFiles,
  { filter, mipmaps }: SheetOptions,
): Promise<Texture> {
  const settings = imageSettings({ filter, mipmaps });
  const ownName = fileNameIn(files.own);
  const namesake = /\.xml$/i.test(ownName) ? ownName.replace(/xml$/i, 'png') : undefined;
  const path = linkedPath(atlas.text('imagePath', namesake), '');
  return files.texture(path, settings).catch((error: unknown) => {
    if (!namesake || namesake === path) throw error;
    return files.texture(namesake, settings).catch(() => Promise.reject(error));
  });
}

function readFrame(entry: Fields, texture: Texture): SheetFrame {
  const [x, y] = [entry.number('x'), entry.number('y')];
  // Unlike in TexturePacker's JSON, this is the size as it lies in the image.
  const [across, down] = [readLength(entry, 'width'), readLength(entry, 'height')];
  checkInside(entry, { x, y, width: across, height: down }, texture, 'XML');
  const rotated = entry.flag('rotated');
  const [width, height] = rotated ? [down, across] : [across, down];
  const frame = { ...plainFrame(entry.text('name'), texture, { x, y, width, height }), rotated };
  const [wholeWidth, wholeHeight] = ['frameWidth', 'frameHeight'].map((key) =>
    entry.has(key) ? readLength(entry, key) : 0,
  );
  if (!wholeWidth || !wholeHeight) return frame;
  const kept = { x: 0 - entry.number('frameX', 0), y: 0 - entry.number('frameY', 0), width, height };
  return { ...frame, width: wholeWidth, height: wholeHeight, kept };
}
