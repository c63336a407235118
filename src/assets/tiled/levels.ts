import { groupBy } from '../../math/group-by';
import type { Fields } from '../files/fields';
import type { AssetSource } from '../source';
import type { Budget } from './limits';
import type { MapData, ObjectData, Properties } from './map-data';

/** Where a neighbour lies. `above` and `below` are at another depth. */
export type Direction =
  | 'north'
  | 'northeast'
  | 'east'
  | 'southeast'
  | 'south'
  | 'southwest'
  | 'west'
  | 'northwest'
  | 'above'
  | 'below'
  | 'overlap';

/** A level that touches another. */
export interface Neighbour {
  readonly id: string;
  readonly name: string;
  readonly direction: Direction;
}

/** A level of an LDtk project, or a map of a Tiled world. */
export interface LevelData {
  /** LDtk's iid, or the map's path. */
  readonly id: string;
  /** LDtk's identifier, or the map's file name without its extension. Namesakes have their world or folder in front. */
  readonly name: string;
  /** The name of its world, in an LDtk project that has several; otherwise empty. */
  readonly world: string;
  /** Its top left corner and its size in pixels, with y up. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** LDtk's world depth: a higher one lies above. */
  readonly depth: number;
  readonly neighbours: readonly Neighbour[];
  readonly map: MapData;
}

/** What a loaded LDtk project or Tiled world holds. */
export interface MapWorld {
  /** In the file's order. */
  readonly levels: readonly LevelData[];
  /** Those of a Tiled world. */
  readonly properties: Properties;
  readonly backgroundColor?: string;
  /** @internal */
  readonly byId: ReadonlyMap<string, LevelData>;
  /** @internal */
  readonly byIid: ReadonlyMap<string, { readonly level: LevelData; readonly object: ObjectData }>;
}

/** What `ldtk` and `tiledWorld` declare. */
export type MapWorldAsset = AssetSource<'tilemap', MapWorld>;

/** A level as a reader hands it over. */
export interface LevelDraft extends Omit<LevelData, 'neighbours'> {
  /** Its name if another level has the same. */
  readonly longName: string;
  /** Without these, its neighbours are the levels that it touches. */
  readonly listed?: readonly Omit<Neighbour, 'name'>[];
  readonly place: Fields;
}

function directionOf(from: LevelDraft, to: LevelDraft): Direction | undefined {
  // How far the second lies beyond each side of the first; below 0 if it does not.
  const east = to.x - from.x - from.width;
  const west = from.x - to.x - to.width;
  const north = to.y - to.height - from.y;
  const south = from.y - from.height - to.y;
  if (east > 0 || west > 0 || north > 0 || south > 0 || from === to || from.world !== to.world)
    return undefined;
  return (`${!north ? 'north' : !south ? 'south' : ''}${!east ? 'east' : !west ? 'west' : ''}` ||
    'overlap') as Direction;
}

/** @internal Names the levels, finds their neighbours, and makes the tables for looking them up. */
export function joinLevels(
  drafts: readonly LevelDraft[],
  budget: Budget,
): Pick<MapWorld, 'levels' | 'byId' | 'byIid'> {
  const byName = groupBy(drafts, ({ name }) => name);
  const names = new Map(
    drafts.map(({ id, name, longName }) => [id, byName.get(name)!.length > 1 ? longName : name]),
  );
  const byId = new Map<string, LevelData>();
  const byIid = new Map<string, { level: LevelData; object: ObjectData }>();
  for (const draft of drafts) {
    const { id, world, x, y, width, height, depth, map, place } = draft;
    const near =
      draft.listed?.filter((other) => names.has(other.id)) ??
      drafts
        .filter((other) => directionOf(draft, other))
        .map((other) => ({ id: other.id, direction: directionOf(draft, other)! }));
    budget.spend('neighbours', near.length, place);
    const neighbours = near.map((other) => ({ ...other, name: names.get(other.id)! }));
    const level = { id, name: names.get(id)!, world, x, y, width, height, depth, neighbours, map };
    const refuse = (what: string): never => place.fail(`${what} is used twice`, 'Give each its own.');
    if (byId.has(id)) refuse(`the level's iid ${id}`);
    byId.set(id, level);
    for (const object of map.objects.values()) {
      if (!object.iid) continue;
      if (byIid.has(object.iid)) refuse(`the entity's iid ${object.iid}`);
      byIid.set(object.iid, { level, object });
    }
  }
  return { levels: [...byId.values()], byId, byIid };
}
