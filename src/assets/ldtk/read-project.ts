import { allInOrder } from '../files/all-in-order';
import { type Fields, isRecord } from '../files/fields';
import type { LinkedFiles } from '../files/linked-files';
import { fileNameOf, linkedPath } from '../files/paths';
import { imageSettings } from '../image';
import type { LoadContext, Texture } from '../source';
import { parseDocument } from '../tiled/documents';
import { type Direction, type LevelDraft, type MapWorld, joinLevels } from '../tiled/levels';
import { Budget } from '../tiled/limits';
import { NO_PROPERTIES } from '../tiled/properties';
import { readIntGrids } from './int-grids';
import type { LdtkOptions } from './ldtk';
import type { Project } from './project';
import { countLevel, readLevel } from './read-level';
import { readRules } from './read-rules';
import { Tilesets } from './tilesets';
import { MAX_GRID, byUid, colorOf } from './values';

const LAYOUTS = ['free', 'gridvania', 'linearhorizontal', 'linearvertical'] as const;
const DIRECTIONS = {
  ...{ n: 'north', ne: 'northeast', e: 'east', se: 'southeast', s: 'south', sw: 'southwest' },
  ...{ w: 'west', nw: 'northwest', '>': 'above', '<': 'below', o: 'overlap' },
} as const satisfies Record<string, Direction>;
/** The second word of an Aseprite file. */
const ASEPRITE_MAGIC = 0xa5e0;

/** Reads an LDtk project, with every level and image that it uses. */
export async function readProject(
  bytes: Uint8Array,
  linked: LinkedFiles,
  context: LoadContext,
  options: LdtkOptions,
): Promise<MapWorld> {
  const root = await parseDocument(bytes);
  checkKind(root);
  const budget = new Budget(undefined, 'project');
  const worlds = root.array('worlds').length ? root.list('worlds') : [root];
  for (const world of worlds) budget.spend('levels', world.array('levels').length, world);
  const entries = worlds.flatMap((world) => world.list('levels').map((level) => ({ world, level })));
  if (!entries.length) root.fail('the project has no levels', 'Add one in LDtk.');
  const read = async (path: string): Promise<Uint8Array> => {
    const content = await linked.read(path);
    budget.spend('bytes in the files of its levels', content.length, root);
    return content;
  };
  const contents = await allInOrder(entries.map(({ level }) => openLevel(level, read)));
  for (const content of contents) countLevel(content, new Budget(budget, 'level'));

  const defs = root.child('defs');
  const layers = byUid(defs, 'layers');
  const project: Project = {
    layers,
    entities: byUid(defs, 'entities'),
    rules: readRules(layers, budget),
    intGrids: await readIntGrids(layers, context, budget),
    tilesets: new Tilesets(defs, budget),
    defaultGrid: root.integer('defaultGridSize', 16, 1, MAX_GRID),
    intGridColors: options.intGridColors ?? false,
    budget,
    image: (owner, key) => loadImage(owner, key, linked, options),
  };
  await project.tilesets.load(usedTilesets(contents), project.image);

  const drafts: LevelDraft[] = [];
  for (const [i, { world, level }] of entries.entries()) {
    const before = entries[i - 1]?.world === world ? drafts.at(-1) : undefined;
    const [name, worldName] = [level.text('identifier'), world === root ? '' : world.text('identifier', '')];
    drafts.push({
      id: level.text('iid'),
      name,
      longName: `${worldName}/${name}`,
      world: worldName,
      ...placeOf(level, world.choice('worldLayout', LAYOUTS), before),
      width: contents[i].integer('pxWid'),
      height: contents[i].integer('pxHei'),
      depth: level.integer('worldDepth', 0, -1e9),
      map: await readLevel(contents[i], project),
      place: level,
    });
  }
  return {
    ...joinLevels(drafts, budget),
    properties: NO_PROPERTIES,
    backgroundColor: colorOf(root, 'bgColor'),
  };
}

function checkKind(root: Fields): void {
  if (root.has('layerInstances'))
    root.fail(
      'there is a single level, not an LDtk project',
      'Give the .ldtk file, which leads to its levels.',
    );
  if (!root.has('defs'))
    root.fail(
      'there is no LDtk project',
      'Check the path. For files from Tiled, use tilemap() or tiledWorld().',
    );
  const version = root.text('jsonVersion', '');
  if (version.startsWith('0.'))
    root.fail(`the project is from LDtk ${version}, which had no iids`, 'Save it with LDtk 1.0 or later.');
}

/** The level itself, or the file that it was saved to. */
async function openLevel(level: Fields, read: LinkedFiles['read']): Promise<Fields> {
  if (level.has('layerInstances')) return level;
  const written = level.text('externalRelPath', '') || level.fail('"layerInstances" is missing');
  const path = linkedPath(written, '');
  const content = await parseDocument(await read(path), path);
  if (!content.has('layerInstances')) content.fail('there is no LDtk level', 'Save the project again.');
  if (content.text('iid') !== level.text('iid'))
    content.fail(`there is another level than "${level.text('identifier')}"`, 'Save the project again.');
  return content;
}

/** Paths count from the project, even those in a level's own file. */
function loadImage(owner: Fields, key: string, linked: LinkedFiles, options: LdtkOptions): Promise<Texture> {
  const path = linkedPath(owner.text(key), '');
  const settings = imageSettings({ filter: options.filter ?? 'nearest', mipmaps: options.mipmaps });
  return linked.texture(path, settings).catch(async (cause: unknown) => {
    const bytes = /\.ase(prite)?$/i.test(path) ? await linked.read(path).catch(() => undefined) : undefined;
    if (!bytes || (bytes[4] | (bytes[5] << 8)) !== ASEPRITE_MAGIC) throw cause;
    return owner.fail(
      `${path} is Aseprite's own file, which is not read`,
      `Export it as a PNG. Then choose that in LDtk, or give it as \`files: { '${fileNameOf(path)}': url }\`.`,
    );
  });
}

/** The uids that layers, entities and fields name. They are checked later, as each is read. */
function usedTilesets(levels: readonly Fields[]): Set<unknown> {
  const used = new Set<unknown>();
  const note = (rect: unknown): unknown => isRecord(rect) && used.add(rect.tilesetUid);
  const noteFields = (owner: Fields): void => {
    for (const field of owner.list('fieldInstances')) [field.raw.__value].flat().forEach(note);
  };
  for (const level of levels) {
    noteFields(level);
    for (const layer of level.list('layerInstances')) {
      used.add(layer.raw.__tilesetDefUid);
      for (const entity of layer.list('entityInstances')) {
        note(entity.raw.__tile);
        noteFields(entity);
      }
    }
  }
  return used;
}

/** A linear layout gives its levels neither places nor neighbours, so they are laid side by side. */
function placeOf(
  level: Fields,
  layout: (typeof LAYOUTS)[number],
  before?: LevelDraft,
): Pick<LevelDraft, 'x' | 'y' | 'listed'> {
  if (layout === 'linearhorizontal') return { x: before ? before.x + before.width : 0, y: 0 };
  if (layout === 'linearvertical') return { x: 0, y: before ? before.y - before.height : 0 };
  const listed = level.list('__neighbours').map((other) => ({
    id: other.text('levelIid'),
    direction: DIRECTIONS[other.choice('dir', Object.keys(DIRECTIONS) as (keyof typeof DIRECTIONS)[])],
  }));
  const [x, y] = [level.number('worldX', 0), 0 - level.number('worldY', 0)];
  return { x, y, listed: level.has('__neighbours') ? listed : undefined };
}
