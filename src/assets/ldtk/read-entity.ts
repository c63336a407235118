import { Hasher } from '../../math/hasher';
import type { Vec2 } from '../../math/point';
import type { Fields } from '../files/fields';
import type { Borders } from '../sheets/sheet-data';
import type { ObjectData } from '../tiled/map-data';
import type { Project } from './project';
import { readFields } from './read-fields';
import { rectOf } from './tilesets';
import { numbers, texts } from './values';

const MODES = [
  'fitinside',
  'cover',
  'stretch',
  'repeat',
  'nineslice',
  'fullsizecropped',
  'fullsizeuncropped',
] as const;
const MOST_ID = 0x7fffffff;

/** `taken` has the ids of the level's earlier entities. `size` is the side of its layer's cells. */
export function readEntity(
  entity: Fields,
  project: Project,
  size: number,
  taken: ReadonlyMap<number, ObjectData>,
): ObjectData {
  const iid = entity.text('iid') || entity.fail('"iid" is empty');
  const uid = entity.integer('defUid');
  const definition =
    project.entities.get(uid) ?? entity.fail(`"defUid" is ${uid}, but no entity has that uid`);
  const [width, height] = ['width', 'height'].map((key) => entity.number(key, undefined, 0));
  const [x, y] = numbers(entity, 'px', 2);
  const [pivotX, pivotY] = numbers(entity, '__pivot', 2);
  const properties = readFields(entity, project, size);
  const name = properties.name ?? properties.Name;
  const look = readLook(entity, definition, project, [width, height], [pivotX, pivotY]);
  const isRound = definition.text('renderMode', '') === 'Ellipse';
  return Object.freeze({
    id: idOf(entity, iid, taken),
    iid,
    name: typeof name === 'string' ? name : '',
    class: entity.text('__identifier'),
    properties,
    tags: texts(entity, '__tags'),
    shape: look ? 'tile' : isRound ? 'ellipse' : 'rectangle',
    x: x + (0.5 - pivotX) * width,
    y: 0 - (y + (0.5 - pivotY) * height),
    width,
    height,
    pivot: [pivotX, 1 - pivotY] as const,
    angle: 0,
    points: [],
    gid: 0,
    ...look,
    visible: true,
    opacity: 1,
  });
}

/** A hash of the iid, so that other edits to the level leave it alone. */
function idOf(entity: Fields, iid: string, taken: ReadonlyMap<number, ObjectData>): number {
  const hasher = new Hasher();
  for (;;) {
    const id = hasher.string(iid).words()[0] & MOST_ID;
    if (id && !taken.has(id)) return id;
    if (taken.get(id)?.iid === iid)
      entity.fail(`the entity's iid ${iid} is used twice`, 'Give each its own.');
  }
}

/** Its tile, as its definition fits that into its box. The pivot counts from the top left. */
function readLook(
  entity: Fields,
  definition: Fields,
  { tilesets }: Project,
  [width, height]: Vec2,
  [pivotX, pivotY]: Vec2,
): Pick<ObjectData, 'gid' | 'picture'> | undefined {
  const tile = entity.optional('__tile');
  const tileset = tile && tilesets.find(tile, 'tilesetUid');
  if (!tile || !tileset || !width || !height) return undefined;
  const whole = rectOf(tile);
  const mode = definition.choice('tileRenderMode', MODES);
  const ratios = [width / whole.width, height / whole.height];
  const scale = mode === 'fitinside' ? Math.min(...ratios) : mode === 'cover' ? Math.max(...ratios) : 1;
  let [rect, across, down] = [whole, width, height];
  if (mode === 'fitinside' || mode === 'fullsizeuncropped')
    [across, down] = [whole.width * scale, whole.height * scale];
  else if (mode === 'cover' || mode === 'fullsizecropped') {
    [across, down] = [Math.min(width, whole.width * scale), Math.min(height, whole.height * scale)];
    const kept = { width: across / scale, height: down / scale };
    rect = {
      x: whole.x + (whole.width - kept.width) * pivotX,
      y: whole.y + (whole.height - kept.height) * pivotY,
      ...kept,
    };
  }
  const alpha = Math.round(definition.number('tileOpacity', 1, 0, 1) * 255);
  return {
    gid: tilesets.cutOut(tileset, rect, tile, bordersOf(definition, mode)),
    picture: {
      x: (pivotX - 0.5) * (width - across) + 0,
      y: (0.5 - pivotY) * (height - down) + 0,
      width: across,
      height: down,
      tint: `#ffffff${alpha.toString(16).padStart(2, '0')}`,
    },
  };
}

function bordersOf(definition: Fields, mode: (typeof MODES)[number]): Borders | undefined {
  if (mode !== 'repeat' && mode !== 'nineslice') return undefined;
  const [top, right, bottom, left] =
    mode === 'repeat' ? [0, 0, 0, 0] : numbers(definition, 'nineSliceBorders', 4);
  return { left, top, right, bottom };
}
