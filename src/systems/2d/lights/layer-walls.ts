import { CHUNK, firstColumnOf, firstRowOf } from '../../../assets/tiled/chunks';
import type { LayerData } from '../../../assets/tiled/map-data';
import { roundOutline } from '../../../assets/tiled/outlines';
import type { Points } from '../../../math/point';
import { chunkKeys } from '../tilemaps/cells';
import type { OpenLayer } from '../tilemaps/components';
import { type Bounds, areaAround } from '../tilemaps/extent';
import { type MapShapeOptions, localShapes } from '../tilemaps/layer-shapes';
import { type MapShape, affine, transformShape } from '../tilemaps/shapes';
import { THINNEST_JOINED, joinEdges } from './join-edges';
import { Outline, thicknessOf } from './outline';

interface Settings extends Pick<MapShapeOptions, 'tiles'> {
  readonly except: readonly string[];
  readonly depth: number;
}

type ChangedCells = ReadonlyMap<number, number>;

interface Piece {
  /** A copy of the game's changes to its cells, as they were when it was traced. */
  readonly changed: ChangedCells;
  readonly solid: Outline;
  /** The edges that must not be joined. */
  readonly thin: Outline;
}

const UNCHANGED: ChangedCells = new Map();
/** An object layer is one piece. */
const WHOLE_LAYER = -1;

/** The outline of one map layer. It compares cells to find edits, so it is right after any restore without being told. */
export class LayerWalls {
  private readonly settingsKey: string;
  private readonly pieces = new Map<number, Piece>();
  private readonly views: { keys: number[]; pieces: Piece[]; outlines: Outline[] }[] = [];

  constructor(
    private readonly layer: LayerData,
    private readonly settings: Settings,
  ) {
    this.settingsKey = JSON.stringify(settings);
  }

  isFor(layer: LayerData, settings: Settings): boolean {
    return layer === this.layer && JSON.stringify(settings) === this.settingsKey;
  }

  /** At least the edges within these bounds, in the layer's units. */
  within(open: OpenLayer, bounds: Bounds, view: number): Outline[] {
    const { map, layer, changes } = open;
    const keys =
      layer.kind === 'tiles'
        ? chunkKeys(layer.chunks, changes, areaAround(map.grid, bounds, map.overhang))
        : [WHOLE_LAYER];
    const pieces = keys.map((key) => this.pieceAt(open, key));
    const known = this.views[view];
    if (known?.pieces.length === pieces.length && pieces.every((piece, i) => piece === known.pieces[i]))
      return known.outlines;

    const solid = new Outline();
    for (const piece of pieces) solid.append(piece.solid);
    const outlines = [joinEdges(solid), ...pieces.map(({ thin }) => thin)];
    this.views[view] = { keys, pieces, outlines };
    const inUse = new Set(this.views.flatMap((other) => other.keys));
    for (const key of this.pieces.keys()) if (!inUse.has(key)) this.pieces.delete(key);
    return outlines;
  }

  private pieceAt(open: OpenLayer, key: number): Piece {
    const changed = open.changes.get(key) ?? UNCHANGED;
    const known = this.pieces.get(key);
    if (known && areSame(known.changed, changed)) return known;
    const { tiles, except, depth } = this.settings;
    const area = { column: firstColumnOf(key), row: firstRowOf(key), columns: CHUNK, rows: CHUNK };
    const piece = { changed: new Map(changed), solid: new Outline(), thin: new Outline() };
    for (const shape of localShapes(open, { tiles, area })) {
      if (except.includes(shape.class)) continue;
      const points = cornersOfShape(shape);
      const isLine = shape.type === 'polyline';
      const out = !isLine && thicknessOf(points) >= THINNEST_JOINED ? piece.solid : piece.thin;
      Object.assign(out, { x: shape.x, y: shape.y, depth });
      if (isLine) out.line(points);
      else out.polygon(points);
    }
    this.pieces.set(key, piece);
    return piece;
  }
}

/** From the shape's place, with its angle applied. */
function cornersOfShape(shape: MapShape): Points {
  if (shape.type === 'circle') return roundOutline('ellipse', shape.radius * 2, shape.radius * 2);
  const points = shape.type === 'box' ? roundOutline('rectangle', shape.width, shape.height) : shape.points;
  const turned = transformShape({ ...shape, type: 'polyline', points }, affine(0, 0, 0));
  return (turned as Extract<MapShape, { points: unknown }>).points;
}

function areSame(known: ChangedCells, now: ChangedCells): boolean {
  if (known.size !== now.size) return false;
  for (const index of known.keys()) if (now.get(index) !== known.get(index)) return false;
  return true;
}
