import type { Rect } from '../../frame/camera';
import type { Vec2 } from '../../math/point';
import type { Borders, SheetFrame } from '../sheets/sheet-data';
import type { Chunks } from './chunks';
import type { Grid } from './grid';
import type { LayerArt } from './layer-art';

/** A colour reads as `#rrggbb` or `#rrggbbaa`, an object as its id, and a file as its path was written. */
export type Property =
  string | number | boolean | readonly Property[] | { readonly [name: string]: Property };
/** The custom properties that were set in Tiled, or the fields that were set in LDtk, by name. */
export type Properties = Readonly<Record<string, Property>>;

export interface Described {
  readonly name: string;
  readonly class: string;
  readonly properties: Properties;
}

/** The high bits of a cell's number. On a hexagonal map, the last two turn by 60° and 120°. */
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;
export const TURN_120 = 0x10000000;
export const GID_MASK = 0x0fffffff;

/** An object of a layer or of a tile. Lengths are pixels, with y up and angles anticlockwise. */
export interface ObjectData extends Described {
  readonly id: number;
  readonly shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text';
  /** Its centre, in its layer or from its tile's centre. For what was drawn point by point, its origin. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly angle: number;
  /** Of a polygon or polyline, from `x`, `y` and before `angle`. */
  readonly points: readonly Readonly<Vec2>[];
  /** A tile object's tile, with its flips; otherwise 0. */
  readonly gid: number;
  readonly text?: TextData;
  readonly visible: boolean;
  readonly opacity: number;
  /** Of an LDtk entity: what references name it by. */
  readonly iid?: string;
  /** Of an LDtk entity: the tags of its definition. */
  readonly tags?: readonly string[];
  /** Of an LDtk entity: its pivot, from 0 (left, bottom) to 1 (right, top). */
  readonly pivot?: Readonly<Vec2>;
  /** @internal Where its tile is drawn, if not over its whole box. `x` and `y` run from centre to centre. */
  readonly picture?: Rect & { readonly tint: string };
}

/** The words and style of a map's text object. */
export interface TextData {
  readonly text: string;
  readonly fontFamily: string;
  readonly size: number;
  readonly color: string;
  readonly wrap: boolean;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly align: 'left' | 'center' | 'right' | 'justify';
  readonly verticalAlign: 'top' | 'center' | 'bottom';
}

/** A tileset of a map. */
export interface TilesetData extends Described {
  /** The `gid` of its tile 0. */
  readonly firstGid: number;
  /** Pixels by which its tiles are drawn aside, with y up. */
  readonly offsetX: number;
  readonly offsetY: number;
  /** The point of a tile object that the file gives, from 0 (left, bottom) to 1 (right, top). */
  readonly alignment: Readonly<Vec2>;
  readonly keepsAspect: boolean;
  /** The tiles in a row of its image, if it has one. */
  readonly columns?: number;
}

/** A tile of a tileset. */
export interface TileData extends Omit<Described, 'name'> {
  /** Its number in the map, and in its tileset. */
  readonly gid: number;
  readonly id: number;
  readonly tileset: TilesetData;
  readonly frame: SheetFrame;
  /** Its size in a tile layer, and how far it is drawn from its cell's bottom left. */
  readonly width: number;
  readonly height: number;
  readonly offsetX: number;
  readonly offsetY: number;
  /** From Tiled's collision editor. */
  readonly objects: readonly ObjectData[];
  readonly animation?: { readonly frames: readonly SheetFrame[]; readonly ends: readonly number[] };
  /** @internal A `TileSprite` keeps these borders and repeats what is between them, instead of stretching. */
  readonly borders?: Borders;
}

/** A layer of a map. */
export interface LayerData extends Described {
  /** Tiled keeps it when the layer is renamed or moved. It is 0 in a file from before Tiled 1.2. */
  readonly id: number;
  readonly kind: 'tiles' | 'objects' | 'image' | 'group';
  /** The names of its groups and its own, joined by slashes. */
  readonly path: string;
  /** The index of its group, or -1. */
  readonly parent: number;
  /** From its group, with y up. */
  readonly x: number;
  readonly y: number;
  readonly visible: boolean;
  readonly opacity: number;
  /** These include those of its groups. */
  readonly tint: string;
  readonly parallax: Readonly<Vec2>;
  readonly blend: 'normal' | 'additive' | 'multiply';
  /** In drawing order. */
  readonly objects: readonly ObjectData[];
  readonly image?: {
    readonly frame: SheetFrame;
    readonly repeatX: boolean;
    readonly repeatY: boolean;
    /** @internal Copies fill this width and height, and one has its top left at this point. */
    readonly fill?: Rect;
  };
  /** Of a layer from LDtk, whose background images and far layers are scaled. */
  readonly scale?: Readonly<Vec2>;
  /** In place of the map's. */
  readonly parallaxOrigin?: Readonly<Vec2>;
  /** The smallest range that holds the tiles that it has in the file. */
  readonly area: CellArea;
  /** @internal */
  readonly chunks: Chunks;
  /** @internal In LDtk each layer has a grid and tiles of its own, in place of the map's. */
  readonly own?: Pick<MapData, 'grid' | 'area' | 'tiles' | 'tilesets' | 'overhang'>;
  /** @internal What is drawn in place of its cells. */
  readonly art?: LayerArt;
}

/** A range of cells. Columns count to the right and rows down, as in Tiled. */
export interface CellArea {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** What a loaded Tiled map, or a level of an LDtk project, holds. */
export interface MapData extends Omit<Described, 'name'> {
  readonly grid: Grid;
  readonly infinite: boolean;
  /** Of an infinite map, the smallest range that holds the file's tiles. */
  readonly area: CellArea;
  readonly backgroundColor?: string;
  /** Where the camera is when no layer is shifted by its parallax. */
  readonly parallaxOrigin: Readonly<Vec2>;
  /** From the bottom up, each group before what it holds. */
  readonly layers: readonly LayerData[];
  readonly tilesets: readonly TilesetData[];
  /** By `gid`, and by id. */
  readonly tiles: ReadonlyMap<number, TileData>;
  readonly objects: ReadonlyMap<number, ObjectData>;
  /** @internal The farthest that a tile's picture reaches past its cell, in pixels. */
  readonly overhang: number;
}
