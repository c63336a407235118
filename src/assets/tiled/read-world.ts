import { allInOrder } from '../files/all-in-order';
import type { Fields } from '../files/fields';
import type { LinkedFiles } from '../files/linked-files';
import { fileNameOf, linkedPath, portablePath } from '../files/paths';
import { openDocument } from './documents';
import { type LevelDraft, type MapWorld, joinLevels } from './levels';
import { Budget } from './limits';
import { MapFiles } from './map-files';
import { readProperties } from './properties';
import { readOpenMap } from './read-map';
import type { TiledWorldOptions } from './tiled-world';
import { type WorldEntry, matchPatterns } from './world-patterns';

const withoutExtension = (path: string): string => path.replace(/\.[^./]*$/, '');

/** A map that is named twice lies where it is named first, as in Tiled. */
function listEntries(world: Fields, { maps = [], files = {} }: TiledWorldOptions): WorldEntry[] {
  const listed = world.list('maps').map((place) => ({
    path: linkedPath(place.text('fileName'), '') || place.fail('"fileName" is empty'),
    x: place.number('x', 0),
    y: place.number('y', 0),
    width: place.number('width', 0, 0),
    height: place.number('height', 0, 0),
    place,
  }));
  const names = [...maps, ...Object.keys(files)].map((path) => fileNameOf(portablePath(path))).sort();
  const matched = matchPatterns(world, names);
  if (world.array('patterns').length && !matched.length && !(listed.length && names.length)) {
    world.fail(
      `its patterns match none of the ${names.length} file names that were given`,
      "A browser cannot list a folder, so give the maps' names as `maps`, or the maps themselves with it as `files`.",
    );
  }
  const entries = new Map<string, WorldEntry>();
  for (const entry of [...listed, ...matched]) if (!entries.has(entry.path)) entries.set(entry.path, entry);
  return entries.size ? [...entries.values()] : world.fail('the world has no maps', 'Add one in Tiled.');
}

/** Reads a `.world` file, with every map in it. */
export async function readWorld(
  bytes: Uint8Array,
  linked: LinkedFiles,
  options: TiledWorldOptions,
): Promise<MapWorld> {
  const world = await openDocument(bytes, 'world');
  const [budget, counted] = [new Budget(undefined, 'world'), new Budget(undefined, 'world')];
  const entries = listEntries(world, options);
  budget.spend('levels', entries.length, world);
  const contents = await allInOrder(
    entries.map(async ({ path }) => {
      const content = await linked.read(path);
      budget.spend('bytes in the files of its levels', content.length, world);
      return content;
    }),
  );
  const documents = new Map<string, Promise<Fields>>();
  const drafts: LevelDraft[] = [];
  for (const [i, { path, x, y, width, height, place }] of entries.entries()) {
    const files = new MapFiles(linked, options, new Budget(budget), documents);
    const map = await readOpenMap(await openDocument(contents[i], 'map', path), files, new Budget(counted));
    drafts.push({
      id: path,
      name: withoutExtension(fileNameOf(path)),
      longName: path,
      world: '',
      x,
      y: 0 - y,
      width: width || map.area.columns * map.grid.tileWidth,
      height: height || map.area.rows * map.grid.tileHeight,
      depth: 0,
      map,
      place,
    });
  }
  return { ...joinLevels(drafts, budget), properties: readProperties(world, budget) };
}
