// What a map's file said when its entities were made. Set against the file as it is now, this tells the designer's changes
// from the game's own.
import type { LayerData, MapData, ObjectData, TilesetData } from '../../../assets/tiled/map-data';
import { component } from '../../../ecs/component';
import type { EntityRef } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import { hashData } from '../../../ecs/plain-data';
import { BulkHasher } from '../../../math/bulk-hasher';
import type { Point, Vec2 } from '../../../math/point';
import { cos, sin } from '../../../math/trigonometry';
import { memoize } from '../../../math/memoize';
import { type Footprint, footprintOf } from './shift';

/** The values of a layer's components. */
export interface LayerOutline extends Pick<LayerData, 'id' | 'path' | 'kind' | 'parent'> {
  readonly transform: Point & { scaleX?: number; scaleY?: number };
  readonly visibility: { visible: boolean; opacity: number };
  readonly look: Pick<LayerData, 'tint' | 'blend'>;
  readonly parallax: { x: number; y: number; originX: number; originY: number } | null;
  /** A hash of all that its collision shapes are made from. */
  readonly shapes: string;
}

/** The values of an object's components. */
export interface ObjectOutline extends Pick<ObjectData, 'id' | 'iid' | 'name' | 'class'> {
  /** The index of its layer, or -1 if it has outlived that. */
  readonly layer: number;
  /** Whether no function of the game's took it. */
  readonly isScenery: boolean;
  /** What the game's function was given, if one took it. */
  readonly source: ObjectData | null;
  readonly transform: { x: number; y: number; angle: number };
  readonly visibility: LayerOutline['visibility'];
  readonly sprite: LayerOutline['look'] & {
    gid: number;
    width: number;
    height: number;
    anchorX?: number;
    anchorY?: number;
  };
}

/** Null where nothing was spawned. An entity that the game has despawned keeps its reference, and so stays gone. */
export type Spawned<Outline> = Outline & { readonly entity: EntityRef | null };

/** Stands for an entity that the game has despawned, or may have, and that therefore must not come back. */
export const DESPAWNED = 0 as EntityRef;

/** `parts` are the descendants that its function spawned. */
export type SpawnedObject = Spawned<ObjectOutline> & { readonly parts?: readonly EntityRef[] };

/** Older saves lack what is optional here. */
export interface MapOutline {
  /** A hash of the file's whole outline. */
  readonly digest: string;
  /** The names in the options that it was spawned with. */
  readonly names?: readonly string[];
  /** Of a level: its name, and its place unless the game chose one. */
  readonly level?: { readonly name: string; readonly place: Point | null };
  readonly tilesets: readonly Pick<TilesetData, 'name' | 'firstGid' | 'columns'>[];
  readonly footprint?: Footprint;
  readonly layers: readonly Spawned<LayerOutline>[];
  readonly objects: readonly SpawnedObject[];
}

/** On a map's entity. The outline is replaced, never changed, so snapshots share it. */
export const MapSource = component(
  'tandem:MapSource',
  { outline: data<MapOutline | null>(null, { copy: (outline) => outline }) },
  { traits: ['bookkeeping'] },
);

export type FileOutline = Omit<MapOutline, 'layers' | 'objects'> & {
  readonly layers: readonly LayerOutline[];
};

export const outlineOfFile = memoize((map: MapData): FileOutline => {
  const tilesets = map.tilesets.map(({ name, firstGid, columns = 0 }) => ({ name, firstGid, columns }));
  const layers = outlineLayers(map);
  // Without the columns, so that an older save still knows its file.
  const digest = digestOf([tilesets.map(({ name, firstGid }) => ({ name, firstGid })), layers]);
  return { digest, tilesets, footprint: footprintOf(map), layers };
});

const digestOf = (value: unknown): string => hashData(value, 'The map', new BulkHasher()).digest();

const listTiles = (tiles: MapData['tiles']): unknown[] =>
  Array.from(tiles.values(), ({ gid, properties, objects, width, height, offsetX, offsetY, ...tile }) => [
    ...[gid, tile.class, properties, objects, width, height, offsetX, offsetY],
  ]);

/** The layers of all the levels in a project share their tiles. */
const digestOfTiles = memoize((tiles: MapData['tiles']) => digestOf(listTiles(tiles)));

function outlineLayers(map: MapData): LayerOutline[] {
  let common: string | undefined;
  const digestOfCells = ({ own }: Pick<LayerData, 'own'>): string =>
    own
      ? digestOf([digestOfTiles(own.tiles), own.area, { ...own.grid }])
      : (common ??= digestOf([listTiles(map.tiles), map.area, { ...map.grid }]));
  const offsets: Readonly<Vec2>[] = [];
  return map.layers.map(
    ({ id, path, kind, parent, x, y, visible, opacity, tint, blend, ...layer }, index) => {
      offsets[index] = [x + (offsets[parent]?.[0] ?? 0), y + (offsets[parent]?.[1] ?? 0)];
      const [originX, originY] = (layer.parallaxOrigin ?? map.parallaxOrigin).map(
        (origin, axis) => (origin - offsets[index][axis]) / (layer.scale?.[axis] ?? 1),
      );
      const hasParallax = [...layer.parallax, ...(map.layers[parent]?.parallax ?? [])].some(
        (factor) => factor !== 1,
      );
      return {
        id,
        path,
        kind,
        parent,
        transform: { x, y, ...(layer.scale && { scaleX: layer.scale[0], scaleY: layer.scale[1] }) },
        visibility: { visible, opacity },
        look: { tint, blend },
        parallax: hasParallax ? { x: layer.parallax[0], y: layer.parallax[1], originX, originY } : null,
        shapes: digestOf([digestOfCells(layer), layer.chunks, layer.objects]),
      };
    },
  );
}

export function outlineObject(
  map: MapData,
  layer: number,
  object: ObjectData,
  isScenery: boolean,
): ObjectOutline {
  const { id, iid, name, x, y, angle, width, height, gid, visible, opacity, picture } = object;
  const { tint, blend } = map.layers[layer];
  // Scenery stands on its foot, by which a layer sorts it.
  const drop = isScenery ? height / 2 : 0;
  return {
    id,
    ...(iid && { iid }),
    name,
    class: object.class,
    layer,
    isScenery,
    source: isScenery ? null : object,
    transform: { x: x + drop * sin(angle), y: y - drop * cos(angle), angle },
    visibility: { visible, opacity },
    sprite: picture
      ? {
          gid,
          width: picture.width,
          height: picture.height,
          tint: picture.tint,
          blend,
          anchorX: 0.5 - picture.x / picture.width,
          anchorY: 0.5 - (picture.y + drop) / picture.height,
        }
      : { gid, width, height, tint, blend },
  };
}
